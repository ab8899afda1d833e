#include "train/sampler.h"

#include "engine/turn.h"
#include "train/games/made_up_starts.h"

enum { LONGEST_GAME = 1000 };

typedef struct {
    Players players;
    Searcher *searcher;
    Random random;
    int turns, choices;
    Position chosen;
    PlayList legal;
} Sampling;

static bool decide(Players *players, Game *game, Action *action)
{
    Sampling *sampling = (Sampling *)players;
    const Position *now = &game->now;
    if (!is_rolled(now->dice))
        return sampling->turns++ < LONGEST_GAME;
    generate_plays(&now->board, now->dice, &sampling->legal);
    if (sampling->legal.count > 1 && random_below(&sampling->random, ++sampling->choices) == 0)
        sampling->chosen = *now;
    action->play = choose_play(sampling->searcher, now, &(SearchLimits){.plies = 0});
    return true;
}

static bool roll(Players *players, Game *game)
{
    game->now.dice = dice_throw(&((Sampling *)players)->random);
    return true;
}

Position sample_position(const Sampler *sampler, Searcher *searcher, int64_t number)
{
    Sampling sampling = {{decide, roll}, searcher, random_stream(sampler->seed, (uint64_t)number)};
    while (sampling.choices == 0) {
        bool is_varied = random_uniform(&sampling.random) < sampler->varied;
        Board board = is_varied ? made_up_board(&sampling.random) : board_start();
        Position position = position_of(&board);
        position.rules = sampler->rules;
        Game game = game_unrecorded(&position);
        sampling.turns = 0;
        game_play_out(&game, &sampling.players);
    }
    return sampling.chosen;
}
