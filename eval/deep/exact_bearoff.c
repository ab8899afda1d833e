#include "eval/deep/exact_bearoff.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/cube_rule.h"
#include "eval/deep/home_boards.h"

#include <math.h>

/* A pair of boards has several values, in lanes: the chance of winning without the cube, and then
 * the equity in each cube state. All are for the side on roll in the question. */
enum { WINS, PRESENT_CUBE, MOST_LANES = 16 };
enum { QUAD = 4 }; /* the lanes in one vector */
enum { MOST_BYTES = 256 << 20 };

static const double SECONDS_PER_QUAD = 1.2e-7; /* a low guess, as the clock is watched too */

typedef struct {
    CubeState state;
    int taken[2]; /* the lane that each side can double to, or 0 */
} Lane;

typedef struct {
    const Stakes *stakes;
    int used, width; /* the lanes in use, and that number rounded up to whole quads */
    Lane lanes[MOST_LANES];
    float taken_scale; /* 2 for an unlimited cube, whose levels share lanes; or 1 */
    HomeBoards boards[2];
    float *opp_to_roll;     /* [our board][theirs][lane], after the cube action */
    float *row, *best;      /* [their board][lane], with us to roll */
    float kept[MOST_LANES]; /* the last pair's, before our cube action */
} Solution;

/* Finds or adds a state's lane, and those of the states that doubles lead to. Returns MOST_LANES if
 * there is no room. */
static int lane_for(Solution *solution, CubeState state)
{
    int lane = 1;
    while (lane < solution->used && solution->lanes[lane].state != state)
        lane++;
    if (lane < solution->used || lane == MOST_LANES)
        return lane;
    solution->lanes[solution->used++].state = state;
    for (int side = 0; side < 2; side++) {
        if (!can_double(solution->stakes, side, state))
            continue;
        bool is_shared = is_unlimited(solution->stakes);
        int taken =
            lane_for(solution, is_shared ? cube_state(0, !side) : after_double(side, state));
        if (taken == MOST_LANES)
            return MOST_LANES;
        solution->lanes[lane].taken[side] = taken;
    }
    return lane;
}

static void end_game(const Solution *solution, int result, float *value)
{
    value[WINS] = result == WIN_SINGLE;
    for (int lane = 1; lane < solution->used; lane++)
        value[lane] =
            solution->stakes->payoffs[OWNER_OWN][level_of(solution->lanes[lane].state)][result];
}

/* Applies a side's best cube action. It can work in place: a take gives the cube to the opponent,
 * so the lanes that are read are never among those that are changed. */
static void turn_cube(const Solution *solution, int side, float *value)
{
    float sign = side == OWNER_OWN ? 1 : -1;
    for (int lane = 1; lane < solution->used; lane++) {
        const Lane *cube = &solution->lanes[lane];
        if (cube->taken[side])
            value[lane] =
                sign * (float)equity_after_cube_action(
                           sign * value[lane],
                           sign * solution->taken_scale * value[cube->taken[side]],
                           solution->stakes->payoffs[side][level_of(cube->state)][WIN_SINGLE],
                           solution->stakes->beavers);
    }
}

/* row[theirs] = Σ P(roll) × max over our plays of opp_to_roll[our board after it][theirs]
 *
 * Our plays are the same against all their boards, so whole rows are compared at once. */
static void solve_our_rolls(Solution *solution, int ours)
{
    const HomeBoards *boards = &solution->boards[OWNER_OWN];
    const uint16_t *results = (const uint16_t *)boards->results.data;
    const int *first = boards->first + (size_t)ours * DISTINCT_ROLLS;
    size_t length = (size_t)solution->boards[OWNER_OPP].count * solution->width;
    float *restrict row = solution->row;
    float *restrict best = solution->best;
    memset(row, 0, length * sizeof *row);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        memcpy(best, solution->opp_to_roll + results[first[roll]] * length, length * sizeof *best);
        for (int play = first[roll] + 1; play < first[roll + 1]; play++) {
            const float *after = solution->opp_to_roll + results[play] * length;
            for (size_t i = 0; i < length; i++)
                best[i] = MAX(best[i], after[i]);
        }
        float share = roll_chance(ROLLS[roll]);
        for (size_t i = 0; i < length; i++)
            row[i] += share * best[i];
    }
    memcpy(solution->kept, row + length - solution->width, solution->width * sizeof *row);
    end_game(solution, LOSE_SINGLE, row);
    for (size_t at = solution->width; at < length; at += solution->width)
        turn_cube(solution, OWNER_OWN, row + at);
}

/* value = Σ P(roll) × min over their plays of row[their board after it] */
static void solve_their_roll(const Solution *solution, int theirs, float *value)
{
    const HomeBoards *boards = &solution->boards[OWNER_OPP];
    const uint16_t *results = (const uint16_t *)boards->results.data;
    const int *first = boards->first + (size_t)theirs * DISTINCT_ROLLS;
    size_t width = solution->width;
    for (size_t quad = 0; quad < width; quad += QUAD) {
        float mean[QUAD] = {0};
        for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
            float least[QUAD] = {INFINITY, INFINITY, INFINITY, INFINITY};
            for (int play = first[roll]; play < first[roll + 1]; play++) {
                const float *after = solution->row + results[play] * width + quad;
#pragma GCC unroll 1 /* or it is unrolled before it can be vectorised */
                for (int i = 0; i < QUAD; i++)
                    least[i] = MIN(least[i], after[i]);
            }
            for (int i = 0; i < QUAD; i++)
                mean[i] += roll_chance(ROLLS[roll]) * least[i];
        }
        memcpy(value + quad, mean, sizeof mean);
    }
    turn_cube(solution, OWNER_OPP, value);
}

