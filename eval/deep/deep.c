#include "eval/deep/deep.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/deep/exact_bearoff.h"
#include "eval/rollout/rollout_result.h"

#include <math.h>

enum { TURNS_A_TRIAL = 7, MOST_CONTENDERS = 8, FEWEST_TRIALS = 2 * THROWS };

/* How far each judge is from the truth, as a standard deviation, and so how much it is believed.
 * A short rollout has this error besides its dice. */
static const double SEARCH_ERROR_OF_PLAYS = 0.012, SEARCH_ERROR_OF_CUBE = 0.025;
static const double TRUNCATION_ERROR = 0.004;

/* Gaps in equity: worth the full search, and too small to matter. */
static const float CONTENDING = 0.06F, NEGLIGIBLE = 0.001F;
static const double SEPARATED = 3; /* standard deviations */

static double weight_of_rollout(double search_error, double standard_error)
{
    double search = search_error * search_error;
    return search /
           (search + standard_error * standard_error + TRUNCATION_ERROR * TRUNCATION_ERROR);
}

/* The error is what more trials could still change. */
static Estimate weighed(double searched, double search_error, Estimate rolled)
{
    double weight = weight_of_rollout(search_error, rolled.standard_error);
    return (Estimate){searched + weight * (rolled.mean - searched),
                      sqrt(weight) * rolled.standard_error};
}

