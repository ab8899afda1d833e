/* One decision, beside the best that could have been made. */
#pragma once

#include "eval/search/search.h"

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
    int game, seat;
    Position position;
    Play made, best; /* of a play */
    int play_count;
    GradedPlay plays[BEST_PLAYS_KEPT + 1]; /* the best ones, and the one made */
    ActionKind made_cube, best_cube;       /* otherwise; ACTION_PLAY is not doubling */
    CubeDecision cube;
    float loss;
    float chance; /* seat 0's, of winning the match, or in money play the game */
} Grade;

/* Both return false if the decision does not count: it is forced, meaningless or obvious. */
bool grade_play(Searcher *searcher, const SearchLimits *limits, const Position *position,
                const Play *play, Grade *grade);
bool grade_cube(Searcher *searcher, const SearchLimits *limits, const Position *position,
                ActionKind made, Grade *grade);

/* What the choice costs the side that makes it. */
float cube_action_loss(const CubeDecision *decision, ActionKind made);

/* From a judgement that has already been made. */
Grade grade_by_ranking(const Stakes *stakes, const Position *position, const Ranking *ranking,
                       const Play *made);
Grade grade_by_cube(const Stakes *stakes, const Position *position, const CubeDecision *decision,
                    ActionKind made);
