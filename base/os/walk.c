#include "base/os/walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

bool walk_folder(const char *folder, FileVisitor *visit, void *context, Error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, versionsort);
    bool ok = count >= 0 || bad_input(error, "cannot read %.300s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        Path path = path_in(folder, entries[i]->d_name);
        struct stat status;
        if (ok && lstat(path.text, &status) == 0 && S_ISDIR(status.st_mode))
            ok = walk_folder(path.text, visit, context, error);
        else if (ok && is_ordinary_file(path.text))
            visit(path.text, context);
        free(entries[i]);
    }
    free(entries);
    return ok;
}
