/* The container: a header, zlib members, their index, and a trailer that says where those are. */
#include "engine/formats/matches/xg.h"

#include "base/gzip.h"

#include <zlib.h>

enum { LARGEST_INDEX = 1 << 20, LARGEST_MATCH = 64 << 20 };

typedef struct {
    uint32_t checksum, members, version, index_size, members_size, is_index_packed;
    char reserved[12];
} Trailer;

typedef struct {
    char name[512]; /* after a byte with its length */
    uint32_t size, stored_size, offset, checksum;
    uint8_t is_plain;
    char reserved[3];
} Member;

bool is_xg_file(Reader bytes)
{
    return bytes.left >= 4 && memcmp(bytes.data, "RGMH", 4) == 0;
}

static bool is_damaged(Error *error)
{
    return bad_input(error, "the XG file is damaged or cut short");
}

static bool unpack(Reader stored, bool is_packed, size_t limit, Buffer *content, Error *error)
{
    if (is_packed)
        return inflate_stream(&stored, limit, content, error) || failed_in(error, "the XG file");
    buffer_write(content, stored.data, stored.left);
    return !content->exhausted || out_of_memory(error);
}

/* Appends the member, if the index has it. Its name starts with its length. */
static bool unpack_member(Reader members, Reader index, const char *name, Buffer *content,
                          Error *error)
{
    Member member;
    while (reader_read(&index, &member, sizeof member, error))
        if (memcmp(member.name, name, strlen(name)) == 0)
            return ((uint64_t)member.offset + member.stored_size <= members.left ||
                    is_damaged(error)) &&
                   unpack((Reader){members.data + member.offset, member.stored_size},
                          !member.is_plain, LARGEST_MATCH, content, error);
    return true;
}

static bool xg_unpack(Reader bytes, Buffer *records, Buffer *comments, Error *error)
{
    Trailer trailer;
    if (bytes.left < sizeof trailer)
        return is_damaged(error);
    size_t end = bytes.left - sizeof trailer;
    memcpy(&trailer, bytes.data + end, sizeof trailer);
    uint64_t size = (uint64_t)trailer.members_size + trailer.index_size;
    if (size > end || crc32_z(0, (const Bytef *)bytes.data + end - size, size) != trailer.checksum)
        return is_damaged(error);

    Reader members = {bytes.data + end - size, trailer.members_size};
    FREED_BY(buffer_free) Buffer index = {0};
    return unpack((Reader){members.data + members.left, trailer.index_size},
                  trailer.is_index_packed, LARGEST_INDEX, &index, error) &&
           unpack_member(members, buffer_reader(&index), "\x07temp.xg", records, error) &&
           (records->size > 0 || bad_input(error, "the XG file holds no match")) &&
           unpack_member(members, buffer_reader(&index), "\x08temp.xgc", comments, error);
}

bool xg_read(Reader bytes, Match *match, Error *error)
{
    FREED_BY(buffer_free) Buffer records = {0};
    FREED_BY(buffer_free) Buffer comments = {0};
    *match = (Match){0};
    return xg_unpack(bytes, &records, &comments, error) &&
           xg_read_records(buffer_reader(&records), buffer_reader(&comments), match, error);
}
