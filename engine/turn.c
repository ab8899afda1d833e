#include "engine/turn.h"

bool game_step(Game *game, Players *players)
{
    Action action = {.kind = ACTION_PLAY};
    if (!players->decide(players, game, &action))
        return false;
    if (action.kind != ACTION_PLAY)
        game_act(game, action.kind);
    else if (is_rolled(game->now.dice))
        game_play(game, &action.play);
    else
        return players->roll(players, game);
    return true;
}

bool game_play_out(Game *game, Players *players)
{
    while (!game_is_over(game))
        if (!game_step(game, players))
            return false;
    return true;
}
