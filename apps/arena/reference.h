/* Test positions with the true equity of each choice. docs/formats.md describes the file. */
#pragma once

#include "apps/arena/bot_spec.h"

typedef struct {
    Board next; /* after the play, with the other side on roll */
    float equity;
} ListedPlay;

/* A play if the position has dice, and otherwise a cube decision. */
typedef struct {
    Position position;
    int first_play, play_count; /* in the reference's `plays` */
    float best, other;          /* the best listed equity, and that of any play not listed */
    CubeDecision cube;
} Problem;

typedef struct {
    Buffer problems, plays;
} Reference;

/* Free it even on failure. */
bool reference_load(const char *path, Reference *reference, Error *error);
void reference_free(Reference *reference);

static inline int reference_size(const Reference *reference)
{
    return (int)(reference->problems.size / sizeof(Problem));
}

static inline Problem *reference_problem(const Reference *reference, int index)
{
    return (Problem *)reference->problems.data + index;
}

typedef struct {
    Action action;
    double seconds;
} TimedAction;

/* Fills one action for each position, with a bot for each thread. */
bool ask_about_each(const BotSpec *bot, const Position *positions, int count, int threads,
                    TimedAction *actions, Error *error);

typedef struct {
    double loss, seconds;
} ProblemScore;

/* Fills one score for each problem. */
bool reference_score(const Reference *reference, const BotSpec *bot, int threads,
                     ProblemScore *scores, Error *error);
