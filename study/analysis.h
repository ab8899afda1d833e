/* Grading every decision of a match, and rating the players as XG does. */
#pragma once

#include "engine/match.h"
#include "study/grade.h"

typedef struct {
    int decisions, errors, blunders; /* a blunder is not also an error */
    double loss;
} LossTally;

typedef struct {
    LossTally checker, cube;
    double luck; /* the sum over the player's rolls, in normalised equity */
} Performance;

typedef struct {
    Buffer grades; /* of the decisions that count, in the order of play */
    Performance players[2];
} Analysis;

static inline int grade_count(const Analysis *analysis)
{
    return (int)(analysis->grades.size / sizeof(Grade));
}

static inline const Grade *grade_at(const Analysis *analysis, int index)
{
    return (const Grade *)analysis->grades.data + index;
}

/* Either is NULL if the action has no such decision that counts. */
typedef struct {
    const Grade *cube, *play;
} GradesOfTurn;

GradesOfTurn grades_of_turn(const Analysis *analysis, int game, int action);

typedef struct {
    SearchLimits limits;
    int threads;
    bool (*goes_on)(void *context, double share); /* may be NULL; false stops the analysis */
    void *context;
} AnalysisPlan;

/* Free it even on failure. */
bool analyse_match(const Match *match, const Engine *engine, const AnalysisPlan *plan,
                   Analysis *analysis, Error *error);
void analysis_free(Analysis *analysis);

void count_loss(LossTally *tally, float loss);
LossTally tally_sum(LossTally a, LossTally b);
LossTally whole_tally(const Performance *performance);

/* XG's PR: 500 times the mean loss. Not a number without decisions. */
double performance_rating(LossTally tally);
