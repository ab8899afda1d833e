/* What a weight file holds: a main net that judges positions, a small one that picks the plays
 * worth judging, and how they came to be. */
#pragma once

#include "engine/rules.h"
#include "eval/net/encoding.h"
#include "nn/quantised.h"

/* The pruning net's outputs: the parts of an equity, which a match score weighs differently. */
enum { PART_WINS, PART_GAMMONS_WON, PART_GAMMONS_LOST, EQUITY_PARTS };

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
    Quantised quantised_main, quantised_pruner;
    bool is_built_in;
    bool has_no_pruner; /* its weights are all zero, as in an imported net */
    bool needs_floats;  /* the main net overflows 16 bits */
} Model;

typedef struct {
    IntList hidden;
    bool gated, features;
    int pruner;
    bool learns_cube; /* the main net has an output for each of MONEY_CUBES, after the logits */
    bool residual, patterns, phases;
} Architecture;

/* With all weights zero. */
Model *model_create(const ModelNotes *notes, const Architecture *architecture, Error *error);
void model_destroy(Model *model);
Architecture model_architecture(const Model *model);

/* What the main net is given for a board just after a play: how many checkers turn on each input,
 * and then its dense features. `features` also has the patterns and the phase. */
enum { MAX_DENSE_INPUTS = 512 };
void model_inputs(const Model *model, const Board *after, float *inputs, Features *features);

/* After the float weights have changed. */
void model_requantise(Model *model);

Model *model_load(const char *path, Error *error);
Model *model_from_file_content(Reader content, Error *error);
bool model_to_file_content(const Model *model, Buffer *file, Error *error);
bool model_save(const Model *model, const char *path, Error *error);

/* The bare content of a weight file, for checkpoints to include. */
void model_pack(const Model *model, Buffer *out);
Model *model_unpack(Reader *reader, Error *error);

/* Fails, with a warning for the user, unless the net knows the rule. Any can play without one. */
bool check_triple_rule(const Model *model, const char *name, Triple triple, Error *warning);
