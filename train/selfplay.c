#include "train/selfplay.h"

#include "base/common.h"
#include "eval/bearoff.h"
#include "eval/cube.h"
#include "train/cube_backup.h"

#include <math.h>

enum { MAX_TURNS = 400 }; /* random nets can play for ever; the targets do not need an end */
static const Filter FOR_TARGETS = {3, 0.05F}, FOR_PLAYING = {6, 0.2F};
static const float RACE_SHARE = 0.4F, BEAROFF_SHARE = 0.15F; /* they are easy: learn from fewer */
static const float WILD_TURNS = 0.1F, WILD_NOISE = 7; /* now and then, explore much further */

typedef struct {
    Outcome outcome;
    MoneyEquities cubeful; /* without a double now */
} Worth;

/* All for the side on roll. */
typedef struct {
    Board board;
    Worth worth, error;
    bool teaches;
    Example example;
} Turn;

struct SelfPlayer {
    PlayList legal;
    Play candidates[MAX_PLAYS + 1];
    Appraisal appraisals[MAX_PLAYS + 1];
    Turn turns[MAX_TURNS];
};

SelfPlayer *self_player_create(Error *error)
{
    SelfPlayer *player = allocate(1, sizeof *player);
    if (!player)
        out_of_memory(error);
    return player;
}

static void worth_add(Worth *sum, float weight, Worth worth)
{
    outcome_add(&sum->outcome, weight, worth.outcome);
    equities_add(&sum->cubeful, weight, worth.cubeful);
}

static int best_of(const Appraisal *appraisals, int count, float noise, Random *random)
{
    int best = 0;
    float best_equity = -INFINITY;
    for (int i = 0; count > 1 && i < count; i++) {
        float equity =
            money_equity(appraisals[i].outcome) + (noise > 0 ? noise * random_normal(random) : 0);
        if (equity > best_equity) {
            best = i;
            best_equity = equity;
        }
    }
    return best;
}

static Worth worth_of_best(const SelfPlayer *player, const Lesson *lesson, const Board *board,
                           int count)
{
    Worth worth = {player->appraisals[best_of(player->appraisals, count, 0, NULL)].outcome};
    if (lesson->learns_cube)
        worth.cubeful = best_equities(board, player->candidates, player->appraisals, count);
    return worth;
}

/* Nearly all of a sampled TD error is the luck of the roll. This has none. */
static Worth mean_over_rolls(SelfPlayer *player, Evaluator *evaluator, const Lesson *lesson,
                             const Board *board)
{
    Worth mean = {0};
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(board, ROLLS[roll], &player->legal);
        int count = shortlist_plays(evaluator, &player->legal, FOR_TARGETS, player->candidates);
        evaluate_plays(evaluator, player->candidates, count, player->appraisals);
        worth_add(&mean, roll_chance(ROLLS[roll]), worth_of_best(player, lesson, board, count));
    }
    return mean;
}

/* The last candidate is drawn at random, so that the pruning net hears of plays that it hides. */
static int judge_candidates(SelfPlayer *player, Evaluator *evaluator, const Board *board, Dice dice,
                            Random *random)
{
    generate_plays(board, dice, &player->legal);
    int count = shortlist_plays(evaluator, &player->legal, FOR_PLAYING, player->candidates);
    player->candidates[count++] = player->legal.plays[random_below(random, player->legal.count)];
    evaluate_plays(evaluator, player->candidates, count, player->appraisals);
    return count;
}

static void describe_rivalry(const SelfPlayer *player, const Lesson *lesson, int best, int rival,
                             Turn *turn)
{
    Example *example = &turn->example;
    Board after = board_after(&turn->board, &player->candidates[best]);
    encode_board(lesson->encoding, &after, &example->best);
    after = board_after(&turn->board, &player->candidates[rival]);
    encode_board(lesson->encoding, &after, &example->rival);

    static const float PARTS[EQUITY_PARTS][RESULTS] = {
        [PART_WINS] = {1, 1, 1, -1, -1, -1},
        [PART_GAMMONS_WON] = {0, 1, 2, 0, 0, 0},
        [PART_GAMMONS_LOST] = {0, 0, 0, 0, 1, 2},
    };
    for (int part = 0; part < EQUITY_PARTS; part++)
        example->rival_minus_best[part] =
            outcome_worth(player->appraisals[rival].outcome, PARTS[part]) -
            outcome_worth(player->appraisals[best].outcome, PARTS[part]);
}

