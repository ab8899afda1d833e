#include "nn/quantised.h"

#include "base/common.h"

#include <math.h>

/* The kernels work out value × weight >> 15, which must come out in a sum's scale. */
enum { WEIGHT_SCALE = (1 << 15) * SUM_SCALE / VALUE_SCALE };

void quantised_lay_out(Quantised *quantised, const Net *net, void *block)
{
    const Shape *shape = &net->shape;
    *quantised = (Quantised){.shape = *shape, .depth = net->depth, .block = block};
    for (int i = 0; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        Matrix *matrix = &quantised->layers[i];
        matrix->inputs =
            i == 1 ? padded_values(shape) + padded(shape->features) : padded(layer->inputs);
        matrix->width = i == 0 && shape->gated ? 2 * padded_values(shape) : padded(layer->width);
        size_t size = (size_t)(matrix->inputs + 1) * matrix->width;
        quantised->phase_sizes[i] = layer->phases > 1 ? size : 0;
        matrix->weights = block ? (int16_t *)((char *)block + quantised->size) : NULL;
        quantised->size += size * layer->phases * sizeof(int16_t);
    }
}

bool quantised_create(Quantised *quantised, const Net *net, Error *error)
{
    quantised_lay_out(quantised, net, NULL);
    void *block = allocate_aligned(quantised->size, 1);
    if (!block)
        return out_of_memory(error);
    quantised_lay_out(quantised, net, block);
    quantised_update(quantised, net);
    return true;
}

static void round_row(const float *weights, int count, float scale, int16_t *rounded)
{
    for (int i = 0; i < count; i++)
        rounded[i] = (int16_t)(weights[i] * scale + copysignf(0.5F, weights[i]));
}

/* Rows that are only added to sums are rounded to the sums' scale, and the rest to WEIGHT_SCALE. */
static void round_phase(const Net *net, int index, int phase, Matrix matrix)
{
    const Layer *layer = &net->layers[index];
    int values = index == 1 ? values_passed_on(&net->shape, 0) : layer->inputs;
    int halves = index == 0 && net->shape.gated ? 2 : 1;
    const float *weights = net->weights + phase_offset(layer, phase);
    for (int row = 0; row <= layer->inputs; row++) {
        bool is_bias = row == layer->inputs;
        float scale = index == 0                      ? FIRST_SUM_SCALE
                      : is_added_row(net, index, row) ? SUM_SCALE
                                                      : WEIGHT_SCALE;
        int place = is_bias ? matrix.inputs : row < values ? row : row - values + padded(values);
        int16_t *rounded = matrix.weights + (size_t)place * matrix.width;
        for (int half = 0; half < halves; half++, weights += layer->width / halves)
            round_row(weights, layer->width / halves, scale, rounded + half * matrix.width / 2);
    }
}

void quantised_update(Quantised *quantised, const Net *net)
{
    for (int i = 0; i < net->layer_count; i++)
        for (int phase = 0; phase < net->layers[i].phases; phase++)
            round_phase(net, i, phase, matrix_in_phase(quantised, i, phase));
}

void quantised_free(Quantised *quantised)
{
    free_aligned(quantised->block);
    *quantised = (Quantised){0};
}
