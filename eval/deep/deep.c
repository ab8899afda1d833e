#include "eval/deep/deep.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/deep/exact_bearoff.h"
#include "eval/rollout/rollout_result.h"

#include <assert.h>
#include <math.h>

enum { TRUNCATED_TURNS = 7, MOST_CONTENDERS = 8, FEWEST_TRIALS = 2 * THROWS };

/* The standard deviations of the errors of a search, and of a truncated rollout apart from its
 * dice. */
static const double SEARCH_ERROR_OF_PLAYS = 0.012, SEARCH_ERROR_OF_CUBE = 0.025;
static const double TRUNCATION_ERROR = 0.004;

static const float CONTENDING_GAP = 0.06F;  /* a play this close to the best gets the full search */
static const float NEGLIGIBLE_GAP = 0.001F; /* too little equity to spend trials on */
static const double CLEAR_Z_SCORE = 3;      /* a gap of this many standard errors is settled */

/* The standard errors of a cube decision: of its two equities, and of the gap between them. */
typedef struct {
    double no_double, double_take, gap;
} CubeErrors;

/* Inverse-variance weighting: search's variance / (search's variance + rollout's variance). */
static double weight_of_rollout(double search_error, double standard_error)
{
    double search = search_error * search_error;
    return search /
           (search + standard_error * standard_error + TRUNCATION_ERROR * TRUNCATION_ERROR);
}

/* The weighted mean of a search and a rollout. Its error is how far more trials could still move
 * it. */
static Estimate combined(double searched, double search_error, Estimate rolled)
{
    double weight = weight_of_rollout(search_error, rolled.standard_error);
    return (Estimate){searched + weight * (rolled.mean - searched),
                      sqrt(weight) * rolled.standard_error};
}

static bool is_in_doubt(Estimate gap)
{
    return fabs(gap.mean) + NEGLIGIBLE_GAP < CLEAR_Z_SCORE * gap.standard_error;
}

static Chances mixed(Chances searched, Chances rolled, double weight)
{
    Chances mix = {0};
    chances_add(&mix, (float)(1 - weight), searched);
    chances_add(&mix, (float)weight, rolled);
    return mix;
}

/* One decision's short rollouts, and what the search made of it. */
typedef struct {
    Rollout rollout;
    double deadline;
    JudgedPlay plays[MAX_CANDIDATES];
    bool is_named[MAX_CANDIDATES];
    CubeDecision cube;
    unsigned concerns;
} Deepening;

/* The same limits, with a share of the time that is left. It is never 0, which means no limit. */
static SearchLimits share_of_time(const SearchLimits *limits, double deadline, double share)
{
    SearchLimits part = *limits;
    part.seconds = MAX(share * (deadline - wall_seconds()), 1e-9);
    return part;
}

static void begin(Deepening *deepening, const Position *position, const SearchLimits *limits)
{
    int64_t seed = (int64_t)(board_hash(&position->board) >> 1);
    rollout_begin(&deepening->rollout, position,
                  (RolloutSettings){
                      .seed = seed, .truncate = TRUNCATED_TURNS, .no_tables = limits->no_tables});
    deepening->rollout.cancelled = limits->cancelled;
}

/* Returns false if there was no time for enough trials, so that the search's answer stands. */
static bool roll_out(Deepening *deepening, Searcher *searcher, bool (*goes_on)(void *, int))
{
    RolloutPlan plan = {.trials = MAX_TRIALS, .goes_on = goes_on, .context = deepening};
    return wall_seconds() < deepening->deadline &&
           rollout_run(&deepening->rollout, searcher, &plan, &(Error){0}) &&
           rollout_trials(&deepening->rollout) >= THROWS;
}

static Estimate gap_between(const Deepening *deepening, int first, int second)
{
    return combined(deepening->plays[first].equity - deepening->plays[second].equity,
                    SEARCH_ERROR_OF_PLAYS, estimate_gap(&deepening->rollout, first, second));
}

static int leading_play(const Deepening *deepening)
{
    int leader = -1;
    for (int i = 0; i < deepening->rollout.count; i++)
        if (!deepening->rollout.candidates[i].retired &&
            (leader < 0 || gap_between(deepening, i, leader).mean > 0))
            leader = i;
    assert(leader >= 0); /* the leader is never retired */
    return leader;
}