/* Works out the turn's TD error, and returns which of the candidates to play. */
static int take_turn(SelfPlayer *player, Evaluator *evaluator, const Lesson *lesson, Turn *turn,
                     Dice dice, Random *random)
{
    const Board *board = &turn->board;
    bool is_exact = is_bearoff(board);
    float share = has_contact(board) ? 1 : is_exact ? BEAROFF_SHARE : RACE_SHARE;
    turn->teaches = random_uniform(random) < share;

    evaluator_focus(evaluator, board);
    bool averages = lesson->average_dice && turn->teaches && !is_exact;
    Worth ahead = averages ? mean_over_rolls(player, evaluator, lesson, board) : turn->worth;
    int count = judge_candidates(player, evaluator, board, dice, random);
    int best = best_of(player->appraisals, count, 0, NULL);
    if (!lesson->average_dice && !is_exact)
        ahead = worth_of_best(player, lesson, board, count);
    turn->error = ahead;
    worth_add(&turn->error, -1, turn->worth);
    if (turn->teaches)
        describe_rivalry(player, lesson, best, (best + 1 + random_below(random, count - 1)) % count,
                         turn);

    /* An averaged error does not depend on the play made, so exploring does not bias it. */
    float noise = lesson->explore * (random_uniform(random) < WILD_TURNS ? WILD_NOISE : 1);
    return best_of(player->appraisals, count, lesson->average_dice ? noise : 0, random);
}

static void describe_position(const Lesson *lesson, const Board *board, Worth target,
                              Example *example)
{
    Board after = board_flipped(board);
    encode_board(lesson->encoding, &after, &example->inputs);
    compute_features(&after, example->features);
    example->possible = possible_results(&after, lesson->triple);
    Outcome outcome = outcome_normalised(outcome_flipped(target.outcome), example->possible);

    /* Measured from the formula at the target's own outcome, most of their noise cancels. */
    equities_add(&target.cubeful, -1,
                 money_equities(board, (Appraisal){outcome_flipped(outcome)}, true));
    example->target = (Appraisal){outcome, equities_flipped(target.cubeful)};
}

/* Goes back through the game, adding up the errors that follow each position. */
static void write_examples(Turn *turns, int count, const Lesson *lesson, Episode *episode)
{
    Worth later = {0};
    float largest = -1;
    for (Turn *turn = turns + count; turn-- != turns;) {
        Worth trace = turn->error;
        worth_add(&trace, lesson->lambda, later);
        later = (Worth){outcome_flipped(trace.outcome),
                        equities_flipped(through_cube_action(turn->worth.cubeful, trace.cubeful))};

        float error = fabsf(money_equity(turn->error.outcome));
        if (error > largest) {
            largest = error;
            episode->surprise = turn->board;
        }
        if (!turn->teaches)
            continue;
        episode->squared_error += error * error;
        worth_add(&trace, 1, turn->worth);
        describe_position(lesson, &turn->board, trace, &turn->example);
        buffer_write(&episode->examples, &turn->example, sizeof turn->example);
    }
}

void self_play(SelfPlayer *player, Evaluator *evaluator, const Lesson *lesson, Board start,
               Dice dice, Random *random, Episode *episode)
{
    Board board = start;
    Appraisal appraisal = evaluate_position(evaluator, &board);
    int count = 0;
    for (; count < MAX_TURNS && !is_finished(&board); count++) {
        if (count > 0 || !is_rolled(dice))
            dice = dice_throw(random);
        Turn *turn = &player->turns[count];
        turn->board = board;
        turn->worth = (Worth){appraisal.outcome, money_equities(&board, appraisal, true)};
        int chosen = take_turn(player, evaluator, lesson, turn, dice, random);
        appraisal = appraisal_flipped(player->appraisals[chosen]);
        board = board_next(&board, &player->candidates[chosen]);
    }
    buffer_truncate(&episode->examples, 0);
    episode->squared_error = 0;
    write_examples(player->turns, count, lesson, episode);
}
