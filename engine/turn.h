/* The one turn loop. The arena, a person's game, rollouts and self-play differ only in who decides
 * and where the dice come from. */
#pragma once

#include "engine/game.h"

typedef struct Players Players;

/* Either may return false, to stop the game where it stands. */
struct Players {
    /* Asked before each roll, after it, and when a double is on offer. The action starts as
     * ACTION_PLAY, which before the roll means "no double". */
    bool (*decide)(Players *players, Game *game, Action *action);
    bool (*roll)(Players *players, Game *game);
};

/* Makes a play or a cube action. Returns false for "no double": the dice are to be thrown next. */
bool game_apply(Game *game, const Action *action);

/* One roll, play or cube action. Each returns false if the players stopped it. */
bool game_step(Game *game, Players *players);
bool game_play_out(Game *game, Players *players);
