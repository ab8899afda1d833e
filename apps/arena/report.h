#pragma once

#include "apps/arena/arena.h"
#include "eval/views/json_game.h"

/* `fault` says why the arena stopped early, or is NULL. */
json_t *arena_json(const Arena *arena, const char *fault);
void print_arena(const Arena *arena);
