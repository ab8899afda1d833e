#include "train/games/distil.h"

#include "base/common.h"
#include "train/games/rivals.h"
#include "train/games/targets.h"
#include "train/games/turn_loop.h"

typedef struct {
    Actor *actor;
    Board start;
    Episode *episode;
} Distillation;

static void copy_candidates(Actor *actor, const SidedBoard *at, Episode *episode)
{
    int best = best_candidate(actor, at->side);
    int copied = MIN(actor->count - 1, FOR_PLAYING.count);
    int written = 0;
    for (int n = 0; n < copied; n++) {
        int i = n == copied - 1 ? MAX(n, best) : n; /* the best may come late in a long list */
        SidedBoard next = {.board = board_next(&at->board, &actor->candidates[i]),
                           .side = !at->side};
        if (is_finished(&next.board))
            continue;
        Evaluation evaluation = evaluation_flipped(&actor->evaluations[i]);
        Value value = value_of_evaluation(&actor->stakes, &next, &evaluation);
        Example example = {.is_sibling = actor->options.pairs_siblings && written++ % 2 == 1};
        set_targets(actor, &next, &(Returns){.near = value, .far = value}, &example);
        describe_rivals(actor, &at->board, best, i == best ? choose_rival(actor, best) : i,
                        &example);
        buffer_write(&episode->examples, &example, sizeof example);
    }
}

static Play take_turn(void *context, int number, const SidedBoard *at, Dice dice)
{
    (void)number;
    Distillation *game = context;
    Actor *actor = game->actor;
    evaluator_focus(actor->evaluator, &at->board);
    judge_candidates(actor, at, dice, FOR_PLAYING);
    if (random_uniform(&actor->random) < share_taught(&at->board, &game->start))
        copy_candidates(actor, at, game->episode);
    return actor->candidates[exploring_candidate(actor, at->side)];
}

void distil_game(Actor *actor, Start start, Episode *episode)
{
    episode_clear(episode);
    Distillation game = {.actor = actor, .start = start.board, .episode = episode};
    play_training_game(start, &actor->random, take_turn, &game);
}
