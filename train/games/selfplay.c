#include "train/games/selfplay.h"

#include "eval/bearoff/bearoff.h"
#include "train/games/rivals.h"
#include "train/games/targets.h"

#include <math.h>

/* In this share of ordinary turns, and in every odd one, the pruning net is checked on far more
 * plays than it would pass. */
static const float CHECKED_TURNS = 0.15F;
static const Filter FOR_CHECKING_PRUNER = {.count = 40, .margin = 2};

enum { OPENING_TURNS = 2 };
static const float OPENING_SHARE = 0.25F; /* of them are taught, as they come round in every game */
static const float SIBLING_GAP = 0.1F;    /* a play further behind is no contender */
static const float BLAME_DECAY = 0.97F;   /* as λ: it blames the position nearest to the errors */

typedef struct {
    Actor *actor;
    Turn *turns;
    Evaluation evaluation; /* of the position now, for the side on roll */
} SelfPlay;

/* The best candidate besides the chosen one, with some noise, if it is close to the best of all. */
static Sibling choose_sibling(Actor *actor, const SidedBoard *at, int best, int chosen)
{
    Head head = head_of_side(&actor->stakes, at->side);
    float least = equity_for_head(actor->evaluations[best].chances, head) - SIBLING_GAP;
    Sibling sibling = {0};
    for (int i = 0; i < actor->count - 1; i++) {
        const Play *play = &actor->candidates[i];
        float equity = equity_for_head(actor->evaluations[i].chances, head) +
                       actor->options.explore * random_normal(&actor->random);
        if (equity > least && memcmp(play, &actor->candidates[chosen], sizeof *play) != 0) {
            Board next = board_next(&at->board, play);
            sibling.exists = !is_finished(&next) && !is_bearoff(&next);
            sibling.at = (SidedBoard){.board = next, .side = !at->side};
            least = equity;
        }
    }
    return sibling;
}

/* Works out the turn's TD error, and chooses its play. */
static Play take_turn(void *context, int number, const SidedBoard *at, Dice dice)
{
    SelfPlay *game = context;
    Actor *actor = game->actor;
    const GameOptions *options = &actor->options;
    Turn *turn = &game->turns[number];
    turn->at = *at;
    turn->value = value_of_evaluation(&actor->stakes, at, &game->evaluation);

    /* 1. Decide whether the turn becomes an example. */
    bool is_exact = is_bearoff(&at->board);
    bool is_familiar =
        options->average_dice && options->thins_opening_turns && number < OPENING_TURNS;
    float share = is_familiar ? OPENING_SHARE : share_taught(&at->board, &game->turns[0].at.board);
    turn->teaches = random_uniform(&actor->random) < share;

    /* 2. Look ahead over all rolls, from the last turn's runner-up and from here. */
    bool averages = options->average_dice && turn->teaches && !is_exact;
    turn->sibling.exists &= averages && number > 0;
    if (turn->sibling.exists)
        turn->sibling.ahead = mean_over_rolls(actor, &turn->sibling.at);
    if (!averages)
        evaluator_focus(actor->evaluator, &at->board);
    turn->error = averages ? mean_over_rolls(actor, at) : turn->value;

    /* 3. Judge the plays of the roll that came. Without averaged dice, that is the look ahead. */
    bool checks = averages &&
                  (options->always_checks_pruner || random_uniform(&actor->random) < CHECKED_TURNS);
    judge_candidates(actor, at, dice, checks ? FOR_CHECKING_PRUNER : FOR_PLAYING);
    int best = best_candidate(actor, at->side);
    if (!options->average_dice && !is_exact)
        turn->error = value_of_best_plays(&actor->stakes, at, actor->candidates, actor->evaluations,
                                          actor->count);
    value_add(&turn->error, -1, &turn->value);
    if (turn->teaches)
        describe_rivals(actor, &at->board, best, choose_rival(actor, best), &turn->example);

    /* 4. Play. An averaged error does not depend on the play made, so exploring cannot bias it. */
    int chosen = options->average_dice ? exploring_candidate(actor, at->side) : best;
    turn[1].sibling =
        options->pairs_siblings ? choose_sibling(actor, at, best, chosen) : (Sibling){0};
    game->evaluation = evaluation_flipped(&actor->evaluations[chosen]);
    return actor->candidates[chosen];
}

/* One step back through the game: return = value + error + λ × (the later errors), where `later`
 * holds those errors' weighted sum, and is moved back a turn. */
static Value lambda_return(const GameStakes *stakes, const Turn *turn, float lambda, Value *later)
{
    Value sum = turn->error;
    value_add(&sum, lambda, later);
    *later = change_a_turn_before(stakes, turn->at.side, &turn->value, &sum);
    value_add(&sum, 1, &turn->value);
    return sum;
}

/* The sibling takes the errors that followed the play made, so their noise is not in the gap. */
static void move_to_sibling(const Turn *turn, Value *estimate)
{
    value_add(estimate, -1, &turn->value);
    value_add(estimate, -1, &turn->error);
    value_add(estimate, 1, &turn->sibling.ahead);
}

static void write_examples(Actor *actor, Turn *turns, int count, Episode *episode)
{
    const GameStakes *stakes = &actor->stakes;
    Returns later = {0};
    for (Turn *turn = turns + count; turn-- != turns;) {
        Returns returns = {.near = lambda_return(stakes, turn, actor->options.lambda, &later.near)};
        if (stakes->heads > 1)
            returns.far = lambda_return(stakes, turn, actor->options.score_lambda, &later.far);
        if (!turn->teaches)
            continue;
        float error = money_equity(turn->error.chances[HEAD_MONEY]);
        episode->squared_error += (turn->sibling.exists ? 2 : 1) * error * error;

        Example *example = &turn->example;
        example->is_sibling = false;
        set_targets(actor, &turn->at, &returns, example);
        buffer_write(&episode->examples, example, sizeof *example);
        if (!turn->sibling.exists)
            continue;
        move_to_sibling(turn, &returns.near);
        move_to_sibling(turn, &returns.far);
        example->is_sibling = true;
        set_targets(actor, &turn->sibling.at, &returns, example);
        buffer_write(&episode->examples, example, sizeof *example);
    }
}

/* The errors after a position add up to one trial of a rollout from it, with the luck taken out. */
static void measure_gaps(const Turn *turns, int count, Episode *episode)
{
    float gap = 0;
    float near_gap = 0;
    float largest = 0;
    for (const Turn *turn = turns + count; turn-- != turns;) {
        float error = money_equity(turn->error.chances[HEAD_MONEY]);
        gap = error - gap;
        near_gap = error - BLAME_DECAY * near_gap;
        episode->start = (Misjudgement){.board = turn->at.board, .gap = gap};
        if (fabsf(near_gap) > largest) {
            largest = fabsf(near_gap);
            episode->worst = episode->start;
        }
    }
}

void self_play(Actor *actor, Trajectory *trajectory, Start start, Episode *episode)
{
    SelfPlay game = {.actor = actor,
                     .turns = trajectory->turns,
                     .evaluation = evaluate_position(actor->evaluator, &start.board)};
    int count = play_training_game(start, &actor->random, take_turn, &game);
    episode_clear(episode);
    write_examples(actor, game.turns, count, episode);
    measure_gaps(game.turns, count, episode);
}
