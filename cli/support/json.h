/* The pieces that our JSON is made of. Setters take over the values that they are given. */
#pragma once

#include "engine/position.h"
#include "eval/outcome.h"

#include <jansson.h>

json_t *json_rounded(double value);  /* to six places; null if not a number */
json_t *json_precise(double value);  /* to six figures */
json_t *json_text(const char *text); /* whatever bytes it holds */
json_t *json_probs(Outcome outcome);
json_t *json_dice(Dice dice);
json_t *json_steps(const Play *play);
json_t *json_position(const Position *position);         /* xgid and gnubg_id */
json_t *json_play(const Board *board, const Play *play); /* play, steps and after */

json_t *json_table(const Position *position); /* what a board on a screen needs */

void set_number(json_t *object, const char *key, double value);
void set_integer(json_t *object, const char *key, int64_t value);
void set_text(json_t *object, const char *key, const char *text);
void set_bool(json_t *object, const char *key, bool value);

/* Each takes over the value, and gives one line. The caller frees the text. */
char *json_line(json_t *value);
void print_json(json_t *value);

extern const char *const PROB_NAMES[PROBS];
