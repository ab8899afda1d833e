/* A decision that was made, compared with the best one. */
#pragma once

#include "eval/search/search.h"
#include "study/reasons/reason.h"

static const float ERROR_LOSS = 0.02F, BLUNDER_LOSS = 0.08F;

typedef enum { GRADE_PLAY, GRADE_DOUBLE, GRADE_TAKE } GradeKind;

typedef struct {
    JudgedPlay judged;
    float loss;
    bool is_estimated, was_made;
} GradedPlay;

enum { BEST_PLAYS_KEPT = 5 };

typedef struct {
    GradeKind kind;
    int game, action, seat; /* `action` is its index in that game */
    Position position;
    Play made, best; /* only for GRADE_PLAY */
    int play_count;
    GradedPlay plays[BEST_PLAYS_KEPT + 1]; /* the best ones, and the one made */
    ActionKind made_cube, best_cube;       /* for the other kinds; ACTION_PLAY is "no double" */
    CubeDecision cube;
    float loss;
    float chance;    /* seat 0's, of winning the match, or in money play the game */
    Reasons reasons; /* none for the best play, nor for the right cube action in a match */
} Grade;

static inline bool is_mistake(const Grade *grade)
{
    return grade->loss >= ERROR_LOSS;
}

/* Both return false if the decision does not count: it is forced, meaningless or obvious. */
bool grade_play(Searcher *searcher, const SearchLimits *limits, const Position *position,
                const Play *play, Grade *grade);
bool grade_cube(Searcher *searcher, const SearchLimits *limits, const Position *position,
                ActionKind made, Grade *grade);

/* Of the doubler, or of the other side if `is_answer`. */
ActionKind best_cube_action(const CubeDecision *decision, bool is_answer);

/* What the choice costs the side that makes it. */
float cube_action_loss(const CubeDecision *decision, ActionKind made);

/* Each gives a grade its reasons, and asks the searcher new questions to do so. */
void explain_play_grade(Searcher *searcher, const Ranking *ranking, Grade *grade);
void explain_cube_grade(Searcher *searcher, Grade *grade);

/* From a judgement that has already been made, and without reasons. */
Grade grade_by_ranking(const Stakes *stakes, const Position *position, const Ranking *ranking,
                       const Play *made);
Grade grade_by_cube(const Stakes *stakes, const Position *position, const CubeDecision *decision,
                    ActionKind made);
