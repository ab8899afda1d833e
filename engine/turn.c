#include "engine/turn.h"

bool game_apply(Game *game, const Action *action)
{
    if (action->kind != ACTION_PLAY)
        game_act(game, action->kind);
    else if (is_rolled(game->now.dice))
        game_play(game, &action->play);
    else
        return false;
    return true;
}

bool game_step(Game *game, Players *players)
{
    Action action = {.kind = ACTION_PLAY};
    return players->decide(players, game, &action) &&
           (game_apply(game, &action) || players->roll(players, game));
}

bool game_play_out(Game *game, Players *players)
{
    while (!game_is_over(game))
        if (!game_step(game, players))
            return false;
    return true;
}
