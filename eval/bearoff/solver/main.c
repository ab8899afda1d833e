/* A build step: solves the bear-offs, smallest first, and writes the tables to standard output. */
#include "base/common.h"
#include "engine/moves.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/cube_rule.h"

#include <math.h>
#include <stdio.h>

enum { MAX_BEAROFF_PLAYS = 126 }; /* four steps from six points: C(9, 4) */
enum { WIN, CENTRED, OWNED, OPPONENTS, VALUES };

typedef struct {
    int count;
    int index[MAX_BEAROFF_PLAYS];
} Successors;

/* How many rolls a goal takes. All zeros once it is reached. */
typedef struct {
    double longer_than[MOST_ROLLS];
    double mean;
} Duration;

typedef struct {
    Side sides[ONE_SIDED_POSITIONS];
    Duration all_off[ONE_SIDED_POSITIONS], first_off[ONE_SIDED_POSITIONS];
    /* To the side that has just played, by [side on roll][that side], after the cube action. */
    float left_with[TWO_SIDED_POSITIONS][TWO_SIDED_POSITIONS][VALUES];
    Successors successors[TWO_SIDED_POSITIONS][DISTINCT_ROLLS];
    PlayList plays;
    BearoffTables tables;
} Solver;

static int16_t fixed(double value)
{
    return (int16_t)lround(value * TABLE_ONE);
}

static void list_sides(Solver *solver, Side side, int point)
{
    if (point > HOME_POINTS) {
        solver->sides[bearoff_index(&side)] = side;
        return;
    }
    for (;; side.at[OFF]--, side.at[point]++) {
        list_sides(solver, side, point + 1);
        if (side.at[OFF] == 0)
            return;
    }
}

static void find_successors(Solver *solver, int index, Dice dice, Successors *successors)
{
    Board board = {.own = solver->sides[index]};
    generate_plays(&board, dice, &solver->plays);
    successors->count = solver->plays.count;
    for (int i = 0; i < successors->count; i++) {
        Board after = board_after(&board, &solver->plays.plays[i]);
        successors->index[i] = bearoff_index(&after.own);
    }
}

static void solve_duration(Duration *durations, int index, const Successors *by_roll)
{
    Duration *duration = &durations[index];
    duration->longer_than[0] = duration->mean = 1;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        const Duration *best = &durations[by_roll[roll].index[0]];
        for (int i = 1; i < by_roll[roll].count; i++)
            if (durations[by_roll[roll].index[i]].mean < best->mean)
                best = &durations[by_roll[roll].index[i]];
        for (int rolls = 1; rolls < MOST_ROLLS; rolls++)
            duration->longer_than[rolls] += roll_chance(ROLLS[roll]) * best->longer_than[rolls - 1];
        duration->mean += roll_chance(ROLLS[roll]) * best->mean;
    }
}

static void solve_one_sided(Solver *solver, int index)
{
    Successors by_roll[DISTINCT_ROLLS] = {0};
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        find_successors(solver, index, ROLLS[roll], &by_roll[roll]);
    if (index < TWO_SIDED_POSITIONS)
        memcpy(solver->successors[index], by_roll, sizeof by_roll);
    solve_duration(solver->all_off, index, by_roll);
    if (solver->sides[index].at[OFF] == 0)
        solve_duration(solver->first_off, index, by_roll);

    OneSided *entry = &solver->tables.one_sided[index];
    for (int rolls = 0; rolls < MOST_ROLLS; rolls++)
        entry->longer_than[rolls] = fixed(solver->all_off[index].longer_than[rolls]);
    for (int rolls = 0; rolls < MOST_ROLLS_TO_FIRST_OFF; rolls++)
        entry->first_off_longer_than[rolls] = fixed(solver->first_off[index].longer_than[rolls]);
}

static void solve_two_sided(Solver *solver, int own, int opp)
{
    double mean[VALUES] = {0};
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        const Successors *next = &solver->successors[own][roll];
        float best[VALUES] = {-1, -1, -1, -1};
        for (int i = 0; i < next->count; i++)
            for (int v = 0; v < VALUES; v++)
                best[v] = MAX(best[v], solver->left_with[opp][next->index[i]][v]);
        for (int v = 0; v < VALUES; v++)
            mean[v] += (double)roll_chance(ROLLS[roll]) * best[v];
    }
    solver->tables.two_sided[own][opp] = (TwoSided){fixed(mean[WIN]), fixed(mean[CENTRED]),
                                                    fixed(mean[OWNED]), fixed(mean[OPPONENTS])};

    double taken = 2 * mean[OPPONENTS];
    float *theirs = solver->left_with[own][opp];
    theirs[WIN] = (float)(1 - mean[WIN]);
    theirs[CENTRED] = (float)-equity_after_cube_action(mean[CENTRED], taken, 1, false);
    theirs[OPPONENTS] = (float)-equity_after_cube_action(mean[OWNED], taken, 1, false);
    theirs[OWNED] = (float)-mean[OPPONENTS];
}

int main(void)
{
    Solver *solver = allocate(1, sizeof *solver);
    if (!solver)
        return EXIT_FAILURE;
    list_sides(solver, (Side){.at = {[OFF] = CHECKERS}}, 1);
    for (int index = 1; index < ONE_SIDED_POSITIONS; index++)
        solve_one_sided(solver, index);

    for (int loser = 1; loser < TWO_SIDED_POSITIONS; loser++)
        for (int v = 0; v < VALUES; v++)
            solver->left_with[loser][0][v] = 1;
    /* A play lowers the sum of the two ranks, so every successor is solved before it is needed. */
    for (int larger = 1; larger < TWO_SIDED_POSITIONS; larger++) {
        for (int smaller = 1; smaller <= larger; smaller++) {
            solve_two_sided(solver, larger, smaller);
            solve_two_sided(solver, smaller, larger);
        }
    }
    bool ok = fwrite(&solver->tables, sizeof solver->tables, 1, stdout) == 1 && fflush(stdout) == 0;
    free(solver);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
