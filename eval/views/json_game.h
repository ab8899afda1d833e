/* The parts of the game, as JSON. */
#pragma once

#include "base/json/values.h"
#include "engine/position.h"
#include "eval/chances.h"

extern const char *const PROB_NAMES[PROBS];

json_t *json_probs(Chances chances);
json_t *json_dice(Dice dice);
json_t *json_steps(const Play *play);
json_t *json_position(const Position *position);         /* xgid and gnubg_id */
json_t *json_play(const Board *board, const Play *play); /* play, steps and after */
json_t *json_table(const Position *position);            /* what a board on a screen needs */

/* Sets `xgid`, and `cubeless` if there is no cube, which a request would not read from the ID. */
void set_xgid(json_t *object, const Position *position);

/* What an XGID leaves out, as the settings that put it back. In an evaluation, where `cubeless` is
 * an equity, only these can say that there is no cube. */
json_t *json_rules(Rules rules);
