/* One call of shesh_ask(), as each kind of request sees it. */
#pragma once

#include "api/engine.h"
#include "api/views/json_game.h"
#include "base/style.h"
#include "eval/answer.h"

typedef struct {
    Scope scope;
    shesh_engine *engine; /* these two may be NULL for a request that judges nothing */
    Searcher *searcher;
    const json_t *json;
    Reader file;
    Settings settings; /* the engine's, with the request's laid over them */
    json_t *warnings;
    Page page; /* the answer as text, if the settings ask for it */
} Request;

/* Returns the answer, or NULL. */
typedef json_t *Handler(Request *request, Error *error);

Handler answer_query, answer_steps, answer_inputs, answer_rollout, answer_analyze, answer_convert;
Handler answer_game, answer_dice, answer_met, answer_rolls;
Handler answer_summary, answer_profile, answer_quiz, answer_decision;

json_t *answer_scores(Request *request, Question question, const Position *position, Error *error);

/* Every key that is not one of `own_keys`, each of which has a space on both sides. */
bool read_settings(Request *request, const char *own_keys, Error *error);

/* From `position` and `dice`, with the settings applied. */
bool read_position(const Request *request, Position *position, Error *error);

/* Of an XGID that ends in ":0", unless the request says which it means. */
void warn_if_ambiguous(const Request *request, const Position *parsed);

/* From `play`, which is one play or a list of at most `most`. */
bool read_named_plays(const Request *request, const Position *position, int most, Play *plays,
                      int *count, Error *error);

/* A value as it would be typed: a pair such as [3, 1] is "3-1". NULL if it has no such form. */
json_t *as_typed(const json_t *value);

/* A key may be written with dashes or underscores. NULL if it is missing or null. */
const json_t *request_key(const Request *request, const char *name);

/* For a request that has no deep form. */
bool check_not_deep(const Request *request, Error *error);

void add_warning(const Request *request, const char *format, ...) PRINTF_LIKE(2);
