#include "train/targets.h"

#include "eval/cube/cube.h"
#include "train/cube_backup.h"

#include <math.h>

static const float GAP_REACH = 0.97F; /* as λ: blames the position nearest to the errors */

static void set_target(const SelfPlayOptions *options, const Board *board, MoneyValue target,
                       Example *example)
{
    Board after = board_flipped(board);
    describe_position(options, &after, chances_flipped(target.chances), example);

    /* Measured from the formula at the target's own outcome, most of their noise cancels. */
    Evaluation uncorrected = {chances_flipped(example->target.chances)};
    equities_add(&target.cubeful, -1, money_equities(board, uncorrected, true));
    example->target.corrections = equities_flipped(target.cubeful);
}

/* Goes back through the game, adding up the errors that follow each position. */
static void write_examples(Turn *turns, int count, const SelfPlayOptions *options, Episode *episode)
{
    MoneyValue later = {0};
    for (Turn *turn = turns + count; turn-- != turns;) {
        MoneyValue trace = turn->error;
        value_add(&trace, options->lambda, later);
        later =
            (MoneyValue){chances_flipped(trace.chances),
                         equities_flipped(through_cube_action(turn->worth.cubeful, trace.cubeful))};
        if (!turn->teaches)
            continue;
        float error = money_equity(turn->error.chances);
        episode->squared_error += error * error;
        value_add(&trace, 1, turn->worth);
        set_target(options, &turn->board, trace, &turn->example);
        buffer_write(&episode->examples, &turn->example, sizeof turn->example);
    }
}

static void measure_gaps(const Turn *turns, int count, Episode *episode)
{
    float gap = 0;
    float near_gap = 0;
    float largest = 0;
    for (const Turn *turn = turns + count; turn-- != turns;) {
        float error = money_equity(turn->error.chances);
        gap = error - gap;
        near_gap = error - GAP_REACH * near_gap;
        episode->start = (Misjudgement){turn->board, gap};
        if (fabsf(near_gap) > largest) {
            largest = fabsf(near_gap);
            episode->worst = episode->start;
        }
    }
}

void write_episode(Turn *turns, int count, const SelfPlayOptions *options, Episode *episode)
{
    write_examples(turns, count, options, episode);
    measure_gaps(turns, count, episode);
}
