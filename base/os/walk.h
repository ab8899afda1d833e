#pragma once

#include "base/os/file.h"

/* With `is_closed`, the path could not be looked into, so it may be a folder that holds anything.
 */
typedef void FileVisitor(const char *path, bool is_closed, void *context);

/* Each ordinary file and broken link in and below the folder, in order of name. Hidden ones are
 * passed over. Links to folders are followed, but no folder is entered twice, and neither is one
 * that holds the link. */
void walk_folder(const char *folder, FileVisitor *visit, void *context);
