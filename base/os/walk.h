#pragma once

#include "base/os/file.h"

typedef void FileVisitor(const char *path, void *context);

/* Each ordinary file in and below the folder, in order of name. Hidden ones are passed over, and so
 * are links to folders, which could lead in a circle. */
bool walk_folder(const char *folder, FileVisitor *visit, void *context, Error *error);
