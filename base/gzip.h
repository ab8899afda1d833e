#pragma once

#include "base/buffer.h"

static inline bool is_gzip(Reader bytes)
{
    return bytes.left >= 2 && bytes.data[0] == '\x1f' && bytes.data[1] == '\x8b';
}

/* Appends what a gzip or zlib stream holds, and moves past it. It fails beyond `limit` bytes. */
bool inflate_stream(Reader *packed, size_t limit, Buffer *content, Error *error);

/* If the bytes are gzipped, unpacks them into `space` and points them there. */
bool gunzip(Reader *bytes, size_t limit, Buffer *space, Error *error);

/* The same text always gives the same bytes. */
bool gzip(const Buffer *content, Buffer *packed, Error *error);
