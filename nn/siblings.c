#include "nn/siblings.h"

#include "base/common.h"

#include <assert.h>

enum { FIRST_SUM_TO_VALUE = 2, SUM_TO_VALUE = 1 }; /* as shifts */

bool siblings_create(Siblings *siblings, const Quantised *net, const Kernels *kernels, Error *error)
{
    size_t values = padded_values(&net->shape) + MAX_FEATURES;
    size_t sums = 0;
    for (int i = 1; i < net->depth; i++)
        sums = MAX(sums, (size_t)net->layers[i].width);
    values = MAX(values, sums);

    siblings->net = net;
    siblings->kernels = kernels;
    if (!(siblings->memory = allocate_aligned(MAX_SIBLINGS * (values + sums), sizeof(int16_t))))
        return out_of_memory(error);
    for (int i = 0; i < MAX_SIBLINGS; i++)
        siblings->activations[i] =
            (Activations){.values = siblings->memory + i * values,
                          .sums = siblings->memory + MAX_SIBLINGS * values + i * sums};
    return true;
}

void siblings_free(Siblings *siblings)
{
    free_aligned(siblings->memory);
}

/* The second layer's values are the first layer's, and then the features. */
static void run_first_layer(const Siblings *siblings, const int16_t *parent, int sibling,
                            int16_t *values)
{
    const Quantised *net = siblings->net;
    const Kernels *kernels = siblings->kernels;
    const Change *change = &siblings->changes[sibling];
    const Features *features = &siblings->features[sibling];
    int count = padded_values(&net->shape);
    if (net->shape.gated) {
        kernels->change_and_gate(&net->layers[0], parent, change, values);
    } else {
        kernels->change_rows(&net->layers[0], parent, change, values);
        kernels->activate(values, count, FIRST_SUM_TO_VALUE, values);
    }
    memcpy(values + count, features->values, sizeof features->values);
}

/* Sets a later layer's values, and what its sums hold before its own weights are applied. */
static void start_layer(const Siblings *siblings, int layer, int sibling, Activations at)
{
    const Quantised *net = siblings->net;
    const Kernels *kernels = siblings->kernels;
    if (layer > 1)
        kernels->activate(at.sums, net->layers[layer].inputs, SUM_TO_VALUE, at.values);
    if (layer == 1 && net->shape.patterns > 0)
        kernels->sum_rows(&net->layers[net->depth], siblings->features[sibling].patterns,
                          ACTIVE_PATTERNS, at.sums);
    else if (!is_residual(&net->shape, layer))
        memset(at.sums, 0, net->layers[layer].width * sizeof *at.sums);
}

/* A layer at a time, so that its weights are fetched once for them all. */
static void run_phase(Siblings *siblings, const int16_t *parent, int phase, const uint8_t *members,
                      int count)
{
    const Quantised *net = siblings->net;
    const Activations *activations = siblings->activations;
    for (int i = 0; i < count; i++)
        run_first_layer(siblings, parent, members[i], activations[i].values);
    for (int layer = 1; layer < net->depth; layer++) {
        Matrix matrix = matrix_in_phase(net, layer, phase);
        for (int i = 0; i < count; i++)
            start_layer(siblings, layer, members[i], activations[i]);
        siblings->kernels->multiply(&matrix, activations, count);
    }
    int outputs = padded(net->shape.outputs);
    for (int i = 0; i < count; i++)
        for (int output = 0; output < outputs; output++)
            siblings->outputs[members[i]][output] = (float)activations[i].sums[output] / SUM_SCALE;
}

void siblings_forward(Siblings *siblings, const int16_t *parent, int count)
{
    assert(count <= MAX_SIBLINGS);
    uint8_t members[MAX_PHASES][MAX_SIBLINGS];
    int sizes[MAX_PHASES] = {0};
    int phases = MAX(siblings->net->shape.phases, 1);
    for (int i = 0; i < count; i++) {
        int phase = phases > 1 ? siblings->features[i].phase : 0;
        members[phase][sizes[phase]++] = (uint8_t)i;
    }
    for (int phase = 0; phase < phases; phase++)
        if (sizes[phase] > 0)
            run_phase(siblings, parent, phase, members[phase], sizes[phase]);
}
