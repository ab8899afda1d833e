#pragma once

#include <stdint.h>
#include <zlib.h>

/* Two checksums side by side, to tell thousands of things apart. Begin with 0, or go on from an
 * earlier result. */
static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
    return (uint64_t)crc32_z((uint32_t)(hash >> 32), data, size) << 32 |
           adler32_z((uint32_t)hash, data, size);
}
