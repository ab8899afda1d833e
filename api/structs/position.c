#include "api/structs/convert.h"

#include "base/common.h"
#include "engine/formats/notation.h"
#include "engine/formats/position_text.h"
#include "engine/formats/situation.h"

#include <stdio.h>

static bool wrap(shesh_position position, shesh_position **handle, Error *cause)
{
    if (!(*handle = malloc(sizeof **handle)))
        return out_of_memory(cause);
    **handle = position;
    return true;
}

shesh_status shesh_position_parse(const char *text, shesh_position **position, shesh_error *error)
{
    Error cause;
    Position parsed;
    if (position)
        *position = NULL;
    bool ok = is_given(text, &cause) && is_given(position, &cause) &&
              position_parse_with_dice(text, &parsed, &cause) &&
              wrap((shesh_position){parsed, may_mean_no_cube(&parsed)}, position, &cause);
    return conclude(ok, &cause, error);
}

shesh_status shesh_position_copy(const shesh_position *position, shesh_position **copy,
                                 shesh_error *error)
{
    Error cause;
    bool ok = is_given(position, &cause) && is_given(copy, &cause) && wrap(*position, copy, &cause);
    return conclude(ok, &cause, error);
}

void shesh_position_free(shesh_position *position)
{
    free(position);
}

void shesh_position_describe(const shesh_position *position, shesh_position_info *info)
{
    if (!position || !info)
        return;
    const Position *now = &position->position;
    const Board *board = &now->board;
    bool is_won = checkers_left(&board->opp) == 0;
    *info = (shesh_position_info){
        .pips = {pips(&board->own), pips(&board->opp)},
        .score = {now->score.own, now->score.opp},
        .dice = {now->dice.high, now->dice.low},
        .cube = now->cube.value,
        .owner = now->cube.owner == OWNER_CENTRE ? -1 : (int)now->cube.owner,
        .match_length = now->score.length,
        .crawford = now->score.crawford,
        .may_double = !is_finished(board) && !why_no_double(now),
        .points_won = is_won ? points_for(now, win_size(&board->own, now->rules.triple)) : 0,
    };
    for (int place = 0; place < PLACES; place++) {
        info->checkers[0][place] = board->own.at[place];
        info->checkers[1][place] = board->opp.at[place];
    }
    snprintf(info->xgid, sizeof info->xgid, "%s", xgid(now).text);
    snprintf(info->gnubg_id, sizeof info->gnubg_id, "%s", gnubg_id(now).text);
}

shesh_status shesh_position_set(shesh_position *position, const char *name, const char *value,
                                shesh_error *error)
{
    Error cause;
    if (!is_given(position, &cause) || !is_given(name, &cause) || !is_given(value, &cause))
        return conclude(false, &cause, error);
    Position changed = position->position;
    bool ok = position_set(&changed, name, value, &cause) && position_check(&changed, &cause);
    if (ok)
        position->position = changed;
    if (ok && (strcmp(name, "cubeless") == 0 || strcmp(name, "max-cube") == 0))
        position->may_mean_no_cube = false;
    return conclude(ok, &cause, error);
}

shesh_status shesh_position_roll(shesh_position *position, int die, int other_die,
                                 shesh_error *error)
{
    Error cause;
    Dice dice = dice_of(die, other_die);
    bool are_dice = (dice.low >= 1 && dice.high <= DIE_FACES) || (die == 0 && other_die == 0);
    bool ok = is_given(position, &cause) &&
              (are_dice || bad_input(&cause, "%d and %d are not dice", die, other_die));
    if (ok)
        position->position = position_with_dice(&position->position, dice);
    return conclude(ok, &cause, error);
}

shesh_status shesh_position_play(shesh_position *position, const char *play, shesh_error *error)
{
    Error cause;
    Play found;
    bool ok = is_given(position, &cause) && is_given(play, &cause) &&
              check_question(ASK_LEGAL, &position->position, &cause) &&
              play_parse(play, &position->position.board, position->position.dice, &found, &cause);
    if (ok)
        position->position = position_after(&position->position, &found);
    return conclude(ok, &cause, error);
}

shesh_status shesh_position_double_and_take(shesh_position *position, shesh_error *error)
{
    Error cause;
    bool ok = is_given(position, &cause) && check_question(ASK_CUBE, &position->position, &cause) &&
              (!is_rolled(position->position.dice) ||
               bad_input(&cause, "a double comes before the roll"));
    if (ok)
        position->position = position_after_take(&position->position);
    return conclude(ok, &cause, error);
}

shesh_status shesh_legal_plays(const shesh_position *position, shesh_play *plays, int capacity,
                               int *count, shesh_error *error)
{
    Error cause;
    if (!is_given(position, &cause) || !is_given(count, &cause) ||
        (capacity > 0 && !is_given(plays, &cause)) ||
        !check_question(ASK_LEGAL, &position->position, &cause))
        return conclude(false, &cause, error);
    PlayList legal;
    generate_plays(&position->position.board, position->position.dice, &legal);
    *count = legal.plays[0].count > 0 ? legal.count : 0;
    for (int i = 0; i < MIN(*count, capacity); i++)
        plays[i] = public_play(&(JudgedPlay){.play = legal.plays[i]});
    return conclude(true, &cause, error);
}
