#include "cli/bench/sampler.h"

#include "engine/odd_boards.h"

enum { LONGEST_GAME = 1000 };

Position sample_position(const Sampler *sampler, Searcher *searcher, int64_t number)
{
    Random random = random_stream(sampler->seed, (uint64_t)number);
    Position chosen = {0};
    PlayList legal;
    for (int choices = 0; choices == 0;) {
        Board board =
            random_uniform(&random) < sampler->varied ? odd_board(&random) : board_start();
        Position position = position_of(&board);
        position.rules = sampler->rules;
        for (int turn = 0; turn < LONGEST_GAME && !is_finished(&position.board); turn++) {
            position.dice = dice_throw(&random);
            generate_plays(&position.board, position.dice, &legal);
            if (legal.count > 1 && random_below(&random, ++choices) == 0)
                chosen = position;
            Play play = choose_play(searcher, &position, &(Effort){.plies = 0});
            position = position_after(&position, &play);
        }
    }
    return chosen;
}
