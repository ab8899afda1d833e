/* Grading every decision of a match, and rating the players as XG does. */
#pragma once

#include "engine/match.h"
#include "eval/analysis/luck.h"

static const float ERROR_LOSS = 0.02F, BLUNDER_LOSS = 0.08F;

typedef enum { GRADE_PLAY, GRADE_DOUBLE, GRADE_TAKE } GradeKind;

/* A decision that counts: not forced, meaningless or obvious. */
typedef struct {
    GradeKind kind;
    int game, seat;
    Position position;
    Play made, best;                 /* of a play */
    ActionKind made_cube, best_cube; /* otherwise; ACTION_PLAY is not doubling */
    float loss;
    float chance; /* seat 0's, of winning the match, or in money play the game */
} Grade;

typedef struct {
    int decisions, errors, blunders; /* a blunder is not also an error */
    double loss;
} LossTally;

typedef struct {
    LossTally checker, cube;
    int rolls;
    Luck luck;
} Performance;

typedef struct {
    Buffer grades; /* in the order of play */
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

typedef struct {
    SearchLimits limits;
    int threads;
    bool (*goes_on)(void *context, double share); /* may be NULL; false fails the analysis */
    void *context;
} AnalysisPlan;

/* Free it even on failure. */
bool analyse_match(const Match *match, const Engine *engine, const AnalysisPlan *plan,
                   Analysis *analysis, Error *error);
void analysis_free(Analysis *analysis);

/* For one action, as a tutor would. Returns false if the decision does not count. */
bool grade_play(Searcher *searcher, const SearchLimits *limits, const Position *position,
                const Play *play, Grade *grade);
bool grade_cube(Searcher *searcher, const SearchLimits *limits, const Position *position,
                ActionKind made, Grade *grade);

LossTally whole_tally(const Performance *performance);

/* 500 times the mean loss; 0 without decisions. */
double performance_rating(LossTally record);