static float *value_after(const Solution *solution, int ours, int theirs)
{
    return solution->opp_to_roll +
           ((size_t)ours * solution->boards[OWNER_OPP].count + theirs) * solution->width;
}

/* Gives up early on work that will not end in time, to leave the rest to rollouts. */
static bool will_end_in_time(const SearchLimits *limits, double seconds, double share)
{
    return !(limits->cancelled && *limits->cancelled) &&
           seconds < limits->seconds * MIN(share + 0.1, 1);
}

static bool fill_table(Solution *solution, const SearchLimits *limits)
{
    double began = wall_seconds();
    int rows = solution->boards[OWNER_OWN].count;
    for (int ours = 0; ours < rows; ours++) {
        if (!will_end_in_time(limits, wall_seconds() - began, (double)ours / rows))
            return false;
        if (ours > 0)
            solve_our_rolls(solution, ours);
        for (int theirs = 1; theirs < solution->boards[OWNER_OPP].count; theirs++)
            if (ours > 0)
                solve_their_roll(solution, theirs, value_after(solution, ours, theirs));
            else
                end_game(solution, WIN_SINGLE, value_after(solution, ours, theirs));
    }
    return true;
}

static bool solve(Solution *solution, const Board *board, const Stakes *stakes,
                  const SearchLimits *limits)
{
    *solution =
        (Solution){.stakes = stakes, .used = 1, .taken_scale = is_unlimited(stakes) ? 2 : 1};
    if (limits->no_tables || !is_bearoff(board) || !board->own.at[OFF] || !board->opp.at[OFF] ||
        lane_for(solution, cube_state(0, stakes->owner)) == MOST_LANES)
        return false;
    solution->width = (solution->used + QUAD - 1) / QUAD * QUAD;
    size_t length = (size_t)count_home_boards(&board->opp) * solution->width;
    uint64_t size = (uint64_t)count_home_boards(&board->own) * length;
    if (size * sizeof(float) > MOST_BYTES ||
        (double)size / QUAD * SECONDS_PER_QUAD > limits->seconds)
        return false;
    solution->opp_to_roll = calloc(size, sizeof(float));
    solution->row = calloc(length, sizeof(float));
    solution->best = calloc(length, sizeof(float));
    return solution->opp_to_roll && solution->row && solution->best &&
           list_home_boards(&board->own, &solution->boards[OWNER_OWN]) &&
           list_home_boards(&board->opp, &solution->boards[OWNER_OPP]) &&
           fill_table(solution, limits);
}

static void solution_free(Solution *solution)
{
    home_boards_free(&solution->boards[OWNER_OWN]);
    home_boards_free(&solution->boards[OWNER_OPP]);
    free(solution->opp_to_roll);
    free(solution->row);
    free(solution->best);
}

static Chances chances_in(const float *value)
{
    float wins = CLAMP(value[WINS], 0, 1);
    return (Chances){{[WIN_SINGLE] = wins, [LOSE_SINGLE] = 1 - wins}};
}

bool solve_plays(const Position *position, const Stakes *stakes, const SearchLimits *limits,
                 Ranking *ranking)
{
    Solution solution;
    bool ok = solve(&solution, &position->board, stakes, limits);
    for (int i = 0; ok && i < ranking->count; i++) {
        Play play = ranking->plays[i].play;
        Side after = board_after(&position->board, &play).own;
        const float *value =
            value_after(&solution, solution.boards[OWNER_OWN].number[bearoff_index(&after)],
                        solution.boards[OWNER_OPP].count - 1);
        ranking->plays[i] = (JudgedPlay){.play = play,
                                         .chances = chances_in(value),
                                         .equity = value[PRESENT_CUBE],
                                         .plies = ranking->plays[0].plies,
                                         .method = BY_EXACT_SOLUTION};
    }
    if (ok)
        sort_plays(&position->board, ranking->plays, ranking->count);
    solution_free(&solution);
    return ok;
}

bool solve_cube(const Position *position, const Stakes *stakes, const SearchLimits *limits,
                CubeDecision *decision)
{
    Solution solution;
    bool ok = solve(&solution, &position->board, stakes, limits);
    if (ok) {
        int taken = solution.lanes[PRESENT_CUBE].taken[OWNER_OWN];
        *decision =
            cube_decision(stakes, chances_in(solution.kept), solution.kept[PRESENT_CUBE],
                          taken ? solution.taken_scale * solution.kept[taken] : 0, decision->plies);
        decision->method = BY_EXACT_SOLUTION;
    }
    solution_free(&solution);
    return ok;
}
