#pragma once

#include "base/buffer.h"

#include <stdint.h>
#include <stdlib.h>

/* A broken promise is a crash, so that the fuzzer keeps the input. */
static inline void require(bool promise)
{
    if (!promise)
        abort();
}

/* The input as a string. The caller frees it. */
static inline Buffer text_of(const uint8_t *data, size_t size)
{
    Buffer text = {0};
    buffer_write(&text, data, size);
    return text;
}
