/* Playing strengths. A level is a name, or the PR to play at. */
#pragma once

#include "base/fields.h"
#include "base/number.h"
#include "eval/play/driver.h"
#include "eval/play/misjudgement.h"

typedef struct {
    SearchLimits limits;
    Fallibility fallibility; /* how it errs as a person would */
    double noise;            /* or the standard deviation of a blind error in each equity */
    int64_t seed;            /* of either */
} Strength;

static inline bool errs_at_random(const Strength *strength)
{
    return is_fallible(&strength->fallibility) || strength->noise > 0;
}

typedef WordOrReal Level;

enum { LEVEL_MASTER = 5, LEVEL_FULL, LEVEL_DEEP, LEVEL_COUNT };
enum { BEST_PR = 1, WORST_PR = 30 };

extern const char *const LEVEL_NAMES[LEVEL_COUNT + 1]; /* weakest first */

/* A row for a table of fields. */
#define LEVEL_FIELD(offset, help)                                                                  \
    {                                                                                              \
        "level", FIELD_WORD_OR_REAL, offset, help, BEST_PR, WORST_PR, LEVEL_NAMES                  \
    }

bool level_parse(const char *text, Level *level, Error *error);
RealText level_text(Level level);

/* As an analysis at 2 plies rates it, and so 0 for the levels that search as deeply. */
double level_pr(Level level);

Strength strength_of_level(Level level, int64_t seed);

/* The misjudgements that give a few PRs. The levels between them are interpolated. */
typedef struct {
    double pr;
    Fallibility fallibility;
} FittedLevel;

enum { FITTED_LEVEL_COUNT = 7 };
extern const FittedLevel FITTED_LEVELS[FITTED_LEVEL_COUNT];

/* The seed of a player's noise in one game: its own seed, mixed with that of the dice. So a seeded
 * game repeats, and the next game has other mistakes. */
int64_t noise_seed(int64_t own_seed, Deal deal);

/* Random numbers that depend on the seed and the position alone, so that games repeat on any number
 * of threads. */
Random noise_stream(int64_t seed, const Position *position);

Play choose_noisy_play(Searcher *searcher, const Position *position, const Strength *strength);
CubeDecision choose_noisy_cube(Searcher *searcher, const Position *position,
                               const Strength *strength);

/* The same, with as much care for the side that does not decide now. */
CubeDecision choose_for_both_sides(Searcher *searcher, const Position *position, Strength strength);

/* Whichever the position asks for, as the action to take. */
Action choose_action(Searcher *searcher, const Position *position, const Strength *strength);
