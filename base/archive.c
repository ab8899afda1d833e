#include "base/archive.h"

#include "base/os/replace.h"

#include <string.h>
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files are little-endian");

typedef struct {
    char magic[8];
    uint32_t version, size, checksum;
} Header;

static uint32_t checksum(const Buffer *content)
{
    return (uint32_t)crc32_z(0, (const Bytef *)content->data, content->size);
}

bool archive_pack(const ArchiveKind *kind, const Buffer *content, Buffer *packed, Error *error)
{
    if (content->size > kind->limit)
        return failed(error, "the %s would pass the limit of %zu MB", kind->name,
                      kind->limit >> 20);
    Header header = {"", kind->version, (uint32_t)content->size, checksum(content)};
    memcpy(header.magic, kind->magic, sizeof header.magic);

    buffer_write(packed, &header, sizeof header);
    uLongf size = compressBound(content->size);
    Bytef *space = (Bytef *)buffer_extend(packed, size);
    int level = kind->is_stored ? Z_NO_COMPRESSION : Z_BEST_SPEED;
    bool ok = space && !content->exhausted &&
              compress2(space, &size, (Bytef *)content->data, content->size, level) == Z_OK;
    buffer_truncate(packed, sizeof header + size);
    return ok || out_of_memory(error);
}

bool archive_save(const char *path, const ArchiveKind *kind, const Buffer *content, Error *error)
{
    FREED_BY(buffer_free) Buffer packed = {0};
    return archive_pack(kind, content, &packed, error) && file_write(path, &packed, error);
}

static bool read_header(Reader *packed, const ArchiveKind *kind, Header *header, Error *error)
{
    if (!reader_read(packed, header, sizeof *header, error) ||
        memcmp(header->magic, kind->magic, sizeof header->magic) != 0)
        return bad_input(error, "not a shesh %s", kind->name);
    if (header->version < 1 || header->version > kind->version)
        return bad_input(error, "the %s has format version %u, and this shesh reads up to %u",
                         kind->name, header->version, kind->version);
    if (header->size > kind->limit)
        return bad_input(error, "the %s unpacks to more than the limit of %zu MB", kind->name,
                         kind->limit >> 20);
    return true;
}

bool archive_unpack(Reader packed, const ArchiveKind *kind, Buffer *content, Error *error)
{
    Header header = {0};
    if (!read_header(&packed, kind, &header, error))
        return false;

    Bytef *space = (Bytef *)buffer_extend(content, header.size);
    if (!space)
        return out_of_memory(error);
    uLongf size = header.size;
    uLong used = packed.left;
    if (uncompress2(space, &size, (const Bytef *)packed.data, &used) != Z_OK ||
        size != header.size || used != packed.left || checksum(content) != header.checksum)
        return bad_input(error, "the %s is damaged or cut short: its checksum fails", kind->name);
    return true;
}

/* The header comes first, so a huge file is read no further than its content could need. */
static bool read_packed(Input *input, const ArchiveKind *kind, Buffer *packed, Error *error)
{
    Header header = {0};
    if (!input_read(input, sizeof header, packed, error))
        return false;
    if (!read_header(&(Reader){packed->data, packed->size}, kind, &header, error))
        return failed_in(error, "%s", input->path);
    return input_read(input, compressBound(header.size) + 1, packed, error);
}

bool archive_load(const char *path, const ArchiveKind *kind, Buffer *content, Error *error)
{
    Input input;
    if (!input_open(&input, path, error))
        return false;
    FREED_BY(buffer_free) Buffer packed = {0};
    bool ok = read_packed(&input, kind, &packed, error) &&
              (archive_unpack((Reader){packed.data, packed.size}, kind, content, error) ||
               failed_in(error, "%s", path));
    input_close(&input);
    return ok;
}