static bool are_plays_close(void *context, int trials)
{
    Deepening *deepening = context;
    bool are_close = true;
    if (trials >= FEWEST_TRIALS && trials % THROWS == 0) {
        int leader = leading_play(deepening);
        are_close = false;
        for (int i = 0; i < deepening->rollout.count; i++) {
            Candidate *candidate = &deepening->rollout.candidates[i];
            if (i != leader && !candidate->retired) {
                bool contends = is_in_doubt(gap_between(deepening, leader, i));
                candidate->retired = !contends && !deepening->is_named[i];
                are_close |= contends;
            }
        }
    }
    return are_close && wall_seconds() < deepening->deadline;
}

/* Sets each play's equity to the leader's less the gap between them. The plays share their dice, so
 * that gap is known better than the play's own mean. */
static void weigh_plays(const Deepening *deepening, Ranking *ranking)
{
    const Rollout *rollout = &deepening->rollout;
    int leader = leading_play(deepening);
    double leader_equity = combined(deepening->plays[leader].equity, SEARCH_ERROR_OF_CUBE,
                                    estimate_equity(rollout, leader))
                               .mean;
    for (int i = 0; i < rollout->count; i++) {
        JudgedPlay *play = &ranking->plays[i];
        double error = estimate_equity(rollout, i).standard_error;
        play->equity =
            (float)(leader_equity - (i == leader ? 0 : gap_between(deepening, leader, i).mean));
        play->chances = mixed(play->chances, estimate_chances(rollout, i),
                              weight_of_rollout(SEARCH_ERROR_OF_CUBE, error));
        play->method = BY_ROLLOUT;
        play->standard_error = (float)error;
    }
    for (int i = rollout->count; i < ranking->count; i++) /* so that their losses stay the same */
        ranking->plays[i].equity += (float)leader_equity - deepening->plays[leader].equity;
    sort_plays(&rollout->position.board, ranking->plays, rollout->count);
}

/* Brings the best plays and the named ones to the front, and returns how many they are. */
static int gather_contenders(const Board *board, Ranking *ranking, float margin, NamedPlays named)
{
    int count = plays_passing(ranking->plays, ranking->count,
                              (Filter){.count = MOST_CONTENDERS, .margin = margin});
    while (is_loss_estimated(ranking, count - 1))
        count--;
    for (int i = 0; i < named.count && count < MAX_CANDIDATES; i++)
        count = include_play(board, ranking, count, &named.plays[i]);
    return count;
}

/* A wide look at two plies picks the plays that get the full depth. */
static Ranking *search_contenders(Searcher *searcher, const Position *position,
                                  const SearchLimits *limits, NamedPlays named, double deadline)
{
    SearchLimits wide = share_of_time(limits, deadline, 0.5);
    wide.plies = MIN(limits->plies, 2);
    wide.breadth = MAX(limits->breadth, BREADTH_WIDE);
    Ranking *ranking = rank_plays(searcher, position, &wide, named);
    Play contenders[MAX_CANDIDATES];
    int count = gather_contenders(&position->board, ranking, CONTENDING_GAP, named);
    if (count == 1 || limits->plies <= wide.plies || ranking->plays[0].plies < wide.plies)
        return ranking;
    for (int i = 0; i < count; i++)
        contenders[i] = ranking->plays[i].play;
    SearchLimits full = share_of_time(limits, deadline, 0.5);
    return rank_plays(searcher, position, &full, (NamedPlays){contenders, count});
}

Ranking *rank_plays_deeply(Searcher *searcher, const Position *position, const SearchLimits *limits,
                           NamedPlays named)
{
    const Board *board = &position->board;
    Deepening deepening = {.deadline = wall_seconds() + limits->seconds};
    Ranking *ranking = search_contenders(searcher, position, limits, named, deepening.deadline);
    SearchLimits rest = share_of_time(limits, deepening.deadline, 1);
    float margin = (float)(CLEAR_Z_SCORE * SEARCH_ERROR_OF_PLAYS);
    if (solve_plays(position, searcher_stakes(searcher), &rest, ranking) ||
        gather_contenders(board, ranking, margin, NONE_NAMED) == 1)
        return ranking;

    int count = gather_contenders(board, ranking, margin, named);
    begin(&deepening, position, limits);
    for (int i = 0; i < count; i++) {
        deepening.plays[i] = ranking->plays[i];
        rollout_add_play(&deepening.rollout, &ranking->plays[i].play);
    }
    for (int i = 0; i < named.count; i++)
        deepening.is_named[MIN(place_in_ranking(board, ranking, &named.plays[i]), count - 1)] =
            true;
    if (roll_out(&deepening, searcher, are_plays_close))
        weigh_plays(&deepening, ranking);
    rollout_free(&deepening.rollout);
    return ranking;
}

