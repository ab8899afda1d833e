/* A feed-forward net whose first layer is a sum of rows, one for each active input. */
#pragma once

#include "base/fields.h"
#include "base/random.h"

enum {
    MAX_LAYERS = MAX_LIST + 1,
    MAX_WIDTH = 4096,
    MAX_FEATURES = 32,
    MAX_WEIGHTS = 8 << 20,
    ACTIVE_INPUTS = 30,
    LANES = 32, /* layer widths are multiples of the widest vector */
};

/* These bounds are what lets quantised.h run any net in 16 bits without calibration. */
static const float FIRST_WEIGHT_LIMIT = 1, WEIGHT_LIMIT = 1.999F;
static const float ACTIVATION_LIMIT = 8, GATED_VALUE_LIMIT = 4, GATE_LIMIT = 2;

typedef struct {
    int inputs;
    int features; /* dense inputs; they join at the second layer, so the first stays a sum */
    IntList hidden;
    bool gated; /* the first layer's two halves are multiplied, unit by unit */
    int outputs;
} Shape;

/* One row of `width` weights for each input, and a last row of biases. */
typedef struct {
    int inputs, width;
    size_t offset; /* in the net's weights, or in anything laid out like them */
} Layer;

typedef struct {
    Shape shape;
    int layer_count;
    Layer layers[MAX_LAYERS];
    size_t weight_count;
    float *weights;
} Net;

/* An input may be listed more than once. */
typedef struct {
    uint16_t rows[ACTIVE_INPUTS];
} ActiveInputs;

static inline size_t layer_size(const Layer *layer)
{
    return (size_t)(layer->inputs + 1) * (size_t)layer->width;
}

static inline float weight_limit(int layer)
{
    return layer == 0 ? FIRST_WEIGHT_LIMIT : WEIGHT_LIMIT;
}

/* How many values the first layer passes on. */
static inline int first_layer_values(const Shape *shape)
{
    return shape->hidden.items[0] / (shape->gated ? 2 : 1);
}

bool shape_equal(const Shape *a, const Shape *b);

/* The weights start at zero. A net that is all zero bytes, or failed, may still be freed. */
bool net_create(Net *net, const Shape *shape, Error *error);
bool net_clone(Net *net, const Net *source, Error *error);
void net_free(Net *net);
void net_randomise(Net *net, Random *random);

void net_pack(const Net *net, Buffer *out);
bool net_unpack(Net *net, Reader *reader, Error *error);
