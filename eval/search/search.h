/* Plays and cube actions at 0 to 4 plies, on any number of threads, with the same answers. */
#pragma once

#include "base/pool.h"
#include "eval/cube/cube_action.h"
#include "eval/search/ranking.h"

/* The net, the match equity table and the arithmetic that judge positions. It is never changed, so
 * any number of searchers can share it. */
typedef struct {
    const Model *model;
    const Met *met;
    Backend backend;
    const SearchParameters *parameters; /* NULL for SEARCH_PARAMETERS */
} Engine;

extern const char *const BREADTH_NAMES[];

typedef struct {
    int plies;
    double seconds; /* if not 0, stop at the deepest ply that this allows */
    Breadth breadth;
    bool no_tables;
    bool deep;                    /* for eval/deep, which goes on where the search ends */
    const atomic_bool *cancelled; /* may be NULL; ends the search as the clock would */
} SearchLimits;

/* The chances and the equity after each roll's best play. */
typedef struct {
    Chances chances[DISTINCT_ROLLS + 1]; /* the last is the mean */
    float equities[DISTINCT_ROLLS + 1];
} RollValues;

enum { MEAN_ROLL = DISTINCT_ROLLS };

/* Whether the position is playable, and its score within the match equity table. A searcher may be
 * asked only about positions that have passed this. */
bool can_judge(const Engine *engine, const Position *position, Error *error);

typedef struct Searcher Searcher;

Searcher *searcher_create(const Engine *engine, int threads, Error *error);
void searcher_destroy(Searcher *searcher);

/* The searcher's threads, and for each a searcher of its own, which it may use between questions.
 * The helpers are made when first asked for. */
Pool *searcher_pool(const Searcher *searcher);
Searcher *const *searcher_helpers(Searcher *searcher, Error *error);

const Engine *searcher_engine(const Searcher *searcher);
const SearchParameters *searcher_parameters(const Searcher *searcher);

/* The first thread's evaluator, set up for the position, for a caller that judges plays by itself.
 * This counts as a question. */
Evaluator *searcher_evaluator(Searcher *searcher, const Position *position,
                              const SearchLimits *limits);

/* How many plays its threads have had evaluated, by the net, the tables or the cache. */
int64_t searcher_evaluations(const Searcher *searcher);

/* The stakes of the last question. */
const Stakes *searcher_stakes(const Searcher *searcher);

/* Those of the last question's position, if the side on roll has these chances. */
Symptoms searcher_symptoms(const Searcher *searcher, Chances chances);

/* Every legal play. The best gets the full depth, and so do the named ones.
 * The ranking lasts until the searcher's next question. */
Ranking *rank_plays(Searcher *searcher, const Position *position, const SearchLimits *limits,
                    NamedPlays named);

/* Only the plays whose quick scores pass the filter, judged at 0 plies. */
Ranking *rank_shortlist(Searcher *searcher, const Position *position, const SearchLimits *limits,
                        Filter filter);

/* The choice of rank_plays(), made as soon as one play is left. At 0 plies, the pruning net first
 * drops the plays that it finds hopeless. */
Play choose_play(Searcher *searcher, const Position *position, const SearchLimits *limits);

/* What a question before the roll wants settled. */
typedef enum { ABOUT_DOUBLE = 1, ABOUT_TAKE = 2, ABOUT_EQUITY = 4 } Concern;

/* How far the best cube action, or the best answer to a double, is ahead of the next best. */
float gap_to_other_double(const CubeDecision *decision);
float gap_to_other_answer(const CubeDecision *decision);

/* The position's dice are ignored. */
CubeDecision judge_cube(Searcher *searcher, const Position *position, const SearchLimits *limits);

/* The same, deepened only while the double (or, if `answering`, the take) is in doubt. */
CubeDecision choose_cube(Searcher *searcher, const Position *position, const SearchLimits *limits,
                         bool answering);

/* Each roll's play is chosen at 0 plies, and then valued at the limits' plies. */
void value_rolls(Searcher *searcher, const Position *position, const SearchLimits *limits,
                 RollValues *values);