static bool is_in_doubt(Estimate gap)
{
    return fabs(gap.mean) + NEGLIGIBLE < SEPARATED * gap.standard_error;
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

static SearchLimits within(const SearchLimits *limits, double deadline, double share)
{
    SearchLimits part = *limits;
    part.seconds = MAX(share * (deadline - wall_seconds()), 1e-9);
    return part;
}

static void begin(Deepening *deepening, const Position *position, const SearchLimits *limits)
{
    int64_t seed = (int64_t)(board_hash(&position->board) >> 1);
    rollout_begin(
        &deepening->rollout, position,
        (RolloutSettings){seed, .truncate = TURNS_A_TRIAL, .no_tables = limits->no_tables});
    deepening->rollout.cancelled = limits->cancelled;
}

/* Returns false if the search must stand. */
static bool roll_out(Deepening *deepening, Searcher *searcher, bool (*goes_on)(void *, int))
{
    RolloutPlan plan = {MAX_TRIALS, false, goes_on, deepening};
    return wall_seconds() < deepening->deadline &&
           rollout_run(&deepening->rollout, searcher, &plan, &(Error){0}) &&
           rollout_trials(&deepening->rollout) >= THROWS;
}

static Estimate gap_between(const Deepening *deepening, int first, int second)
{
    return weighed(deepening->plays[first].equity - deepening->plays[second].equity,
                   SEARCH_ERROR_OF_PLAYS, estimate_gap(&deepening->rollout, first, second));
}

static int leading_play(const Deepening *deepening)
{
    int leader = -1;
    for (int i = 0; i < deepening->rollout.count; i++)
        if (!deepening->rollout.candidates[i].retired &&
            (leader < 0 || gap_between(deepening, i, leader).mean > 0))
            leader = i;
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

/* Each play stands by its gap to the leader, which common dice make surer than its own mean. */
static void weigh_plays(const Deepening *deepening, Ranking *ranking)
{
    const Rollout *rollout = &deepening->rollout;
    int leader = leading_play(deepening);
    double level = weighed(deepening->plays[leader].equity, SEARCH_ERROR_OF_CUBE,
                           estimate_equity(rollout, leader))
                       .mean;
    for (int i = 0; i < rollout->count; i++) {
        JudgedPlay *play = &ranking->plays[i];
        double error = estimate_equity(rollout, i).standard_error;
        play->equity = (float)(level - (i == leader ? 0 : gap_between(deepening, leader, i).mean));
        play->chances = mixed(play->chances, estimate_chances(rollout, i),
                              weight_of_rollout(SEARCH_ERROR_OF_CUBE, error));
        play->method = BY_ROLLOUT;
        play->standard_error = (float)error;
    }
    for (int i = rollout->count; i < ranking->count; i++) /* so that their losses stay the same */
        ranking->plays[i].equity += (float)level - deepening->plays[leader].equity;
    sort_plays(&rollout->position.board, ranking->plays, rollout->count);
}

/* Brings the best plays and the named ones to the front, and returns how many they are. */
static int gather(const Board *board, Ranking *ranking, float margin, NamedPlays named)
{
    int count = plays_passing(ranking->plays, ranking->count, (Filter){MOST_CONTENDERS, margin});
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
    SearchLimits wide = within(limits, deadline, 0.5);
    wide.plies = MIN(limits->plies, 2);
    wide.breadth = MAX(limits->breadth, BREADTH_WIDE);
    Ranking *ranking = rank_plays(searcher, position, &wide, named);
    Play contenders[MAX_CANDIDATES];
    int count = gather(&position->board, ranking, CONTENDING, named);
    if (count == 1 || limits->plies <= wide.plies || ranking->plays[0].plies < wide.plies)
        return ranking;
    for (int i = 0; i < count; i++)
        contenders[i] = ranking->plays[i].play;
    SearchLimits full = within(limits, deadline, 0.5);
    return rank_plays(searcher, position, &full, (NamedPlays){contenders, count});
}

Ranking *rank_plays_deeply(Searcher *searcher, const Position *position, const SearchLimits *limits,
                           NamedPlays named)
{
    const Board *board = &position->board;
    Deepening deepening = {.deadline = wall_seconds() + limits->seconds};
    Ranking *ranking = search_contenders(searcher, position, limits, named, deepening.deadline);
    SearchLimits rest = within(limits, deepening.deadline, 1);
    float margin = (float)(SEPARATED * SEARCH_ERROR_OF_PLAYS);
    if (solve_plays(position, searcher_stakes(searcher), &rest, ranking) ||
        gather(board, ranking, margin, NONE_NAMED) == 1)
        return ranking;

    int count = gather(board, ranking, margin, named);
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

/* `errors` are those of no double, of double, take, and of the gap between the two. */
static bool is_cube_in_doubt(const CubeDecision *cube, unsigned concerns, const double errors[3])
{
    double gain = equity_if_doubled(cube) - cube->no_double;
    double nearest_answer = MIN(fabsf(cube->double_take - cube->double_pass),
                                cube->can_beaver ? fabsf(cube->double_take) : INFINITY);
    bool is_double_close = is_in_doubt((Estimate){gain, errors[should_take(cube) ? 2 : 0]});
    bool is_take_close = is_in_doubt((Estimate){nearest_answer, errors[1]});
    return (concerns & ABOUT_EQUITY && errors[0] > 2 * NEGLIGIBLE) ||
           (cube->can_double && concerns & ABOUT_DOUBLE && is_double_close) ||
           (cube->can_double && concerns & ABOUT_TAKE && is_take_close);
}

static CubeDecision weigh_cube(const Deepening *deepening, double errors[3])
{
    const Rollout *rollout = &deepening->rollout;
    CubeDecision cube = deepening->cube;
    float *equities[] = {&cube.no_double, &cube.double_take};
    for (int i = 0; i < MIN(rollout->count, COUNT_OF(equities)); i++) {
        Estimate rolled = estimate_equity(rollout, i);
        Estimate equity = weighed(*equities[i], (i + 1) * SEARCH_ERROR_OF_CUBE, rolled);
        *equities[i] = (float)equity.mean;
        errors[i] = equity.standard_error;
        cube.standard_errors[i] = (float)rolled.standard_error;
    }
    if (rollout->count > 1)
        errors[2] =
            estimate_gap(rollout, CANDIDATE_DOUBLE_TAKE, CANDIDATE_NO_DOUBLE).standard_error;
    cube.chances = mixed(cube.chances, estimate_chances(rollout, CANDIDATE_NO_DOUBLE),
                         weight_of_rollout(SEARCH_ERROR_OF_CUBE, cube.standard_errors[0]));
    cube.method = BY_ROLLOUT;
    return cube;
}

static bool is_cube_close(void *context, int trials)
{
    const Deepening *deepening = context;
    double errors[3] = {0};
    if (trials >= FEWEST_TRIALS && trials % THROWS == 0) {
        CubeDecision cube = weigh_cube(deepening, errors);
        if (!is_cube_in_doubt(&cube, deepening->concerns, errors))
            return false;
    }
    return wall_seconds() < deepening->deadline;
}

CubeDecision judge_cube_deeply(Searcher *searcher, const Position *position,
                               const SearchLimits *limits, unsigned concerns)
{
    Deepening deepening = {.deadline = wall_seconds() + limits->seconds, .concerns = concerns};
    SearchLimits half = within(limits, deepening.deadline, 0.5);
    CubeDecision cube = deepening.cube = judge_cube(searcher, position, &half);
    SearchLimits rest = within(limits, deepening.deadline, 1);
    double errors[3] = {SEARCH_ERROR_OF_CUBE, 2 * SEARCH_ERROR_OF_CUBE, SEARCH_ERROR_OF_CUBE};
    if (solve_cube(position, searcher_stakes(searcher), &rest, &cube) ||
        !is_cube_in_doubt(&cube, concerns, errors))
        return cube;

    Position before_roll = *position;
    before_roll.dice = (Dice){0};
    begin(&deepening, &before_roll, limits);
    if (roll_out(&deepening, searcher, is_cube_close))
        cube = weigh_cube(&deepening, errors);
    rollout_free(&deepening.rollout);
    return cube;
}
