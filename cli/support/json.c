#include "cli/support/json.h"

#include "base/common.h"
#include "base/text.h"
#include "engine/notation.h"
#include "engine/xgid.h"

#include <math.h>
#include <stdio.h>

const char *const PROB_NAMES[PROBS] = {"win", "win_gammon", "win_backgammon", "lose_gammon",
                                       "lose_backgammon"};

json_t *json_rounded(double value)
{
    return isfinite(value) ? json_real(round(value * 1e6) / 1e6 + 0.0) : json_null(); /* no -0 */
}

json_t *json_precise(double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.6g", value);
    return isfinite(value) ? json_real(strtod(text, NULL)) : json_null();
}

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    char *copy = string ? NULL : strdup(text);
    if (copy) {
        text_make_printable(copy);
        string = json_string(copy);
    }
    free(copy);
    return string;
}

void set_number(json_t *object, const char *key, double value)
{
    json_object_set_new(object, key, json_rounded(value));
}

void set_integer(json_t *object, const char *key, int64_t value)
{
    json_object_set_new(object, key, json_integer(value));
}

void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, text ? json_text(text) : json_null());
}

void set_bool(json_t *object, const char *key, bool value)
{
    json_object_set_new(object, key, json_boolean(value));
}

json_t *json_probs(Outcome outcome)
{
    json_t *probs = json_object();
    for (int i = 0; i < PROBS; i++)
        set_number(probs, PROB_NAMES[i], chance_of(outcome, PROB_RESULTS[i]));
    return probs;
}

json_t *json_dice(Dice dice)
{
    return json_pack("[ii]", dice.high, dice.low);
}

json_t *json_position(const Position *position)
{
    return json_pack("{ss ss}", "xgid", xgid(position).text, "gnubg_id", gnubg_id(position).text);
}

static json_t *json_side(const Side *side)
{
    json_t *counts = json_array();
    for (int place = 0; place < PLACES; place++)
        json_array_append_new(counts, json_integer(side->at[place]));
    return counts;
}

json_t *json_table(const Position *position)
{
    static const char *const OWNERS[] = {"me", "opp", "centre"};
    const Board *board = &position->board;
    Score score = position->score;
    Rules rules = position->rules;
    return json_pack("{s[ii] s[oo] so si si ss sb si s[ii] sb sb sb sb}", "pips", pips(&board->own),
                     pips(&board->opp), "board", json_side(&board->own), json_side(&board->opp),
                     "dice", is_rolled(position->dice) ? json_dice(position->dice) : json_null(),
                     "seat", position->seat, "cube", position->cube.value, "owner",
                     OWNERS[position->cube.owner], "doubled", position->offer != OFFER_NONE,
                     "match", score.length, "score", score.own, score.opp, "crawford",
                     score.crawford, "jacoby", rules.jacoby, "beavers", rules.beavers, "cubeless",
                     rules.cubeless);
}

json_t *json_steps(const Play *play)
{
    Play ordered = play_in_order(play);
    json_t *steps = json_array();
    for (int i = 0; i < ordered.count; i++)
        json_array_append_new(steps, json_pack("[ii]", ordered.steps[i].from, ordered.steps[i].to));
    return steps;
}

json_t *json_play(const Board *board, const Play *play)
{
    Board next = board_next(board, play);
    return json_pack("{ss so ss}", "play", play_text(play).text, "steps", json_steps(play), "after",
                     position_id(&next).text);
}

char *json_line(json_t *value)
{
    char *text = json_dumps(value, JSON_REAL_PRECISION(12));
    json_decref(value);
    return text;
}

void print_json(json_t *value)
{
    char *text = json_line(value);
    puts(text ? text : "{\"error\": \"out of memory\"}");
    free(text);
}
