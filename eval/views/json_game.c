#include "eval/views/json_game.h"

#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"

const char *const PROB_NAMES[PROBS] = {"win", "win_gammon", "win_backgammon", "lose_gammon",
                                       "lose_backgammon"};

json_t *json_probs(Chances chances)
{
    json_t *probs = json_object();
    for (int i = 0; i < PROBS; i++)
        set_number(probs, PROB_NAMES[i], chance_of(chances, PROB_RESULTS[i]));
    return probs;
}

static json_t *json_pair(int first, int second)
{
    return JSON_LIST(i, 2, json_integer(i == 0 ? first : second));
}

json_t *json_dice(Dice dice)
{
    return json_pair(dice.high, dice.low);
}

static json_t *with_cubeless(json_t *object, Rules rules)
{
    if (rules.cubeless)
        set_bool(object, "cubeless", true);
    return object;
}

void set_xgid(json_t *object, const Position *position)
{
    set_text(object, "xgid", xgid(position).text);
    with_cubeless(object, position->rules);
}

json_t *json_position(const Position *position)
{
    json_t *object = json_object();
    set_xgid(object, position);
    set_text(object, "gnubg_id", gnubg_id(position).text);
    return object;
}

static json_t *json_side(const Side *side)
{
    return JSON_LIST(place, PLACES, json_integer(side->at[place]));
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
    return JSON_LIST(i, ordered.count, json_pair(ordered.steps[i].from, ordered.steps[i].to));
}

json_t *json_play(const Board *board, const Play *play)
{
    Board next = board_next(board, play);
    json_t *object = json_object();
    set_text(object, "play", play_text(play).text);
    json_object_set_new(object, "steps", json_steps(play));
    set_text(object, "after", position_id(&next).text);
    return object;
}

json_t *json_rules(Rules rules)
{
    return with_cubeless(
        json_pack("{ss si}", "triple", TRIPLE_NAMES[rules.triple], "max_cube", rules.max_cube),
        rules);
}
