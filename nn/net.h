/* A feed-forward net whose first layer is a sum of rows, one for each active input. */
#pragma once

#include "base/fields.h"
#include "base/random.h"

enum {
    MAX_LAYERS = MAX_LIST + 2, /* the hidden ones, the outputs and the patterns' table */
    MAX_WIDTH = 4096,
    MAX_FEATURES = 32,
    MAX_OUTPUTS = 64,
    MAX_PHASES = 16,
    MAX_WEIGHTS = 8 << 20,
    ACTIVE_INPUTS = 30,
    ACTIVE_PATTERNS = 16,
    LANES = 32, /* of the widest vector */
};

/* With these bounds, each weight and activation fits 16 bits without calibration. */
static const float FIRST_WEIGHT_LIMIT = 1, PATTERN_WEIGHT_LIMIT = 0.75F, WEIGHT_LIMIT = 1.999F;
static const float ACTIVATION_LIMIT = 8, GATED_VALUE_LIMIT = 4, GATE_LIMIT = 2;

/* Features and patterns join at the second layer, so that the first stays a sum. */
typedef struct {
    int inputs;
    int features; /* dense inputs */
    IntList hidden;
    bool gated; /* the first layer's two halves are multiplied, unit by unit */
    int outputs;
    bool residual; /* a later layer as wide as the one before adds to that one's sums */
    int patterns;  /* rows in a table, of which ACTIVE_PATTERNS are added to the sums */
    int phases;    /* sets of later layers, of which each position uses one; 0 counts as 1 */
} Shape;

/* For each phase, one row of `width` weights for each input, and a last row of biases. */
typedef struct {
    int inputs, width;
    size_t offset; /* in the net's weights, or in anything laid out like them */
    int phases;
    float limit; /* every weight is within ± this */
} Layer;

typedef struct {
    Shape shape;
    int depth;       /* the layers from the first to the outputs */
    int layer_count; /* those, and then any table of patterns */
    Layer layers[MAX_LAYERS];
    size_t weight_count;
    float *weights;
} Net;

/* An input may be listed more than once. */
typedef struct {
    uint16_t rows[ACTIVE_INPUTS];
} ActiveInputs;

enum { VALUE_SCALE = 4096 };

/* What the second layer is told about a position. A net ignores the parts that it has no use for.
 */
typedef struct {
    int16_t values[MAX_FEATURES]; /* in 1/VALUE_SCALE */
    uint16_t patterns[ACTIVE_PATTERNS];
    uint8_t phase;
} Features;

static inline size_t phase_size(const Layer *layer)
{
    return (size_t)(layer->inputs + 1) * (size_t)layer->width;
}

static inline size_t layer_size(const Layer *layer)
{
    return phase_size(layer) * (size_t)layer->phases;
}

static inline size_t phase_offset(const Layer *layer, int phase)
{
    return layer->offset + (layer->phases > 1 ? phase_size(layer) * (size_t)phase : 0);
}

static inline int padded(int count)
{
    return (count + LANES - 1) / LANES * LANES;
}

/* How many values a hidden layer passes on. */
static inline int values_passed_on(const Shape *shape, int layer)
{
    return shape->hidden.items[layer] / (layer == 0 && shape->gated ? 2 : 1);
}

static inline bool is_residual(const Shape *shape, int layer)
{
    return shape->residual && layer >= 2 && layer < shape->hidden.count &&
           shape->hidden.items[layer] == shape->hidden.items[layer - 1];
}

/* Whether a row is only ever added to sums, and never multiplied by a value. */
static inline bool is_added_row(const Net *net, int layer, int row)
{
    return layer == 0 || layer == net->depth || row == net->layers[layer].inputs;
}

bool shape_equal(const Shape *a, const Shape *b);
bool net_equal(const Net *a, const Net *b);

/* The weights start at zero. A net that is all zero bytes, or failed, may still be freed. */
bool net_create(Net *net, const Shape *shape, Error *error);
bool net_lay_out(Net *net, const Shape *shape, Error *error); /* the caller supplies the weights */
bool net_clone(Net *net, const Net *source, Error *error);
void net_copy_weights(Net *net, const Net *source); /* of the same shape */
void net_free(Net *net);
void net_randomise(Net *net, Random *random);
