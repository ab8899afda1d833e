/* A build step: solves the bear-offs, smallest first, and writes the tables to standard output. */
#include "base/common.h"
#include "engine/moves.h"
#include "eval/bearoff.h"

#include <math.h>
#include <stdio.h>

enum { MAX_BEAROFF_PLAYS = 126 }; /* four steps from six points: C(9, 4) */
enum { WIN, CENTRED, OWNED, OPPONENTS, VALUES };

typedef struct {
    int count;
    int index[MAX_BEAROFF_PLAYS];
    bool bears_off;
} Successors;

typedef struct {
    Side sides[ONE_SIDED_POSITIONS];
    double longer_than[ONE_SIDED_POSITIONS][MOST_ROLLS];
    double mean_rolls[ONE_SIDED_POSITIONS];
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
    successors->bears_off = false;
    for (int i = 0; i < successors->count; i++) {
        Board after = board_after(&board, &solver->plays.plays[i]);
        successors->index[i] = bearoff_index(&after.own);
        successors->bears_off |= after.own.at[OFF] > board.own.at[OFF];
    }
}

static void solve_one_sided(Solver *solver, int index)
{
    double *longer_than = solver->longer_than[index];
    double misses = 0;
    longer_than[0] = 1;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        Successors next = {0};
        find_successors(solver, index, ROLLS[roll], &next);
        if (index < TWO_SIDED_POSITIONS)
            solver->successors[index][roll] = next;

        int best = next.index[0];
        for (int i = 1; i < next.count; i++)
            if (solver->mean_rolls[next.index[i]] < solver->mean_rolls[best])
                best = next.index[i];
        for (int rolls = 1; rolls < MOST_ROLLS; rolls++)
            longer_than[rolls] += roll_chance(ROLLS[roll]) * solver->longer_than[best][rolls - 1];
        misses += next.bears_off ? 0 : roll_chance(ROLLS[roll]);
    }
    OneSided *entry = &solver->tables.one_sided[index];
    for (int rolls = 0; rolls < MOST_ROLLS; rolls++) {
        solver->mean_rolls[index] += longer_than[rolls];
        entry->longer_than[rolls] = fixed(longer_than[rolls]);
    }
    entry->first_roll_misses = fixed(misses);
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

    double doubled = MIN(2 * mean[OPPONENTS], 1);
    float *theirs = solver->left_with[own][opp];
    theirs[WIN] = (float)(1 - mean[WIN]);
    theirs[CENTRED] = (float)-MAX(mean[CENTRED], doubled);
    theirs[OPPONENTS] = (float)-MAX(mean[OWNED], doubled);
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
