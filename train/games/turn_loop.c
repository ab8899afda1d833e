#include "train/games/turn_loop.h"

#include "engine/turn.h"

typedef struct {
    Players players;
    Random *random;
    TakeTurn *take_turn;
    void *context;
    int turns;
} TrainingGame;

static bool roll(Players *players, Game *game)
{
    TrainingGame *self = (TrainingGame *)players;
    if (self->turns < MAX_TURNS)
        game->now.dice = dice_throw(self->random);
    return self->turns < MAX_TURNS;
}

static bool decide(Players *players, Game *game, Action *action)
{
    TrainingGame *self = (TrainingGame *)players;
    if (is_rolled(game->now.dice)) {
        SidedBoard at = {.board = game->now.board, .side = self->turns % 2};
        action->play = self->take_turn(self->context, self->turns++, &at, game->now.dice);
    }
    return true;
}

int play_training_game(Start start, Random *random, TakeTurn *take_turn, void *context)
{
    TrainingGame self = {.players = {.decide = decide, .roll = roll},
                         .random = random,
                         .take_turn = take_turn,
                         .context = context};
    Position position = position_of(&start.board);
    position.dice = start.dice;
    Game game = game_unrecorded(&position);
    game_play_out(&game, &self.players);
    return self.turns;
}
