#include "base/os/walk.h"

#include "base/os/native.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FileVisitor *visit;
    void *context;
    Buffer entered; /* of FileId */
} Walk;

/* Numbers count by their value, so "match 9" comes before "match 10". */
static int by_name(const void *first, const void *second)
{
    static const char DIGITS[] = "0123456789";
    const char *const names[] = {*(const char *const *)first, *(const char *const *)second};
    const char *a = names[0];
    const char *b = names[1];
    while (*a || *b) {
        size_t length = 1;
        if (strspn(a, DIGITS) > 0 && strspn(b, DIGITS) > 0) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            if (length != strspn(b, DIGITS))
                return length < strspn(b, DIGITS) ? -1 : 1;
        }
        int order = memcmp(a, b, length);
        if (order != 0)
            return order;
        a += length;
        b += length;
    }
    return strcmp(names[0], names[1]);
}

static bool is_first_entry(Walk *walk, FileId folder)
{
    const FileId *entered = (const FileId *)walk->entered.data;
    for (size_t i = 0; i < walk->entered.size / sizeof *entered; i++)
        if (is_same_id(entered[i], folder))
            return false;
    buffer_write(&walk->entered, &folder, sizeof folder);
    return true;
}

static bool holds(const char *outer, const char *inner)
{
    Path above;
    Path below;
    return real_path(outer, &above) && real_path(inner, &below) &&
           strstr(below.text, path_in(above.text, "").text) == below.text;
}

/* Fills `names` with the text of the names, and `sorted` with pointers into it. */
static bool list_in_order(const char *folder, Buffer *names, Buffer *sorted)
{
    if (!list_folder(folder, names))
        return false;
    for (size_t at = 0; at < names->size; at += strlen(names->data + at) + 1)
        if (names->data[at] != '.')
            buffer_write(sorted, &(char *){names->data + at}, sizeof(char *));
    if (sorted->size > 0)
        qsort(sorted->data, sorted->size / sizeof(char *), sizeof(char *), by_name);
    return !names->exhausted && !sorted->exhausted;
}

static void walk_path(Walk *walk, const char *path, const char *parent)
{
    FileStatus status;
    if (!status_of_path(path, &status)) {
        walk->visit(path, errno != ENOENT && errno != ELOOP, walk->context);
    } else if (status.kind == KIND_ORDINARY) {
        walk->visit(path, false, walk->context);
    } else if (status.kind == KIND_FOLDER && !holds(path, parent) &&
               is_first_entry(walk, status.id)) {
        Buffer names = {0};
        Buffer sorted = {0};
        if (!list_in_order(path, &names, &sorted))
            walk->visit(path, true, walk->context);
        for (size_t i = 0; i < sorted.size / sizeof(char *); i++)
            walk_path(walk, path_in(path, ((char **)sorted.data)[i]).text, path);
        buffer_free(&sorted);
        buffer_free(&names);
    }
}

void walk_folder(const char *folder, FileVisitor *visit, void *context)
{
    Walk walk = {visit, context};
    walk_path(&walk, folder, folder);
    buffer_free(&walk.entered);
}
