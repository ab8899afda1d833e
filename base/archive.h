/* The envelope of every binary file: what it is, which version, deflated and checksummed. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

typedef struct {
    char magic[9];
    uint32_t version; /* the one we write; all earlier ones are read */
    const char *name; /* for messages */
    size_t limit;     /* of the unpacked content */
    bool is_stored;   /* as it is: floats hardly shrink, and take long to try */
} ArchiveKind;

bool archive_pack(const ArchiveKind *kind, const Buffer *content, Buffer *packed, Error *error);
bool archive_save(const char *path, const ArchiveKind *kind, const Buffer *content, Error *error);

/* `content` is the caller's to free, even on failure. */
bool archive_load(const char *path, const ArchiveKind *kind, Buffer *content, Error *error);
bool archive_unpack(Reader packed, const ArchiveKind *kind, Buffer *content, Error *error);
