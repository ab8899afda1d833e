/* What a weight file holds: a main net that judges positions, a small one that picks the plays
 * worth judging, perhaps a stakes net that knows what a score does to the cube, and how they came
 * to be. */
#pragma once

#include "eval/evaluation.h"
#include "eval/net/encoding.h"
#include "nn/quantised.h"

/* The pruning net's outputs: the parts of an equity, which a match score weighs differently. */
enum { PART_WINS, PART_GAMMONS_WON, PART_GAMMONS_LOST, EQUITY_PARTS };

/* The main net's outputs: the logits of HEAD_MONEY; then, if it has learned the cube, the
 * corrections; then, if it knows the score, the other heads' logits and the traits. */
enum {
    FIRST_CORRECTION = RESULTS,
    CUBEFUL_OUTPUTS = FIRST_CORRECTION + MONEY_CUBES,
    FIRST_TRAIT = CUBEFUL_OUTPUTS + (HEADS - 1) * RESULTS,
    ALL_OUTPUTS = FIRST_TRAIT + TRAITS,
};
_Static_assert((int)ALL_OUTPUTS <= MAX_OUTPUTS, "a net can have that many");

static inline int first_logit(Head head)
{
    return head == HEAD_MONEY ? 0 : CUBEFUL_OUTPUTS + ((int)head - 1) * RESULTS;
}

/* The stakes net turns a description of the stakes into an offset and a weight for each trait. */
enum { STAKES_INPUTS = 22, STAKES_OUTPUTS = 2 * TRAITS };

typedef struct {
    Inputs inputs;
    int inputs_version;
    Rules rules; /* that it was trained under */
    int64_t games;
    double cpu_seconds;
    char recipe[MAX_FIELD_TEXT];
} ModelNotes;

extern const Field MODEL_FIELDS[];

typedef struct {
    ModelNotes notes;
    Encoding encoding;
    Net main, pruner;
    Net stakes_net; /* it has no layers unless the model knows the score */

    /* What plays. A trainer may write to the nets above meanwhile. */
    Quantised quantised_main, quantised_pruner;
    Net playing_stakes_net;

    bool is_built_in; /* its weights lie in an image, and are read-only */
    uint64_t built_in_hash;
    bool has_no_pruner; /* its weights are all zero, as in an imported net */
    bool needs_floats;  /* the main net overflows 16 bits */
} Model;

typedef struct {
    IntList hidden;
    bool gated, features;
    int pruner;
    bool learns_cube;  /* for money */
    bool learns_score; /* every head, and the cube at any stakes, money included */
    bool residual, patterns, phases;
} Architecture;

static inline bool knows_score(const Model *model)
{
    return model->main.shape.outputs == ALL_OUTPUTS;
}

/* With all weights zero. */
Model *model_create(const ModelNotes *notes, const Architecture *architecture, Error *error);
void model_destroy(Model *model);
Architecture model_architecture(const Model *model);

/* It reads every weight, unless the net is built in, so callers keep the result. */
uint64_t hash_model(const Model *model);

/* What the main net is given for a board just after a play: how many checkers turn on each input,
 * and then its dense features. `features` also has the patterns and the phase. */
enum { MAX_DENSE_INPUTS = 512 };
void model_inputs(const Model *model, const Board *after, float *inputs, Features *features);

/* Brings what plays up to date, after the float weights have changed. */
void model_requantise(Model *model);

Model *model_load(const char *path, Error *error);
Model *model_from_file_content(Reader content, Error *error);
bool model_to_file_content(const Model *model, Buffer *file, Error *error);
bool model_save(const Model *model, const char *path, Error *error);

/* The bare content of a weight file, for checkpoints to include. */
void model_pack(const Model *model, Buffer *out);
Model *model_unpack(Reader *reader, Error *error);

/* Fails, with a warning for the user, unless the net knows the rule. Every net can play without
 * triples, and one that knows the score knows every rule. */
bool check_triple_rule(const Model *model, const char *name, Triple triple, Error *warning);
