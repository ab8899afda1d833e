/* One player's matches, picked out of a list of summaries. */
#pragma once

#include "api/study/summary.h"

typedef struct {
    const json_t *summary;
    const json_t *own, *opp; /* its two players */
    int order;               /* in the list that was given */
} PlayedMatch;

typedef struct {
    const char *player;
    json_t *players; /* everybody: each `name` and `matches`, the most frequent first */
    int count, duplicates;
    PlayedMatch *matches; /* each once, by date, with the undated ones first */
} Career;

/* With `player` empty, it is whoever played most. Free the career even on failure. */
bool career_find(const json_t *summaries, const char *player, Career *career, Error *error);
void career_free(Career *career);

/* Every error and blunder, the costliest first, each with its match's particulars. */
json_t *career_mistakes(const Career *career);

/* Sorts a list of objects by one of their numbers, largest first. Ties keep their order. */
void sort_by(json_t *list, const char *key);

/* Cuts the list down to at most `count`, and returns it. */
static inline json_t *shortened(json_t *list, size_t count)
{
    while (json_array_size(list) > count)
        json_array_remove(list, json_array_size(list) - 1);
    return list;
}

static inline LossTally side_tally(const json_t *side)
{
    return tally_sum(tally_from_json(json_object_get(side, "checker")),
                     tally_from_json(json_object_get(side, "cube")));
}

/* A name as a key: people are not careful with capitals. */
typedef struct {
    char text[MAX_NAME];
} NameKey;

NameKey name_key(const char *name);
