/* The project's own benchmark: decisions from self-play, with what each sensible choice loses.
 * docs/strength.md has the method, and docs/formats.md the file. */
#pragma once

#include "eval/play/driver.h"
#include "eval/rollout/rollout_result.h"

enum { MAX_CHOICES = 12 };

/* Its losses are against the decision's first choice, which is the search's, so they can be
 * negative. */
typedef struct {
    ActionKind kind;
    Play play;
    double searched;
    double odds; /* the chance that a strong bot makes it, going by searches alone */
    int trials;
    Estimate rolled;
} Choice;

/* It has dice for a play, and a double on offer for a take. */
typedef struct {
    Position position;
    bool is_for_tuning;
    bool is_pass;     /* a double would be passed */
    int batches;      /* of trials so far; each has dice of its own */
    int choice_count; /* 0 until it has been searched */
    Choice choices[MAX_CHOICES];
} Decision;

typedef struct {
    int64_t seed;
    int plies;          /* of the search */
    int64_t judge;      /* a checksum of the net and the match equity table */
    double cpu_seconds; /* spent on it so far */
    Buffer decisions;
} Yardstick;

static inline int decision_count(const Yardstick *yardstick)
{
    return (int)(yardstick->decisions.size / sizeof(Decision));
}

static inline Decision *decision_at(const Yardstick *yardstick, int index)
{
    return (Decision *)yardstick->decisions.data + index;
}

/* With NULL for a path, it loads the one that is built in. Free it even on failure. */
bool yardstick_load(const char *path, Yardstick *yardstick, Error *error);
bool yardstick_save(const Yardstick *yardstick, const char *path, Error *error);
void yardstick_free(Yardstick *yardstick);

/* What a bot's action loses. Noise can make it negative. The searcher judges a play that is not
 * among the choices. */
double loss_of_action(const Decision *decision, const Action *action, Searcher *searcher);

/* The standard deviation of the error in a searched loss. */
double search_error(const Decision *decision, double loss);

/* What a choice loses, by the search and the trials together. */
Estimate believed_loss(const Decision *decision, const Choice *choice);
