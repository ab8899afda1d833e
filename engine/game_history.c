#include "engine/game_history.h"

bool is_board_known_after(const Game *game, int index)
{
    return !(index + 1 < game_length(game) ? game_action(game, index + 1)->is_board_lost
                                           : game->is_board_lost);
}

Position position_made_by(const Game *game, int index)
{
    const Action *action = game_action(game, index);
    Game replay = game_unrecorded(&action->position);
    if (action->kind == ACTION_PLAY) {
        game_play(&replay, &action->play);
    } else if (is_roll(action)) { /* only what came next can tell */
        const Position *next = game_position_after(game, index);
        Board after = next->seat == action->seat ? next->board : board_flipped(&next->board);
        game_skip(&replay, action->kind, &after);
    } else {
        game_act(&replay, action->kind);
    }
    return replay.now;
}

bool is_set_up_before(const Game *game, int index)
{
    const Position *now = game_position_after(game, index - 1);
    Board start = starting_board(now->rules.variant);
    if (index == 0)
        return !board_equal(&now->board, &start) || now->cube.owner != OWNER_CENTRE;
    if (!is_board_known_after(game, index - 1) ||
        (index == game_length(game) && game_is_over(game)))
        return false;
    Position made = position_made_by(game, index - 1);
    made = made.seat == now->seat ? made : position_flipped(&made);
    return !board_equal(&now->board, &made.board) ||
           game_action(game, index - 1)->kind == ACTION_UNRECORDED ||
           (now->cube.owner != OWNER_CENTRE &&
            (now->cube.owner != made.cube.owner || now->cube.value != made.cube.value));
}

/* Some files leave out the turns of a side that is closed out. */
static bool could_ever_move(const Board *board)
{
    for (int die = 1; die <= DIE_FACES; die++)
        if (step_sources(board, die))
            return true;
    return false;
}

static bool follows_missing_turn(const Game *game, int index)
{
    const Action *action = game_action(game, index);
    Board theirs = board_flipped(&action->position.board);
    return index > 0 && is_roll(game_action(game, index - 1)) &&
           game_action(game, index - 1)->seat == action->seat && !is_set_up_before(game, index) &&
           could_ever_move(&theirs);
}

bool is_resigned_roll(const Game *game, int index)
{
    const Action *action = game_action(game, index);
    return game->resigned && index == game_length(game) - 1 && action->kind == ACTION_UNRECORDED &&
           !action->is_marked_missing && !action->is_board_lost;
}

Flaw flaw_at(const Game *game, int index)
{
    const Action *action = game_action(game, index);
    if (action->is_board_lost)
        return (Flaw){NULL}; /* the flaw that lost the board has been named */
    if (action->kind == ACTION_ILLEGAL ||
        (action->kind == ACTION_UNRECORDED && !is_resigned_roll(game, index)))
        return (Flaw){action->kind == ACTION_ILLEGAL ? "illegal play" : "unrecorded play",
                      action->seat, action->position.dice};
    return (Flaw){follows_missing_turn(game, index) ? "missing turn" : NULL, !action->seat};
}
