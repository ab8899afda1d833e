#include "base/gzip.h"

#include <zlib.h>

bool inflate_stream(Reader *packed, size_t limit, Buffer *content, Error *error)
{
    enum { CHUNK = 1 << 16, EITHER_HEADER = 32 };
    z_stream stream = {.next_in = (Bytef *)packed->data, .avail_in = (uInt)packed->left};
    int status = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    while (status == Z_OK && content->size <= limit &&
           (stream.next_out = (Bytef *)buffer_extend(content, CHUNK))) {
        stream.avail_out = CHUNK;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_truncate(content, content->size - stream.avail_out);
    }
    *packed = (Reader){(const char *)stream.next_in, stream.avail_in};
    inflateEnd(&stream);
    if (content->exhausted)
        return out_of_memory(error);
    if (content->size > limit)
        return bad_input(error, "it unpacks to more than the limit of %zu MB", limit >> 20);
    return status == Z_STREAM_END || bad_input(error, "its packed data is damaged or cut short");
}

bool gunzip(Reader *bytes, size_t limit, Buffer *space, Error *error)
{
    if (!is_gzip(*bytes))
        return true;
    while (is_gzip(*bytes))
        if (!inflate_stream(bytes, limit, space, error))
            return false;
    *bytes = buffer_reader(space);
    return true;
}
