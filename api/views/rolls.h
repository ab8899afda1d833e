/* The 21 rolls, as JSON and as a grid. */
#pragma once

#include "api/views/json_game.h"
#include "base/style.h"
#include "study/rolls.h"

json_t *rolls_json(const Rolls *rolls);
void write_rolls(Page *out, const Rolls *rolls);
