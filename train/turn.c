#include "train/turn.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/cube.h"

static const Filter FOR_TARGETS = {3, 0.05F}, FOR_ODD_TARGETS = {5, 0.12F};
static const Filter FOR_CHECKING_PRUNER = {MOST_CHECKED_PLAYS, 2};
static const float CHECKED_TURNS = 0.15F;                    /* of ordinary games */
static const float RACE_SHARE = 0.4F, BEAROFF_SHARE = 0.15F; /* they are easy: learn from fewer */

static float share_taught(const Board *board, const Board *start)
{
    return is_bearoff(board)                           ? BEAROFF_SHARE
           : has_contact(board) || !has_contact(start) ? 1
                                                       : RACE_SHARE;
}

void turn_begin(Turn *turn, const SelfPlayOptions *options, const Board *board, const Board *start,
                Random *random)
{
    turn->board = *board;
    turn->teaches = random_uniform(random) < share_taught(board, start);
    turn->averages = options->average_dice && turn->teaches && !is_bearoff(board);
    bool checks =
        turn->averages && (options->distrusts_pruner || random_uniform(random) < CHECKED_TURNS);
    turn->for_targets = options->distrusts_pruner ? FOR_ODD_TARGETS : FOR_TARGETS;
    turn->for_playing = checks ? FOR_CHECKING_PRUNER : FOR_PLAYING;
}

static void describe_rivalry(const SelfPlayOptions *options, const Board *board,
                             const Candidates *candidates, int best, int rival, Example *example)
{
    Board after = board_after(board, &candidates->plays[best]);
    encode_board(options->encoding, &after, &example->best);
    after = board_after(board, &candidates->plays[rival]);
    encode_board(options->encoding, &after, &example->rival);

    static const float PARTS[EQUITY_PARTS][RESULTS] = {
        [PART_WINS] = {1, 1, 1, -1, -1, -1},
        [PART_GAMMONS_WON] = {0, 1, 2, 0, 0, 0},
        [PART_GAMMONS_LOST] = {0, 0, 0, 0, 1, 2},
    };
    for (int part = 0; part < EQUITY_PARTS; part++)
        example->rival_minus_best[part] =
            chances_worth(candidates->evaluations[rival].chances, PARTS[part]) -
            chances_worth(candidates->evaluations[best].chances, PARTS[part]);
}

int turn_finish(Turn *turn, const SelfPlayOptions *options, Evaluation now, MoneyValue mean,
                const Candidates *candidates, Random *random)
{
    const Board *board = &turn->board;
    turn->worth = (MoneyValue){now.chances, money_equities(board, now, true)};
    turn->error = turn->averages ? mean
                  : options->average_dice || is_bearoff(board)
                      ? turn->worth
                      : value_of_best(board, candidates, options->learns_cube, true);
    value_add(&turn->error, -1, turn->worth);

    int best = best_candidate(candidates);
    if (turn->teaches)
        describe_rivalry(options, board, candidates, best, choose_rival(candidates, best, random),
                         &turn->example);

    /* An averaged error does not depend on the play made, so exploring does not bias it. */
    return options->average_dice ? explore(candidates, options->explore, random) : best;
}

void describe_position(const SelfPlayOptions *options, const Board *after, Chances chances,
                       Example *example)
{
    encode_board(options->encoding, after, &example->inputs);
    compute_features(after, &example->features);
    example->possible = possible_results(after, options->triple);
    example->target.chances = chances_normalised(chances, example->possible);
}

int distil_turn(const SelfPlayOptions *options, const Board *board, const Board *start,
                const Candidates *candidates, Random *random, Episode *episode)
{
    bool teaches = random_uniform(random) < share_taught(board, start);
    int best = best_candidate(candidates);
    for (int i = 0; teaches && i < MIN(candidates->count - 1, FOR_PLAYING.count); i++) {
        Example example = {.target = candidates->evaluations[i]};
        Board after = board_after(board, &candidates->plays[i]);
        if (is_finished(&after))
            continue;
        describe_position(options, &after, example.target.chances, &example);
        int rival = i == best ? choose_rival(candidates, best, random) : i;
        describe_rivalry(options, board, candidates, best, rival, &example);
        buffer_write(&episode->examples, &example, sizeof example);
    }
    return explore(candidates, options->explore, random);
}
