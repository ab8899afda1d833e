#include "api/views/answer.h"

#include "engine/formats/position_text.h"
#include "eval/bearoff/effective_pips.h"
#include "eval/cube/window.h"

static const char *const METHOD_NAMES[] = {"search", "rollout", "exact"};

static void set_equity(json_t *object, const char *key, const char *mwc_key, const Stakes *stakes,
                       double equity)
{
    set_number(object, key, equity);
    if (!stakes->is_money)
        set_number(object, mwc_key, stakes_absolute(stakes, equity));
}

json_t *judged_play_json(const Board *board, const Stakes *stakes, const JudgedPlay *play,
                         double loss)
{
    json_t *object = json_play(board, &play->play);
    set_equity(object, "equity", "mwc", stakes, play->equity);
    set_number(object, "loss", loss);
    set_integer(object, "plies", play->plies);
    set_text(object, "method", METHOD_NAMES[play->method]);
    if (play->method == BY_ROLLOUT)
        set_number(object, "equity_se", play->standard_error);
    json_object_set_new(object, "probs", json_probs(play->chances));
    return object;
}

static json_t *ranked_plays(const Answer *answer, Listing listing)
{
    const Ranking *ranking = answer->ranking;
    int places[MAX_PLAYS];
    int count = listed_places(answer, listing, places);
    json_t *plays = json_array();
    for (const int *place = places; place < places + count; place++) {
        json_t *play = judged_play_json(&answer->position.board, &answer->stakes,
                                        &ranking->plays[*place], play_loss(ranking, *place));
        set_bool(play, "estimated", is_loss_estimated(ranking, *place));
        json_array_append_new(plays, play);
    }
    return plays;
}

static void add_race(json_t *object, const Board *board)
{
    if (has_contact(board))
        return;
    json_object_set_new(object, "pips", json_pack("[ii]", pips(&board->own), pips(&board->opp)));
    json_object_set_new(object, "effective_pips",
                        json_pack("[oo]", json_rounded(effective_pips(&board->own)),
                                  json_rounded(effective_pips(&board->opp))));
}

static void add_window(json_t *object, const Answer *answer)
{
    DoublingWindow window = window_around(&answer->stakes, &answer->position.board, &answer->cube);
    set_number(object, "take_point", window.take_point);
    json_object_set_new(
        object, "doubling_window",
        window.is_open ? json_pack("[oo]", json_rounded(window.opens), json_rounded(window.closes))
                       : json_null());
}

static json_t *legal_plays(const Position *position)
{
    PlayList legal;
    generate_plays(&position->board, position->dice, &legal);
    json_t *plays = json_array();
    for (int i = legal.count - 1; i >= 0 && legal.plays[i].count > 0; i--)
        json_array_append_new(plays, json_play(&position->board, &legal.plays[i]));
    return plays;
}

void add_eval_json(json_t *object, const Stakes *stakes, const CubeDecision *cube)
{
    json_object_set_new(object, "probs", json_probs(cube->chances));
    set_number(object, "cubeless", expected_payoff(cube->chances, stakes->payoffs[OWNER_OWN][0]));
    set_equity(object, "equity", "mwc", stakes, best_equity(cube));
    set_integer(object, "plies", cube->plies);
    set_text(object, "method", METHOD_NAMES[cube->method]);
    if (cube->method != BY_ROLLOUT)
        return;
    double error = cube->standard_errors[0];
    set_number(object, "no_double_se", error);
    if (should_double(cube))
        error = should_take(cube) ? cube->standard_errors[1] * (should_beaver(cube) ? 2.0 : 1) : 0;
    set_number(object, "equity_se", error);
}

void add_cube_action_json(json_t *object, const CubeDecision *cube)
{
    set_bool(object, "double", should_double(cube));
    set_bool(object, "take", should_take(cube));
    if (cube->can_beaver)
        set_bool(object, "beaver", should_beaver(cube));
    set_text(object, "action", cube_action_words(cube));
}

void add_cube_json(json_t *object, const Stakes *stakes, const CubeDecision *cube)
{
    add_eval_json(object, stakes, cube);
    set_equity(object, "no_double", "no_double_mwc", stakes, cube->no_double);
    set_equity(object, "double_take", "double_take_mwc", stakes, cube->double_take);
    set_equity(object, "double_pass", "double_pass_mwc", stakes, cube->double_pass);
    if (cube->method == BY_ROLLOUT)
        set_number(object, "double_take_se", cube->standard_errors[1]);
    add_cube_action_json(object, cube);

    json_t *losses = json_object();
    set_number(losses, "no_double", doubling_loss(cube, false));
    set_number(losses, "double", doubling_loss(cube, true));
    set_number(losses, "take", answer_loss(cube, cube->double_take));
    set_number(losses, "pass", answer_loss(cube, cube->double_pass));
    json_object_set_new(object, "losses", losses);
}

json_t *answer_json(const Answer *answer, Listing listing)
{
    const Position *position = &answer->position;
    json_t *object = json_position(position);
    switch (answer->question) {
    case ASK_MOVE:
    case ASK_LEGAL:
        json_object_set_new(object, "dice", json_dice(position->dice));
        json_object_set_new(object, "plays",
                            answer->ranking ? ranked_plays(answer, listing)
                                            : legal_plays(position));
        break;
    case ASK_CUBE:
        add_cube_json(object, &answer->stakes, &answer->cube);
        add_window(object, answer);
        add_race(object, &position->board);
        break;
    case ASK_EVAL:
        add_eval_json(object, &answer->stakes, &answer->cube);
        json_object_set_new(object, "rules", json_rules(position->rules));
        if (why_no_double(position))
            set_text(object, "no_cube_decision", why_no_double(position));
        break;
    case ASK_SHOW:
        set_text(object, "checkers", checker_list(&position->board).text);
        json_object_update_new(object, json_table(position));
        break;
    }
    return object;
}
