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

bool gzip(const Buffer *content, Buffer *packed, Error *error)
{
    enum { GZIP_HEADER = 16 };
    z_stream stream = {.next_in = (Bytef *)content->data, .avail_in = (uInt)content->size};
    if (content->exhausted ||
        deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, MAX_WBITS + GZIP_HEADER,
                     MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return out_of_memory(error);
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    stream.next_out = (Bytef *)buffer_extend(packed, stream.avail_out);
    bool ok = stream.next_out && deflate(&stream, Z_FINISH) == Z_STREAM_END;
    if (ok)
        buffer_truncate(packed, packed->size - stream.avail_out);
    deflateEnd(&stream);
    return ok || out_of_memory(error);
}