static bool is_cube_in_doubt(const CubeDecision *cube, unsigned concerns, CubeErrors errors)
{
    double gain = equity_if_doubled(cube) - cube->no_double;
    double nearest_answer = MIN(fabsf(cube->double_take - cube->double_pass),
                                cube->can_beaver ? fabsf(cube->double_take) : INFINITY);
    bool is_double_close =
        is_in_doubt((Estimate){gain, should_take(cube) ? errors.gap : errors.no_double});
    bool is_take_close = is_in_doubt((Estimate){nearest_answer, errors.double_take});
    return (concerns & ABOUT_EQUITY && errors.no_double > 2 * NEGLIGIBLE_GAP) ||
           (cube->can_double && concerns & ABOUT_DOUBLE && is_double_close) ||
           (cube->can_double && concerns & ABOUT_TAKE && is_take_close);
}

static CubeDecision weigh_cube(const Deepening *deepening, CubeErrors *errors)
{
    const Rollout *rollout = &deepening->rollout;
    CubeDecision cube = deepening->cube;
    float *equities[] = {&cube.no_double, &cube.double_take};
    double *equity_errors[] = {&errors->no_double, &errors->double_take};
    for (int i = 0; i < MIN(rollout->count, COUNT_OF(equities)); i++) {
        Estimate rolled = estimate_equity(rollout, i);
        Estimate equity = combined(*equities[i], (i + 1) * SEARCH_ERROR_OF_CUBE, rolled);
        *equities[i] = (float)equity.mean;
        *equity_errors[i] = equity.standard_error;
        cube.standard_errors[i] = (float)rolled.standard_error;
    }
    if (rollout->count > 1)
        errors->gap =
            estimate_gap(rollout, CANDIDATE_DOUBLE_TAKE, CANDIDATE_NO_DOUBLE).standard_error;
    cube.chances = mixed(cube.chances, estimate_chances(rollout, CANDIDATE_NO_DOUBLE),
                         weight_of_rollout(SEARCH_ERROR_OF_CUBE, cube.standard_errors[0]));
    cube.method = BY_ROLLOUT;
    return cube;
}

static bool is_cube_close(void *context, int trials)
{
    const Deepening *deepening = context;
    CubeErrors errors = {0};
    if (trials >= FEWEST_TRIALS && trials % THROWS == 0) {
        CubeDecision cube = weigh_cube(deepening, &errors);
        if (!is_cube_in_doubt(&cube, deepening->concerns, errors))
            return false;
    }
    return wall_seconds() < deepening->deadline;
}

CubeDecision judge_cube_deeply(Searcher *searcher, const Position *position,
                               const SearchLimits *limits, unsigned concerns)
{
    Deepening deepening = {.deadline = wall_seconds() + limits->seconds, .concerns = concerns};
    SearchLimits half = share_of_time(limits, deepening.deadline, 0.5);
    CubeDecision cube = deepening.cube = judge_cube(searcher, position, &half);
    SearchLimits rest = share_of_time(limits, deepening.deadline, 1);
    CubeErrors errors = {.no_double = SEARCH_ERROR_OF_CUBE,
                         .double_take = 2 * SEARCH_ERROR_OF_CUBE,
                         .gap = SEARCH_ERROR_OF_CUBE};
    if (solve_cube(position, searcher_stakes(searcher), &rest, &cube) ||
        !is_cube_in_doubt(&cube, concerns, errors))
        return cube;

    Position before_roll = *position;
    before_roll.dice = (Dice){0};
    begin(&deepening, &before_roll, limits);
    if (roll_out(&deepening, searcher, is_cube_close))
        cube = weigh_cube(&deepening, &errors);
    rollout_free(&deepening.rollout);
    return cube;
}
