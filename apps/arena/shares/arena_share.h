/* An arena's rounds as a share, for `shesh merge`. */
#pragma once

#include "apps/arena/arena.h"

/* For an arena that has played its whole part, and kept its rounds. */
bool set_arena_share(json_t *answer, const Arena *arena, Error *error);

/* As much of an arena as its report needs. It is large, and points into itself. */
typedef struct {
    Arena arena;
    BotSpec bots[MAX_BOTS];
    StartList starts;
} MergedArena;

/* As join_shares(). `merged` must start as zeros. */
bool arena_merge(const json_t *shares, MergedArena *merged, Error *error);
