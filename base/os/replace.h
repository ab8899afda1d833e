/* Writing a whole file. The caller decides whether an old one may be replaced. */
#pragma once

#include "base/os/file.h"

/* Atomic: whatever happens, `path` holds its old content or all of the new. It keeps its mode, and
 * a link to it stays a link. Devices, pipes and open descriptors are simply written to. */
bool file_write(const char *path, const Buffer *content, Error *error);

/* The same, and then frees the content, whether or not it was written. */
bool file_write_and_free(const char *path, Buffer *content, Error *error);

/* Whether writing adds to a stream, and so replaces nothing. */
bool is_stream(const char *path);

/* Fails as file_write() would for want of a folder or of permission, but changes nothing. */
bool file_probe(const char *path, Error *error);

/* Removes what killed writers left in a folder that the caller has to itself. */
void remove_partial_files(const char *folder);
