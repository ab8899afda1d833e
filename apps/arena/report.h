#pragma once

#include "api/views/json_game.h"
#include "apps/arena/arena.h"

/* `fault` says why the arena stopped early, or is NULL. */
json_t *arena_json(const Arena *arena, const char *fault);
void print_arena(const Arena *arena);

/* The differences' total gain, spread over so many decisions. */
Rating gain_per_decision(const Duel *duel, int64_t decisions);
