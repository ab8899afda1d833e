#include "api/views/answer.h"

#include "base/common.h"
#include "engine/formats/position_text.h"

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
    json_object_set_new(object, "probs", json_probs(play->chances));
    return object;
}

static json_t *ranked_plays(const Answer *answer, int top)
{
    const Ranking *ranking = answer->ranking;
    json_t *plays = json_array();
    for (int i = 0; i < MIN(ranking->count, top) && ranking->plays[i].play.count > 0; i++)
        json_array_append_new(plays, judged_play_json(&answer->position.board, &answer->stakes,
                                                      &ranking->plays[i], play_loss(ranking, i)));
    return plays;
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
    set_number(object, "cubeless", chances_worth(cube->chances, stakes->worth[OWNER_OWN][0]));
    set_equity(object, "equity", "mwc", stakes, best_equity(cube));
    set_integer(object, "plies", cube->plies);
}

void add_cube_json(json_t *object, const Stakes *stakes, const CubeDecision *cube)
{
    add_eval_json(object, stakes, cube);
    set_equity(object, "no_double", "no_double_mwc", stakes, cube->no_double);
    set_equity(object, "double_take", "double_take_mwc", stakes, cube->double_take);
    set_equity(object, "double_pass", "double_pass_mwc", stakes, cube->double_pass);
    set_bool(object, "double", should_double(cube));
    set_bool(object, "take", should_take(cube));
    if (cube->can_beaver) {
        set_number(object, "double_beaver", 2 * cube->double_take);
        set_bool(object, "beaver", should_beaver(cube));
    }
    set_text(object, "action", cube_action_words(cube));

    json_t *losses = json_object();
    set_number(losses, "no_double", doubling_loss(cube, false));
    set_number(losses, "double", doubling_loss(cube, true));
    set_number(losses, "take", answer_loss(cube, cube->double_take));
    set_number(losses, "pass", answer_loss(cube, cube->double_pass));
    json_object_set_new(object, "losses", losses);
}

json_t *answer_json(const Answer *answer, int top)
{
    const Position *position = &answer->position;
    json_t *object = json_position(position);
    switch (answer->question) {
    case ASK_MOVE:
    case ASK_LEGAL:
        json_object_set_new(object, "dice", json_dice(position->dice));
        json_object_set_new(object, "plays",
                            answer->ranking ? ranked_plays(answer, top) : legal_plays(position));
        break;
    case ASK_CUBE:
        add_cube_json(object, &answer->stakes, &answer->cube);
        break;
    case ASK_EVAL:
        add_eval_json(object, &answer->stakes, &answer->cube);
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
