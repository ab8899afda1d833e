#include "base/os/walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    FileVisitor *visit;
    void *context;
    Buffer entered; /* of FolderId */
} Walk;

typedef struct {
    dev_t device;
    ino_t inode;
} FolderId;

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static bool is_first_entry(Walk *walk, const struct stat *folder)
{
    const FolderId *entered = (const FolderId *)walk->entered.data;
    for (size_t i = 0; i < walk->entered.size / sizeof *entered; i++)
        if (entered[i].device == folder->st_dev && entered[i].inode == folder->st_ino)
            return false;
    buffer_write(&walk->entered, &(FolderId){folder->st_dev, folder->st_ino}, sizeof(FolderId));
    return true;
}

static bool holds(const char *outer, const char *inner)
{
    Path above;
    Path below;
    return realpath(outer, above.text) && realpath(inner, below.text) &&
           strstr(below.text, path_in(above.text, "").text) == below.text;
}

static void walk_path(Walk *walk, const char *path, const char *parent)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        walk->visit(path, errno != ENOENT && errno != ELOOP, walk->context);
    } else if (S_ISREG(status.st_mode)) {
        walk->visit(path, false, walk->context);
    } else if (S_ISDIR(status.st_mode) && !holds(path, parent) && is_first_entry(walk, &status)) {
        struct dirent **entries = NULL;
        int count = scandir(path, &entries, is_visible, versionsort);
        if (count < 0)
            walk->visit(path, true, walk->context);
        for (int i = 0; i < count; i++) {
            walk_path(walk, path_in(path, entries[i]->d_name).text, path);
            free(entries[i]);
        }
        free(entries);
    }
}

void walk_folder(const char *folder, FileVisitor *visit, void *context)
{
    Walk walk = {visit, context};
    walk_path(&walk, folder, folder);
    buffer_free(&walk.entered);
}
