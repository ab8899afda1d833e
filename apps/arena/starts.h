/* A file of positions for games to begin from. */
#pragma once

#include "eval/play/duel.h"

enum { LONGEST_KIND = 64 };

typedef struct {
    Position position;
    int kind; /* an index into the list's `kinds`, or NO_KIND */
} ListedStart;

typedef struct {
    Buffer starts;
    int kind_count;
    char kinds[MAX_START_KINDS][LONGEST_KIND];
} StartList;

/* Each line is a position, or JSON with `position` and perhaps `kind`. Free it even on failure. */
bool starts_load(const char *path, StartList *list, Error *error);
void starts_free(StartList *list);

static inline int start_count(const StartList *list)
{
    return (int)(list->starts.size / sizeof(ListedStart));
}

/* Numbers past the end wrap round to the beginning. */
static inline const ListedStart *start_at(const StartList *list, int64_t number)
{
    return (const ListedStart *)list->starts.data + number % start_count(list);
}
