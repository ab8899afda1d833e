#include "nn/quantised.h"

#include "base/common.h"

#include <math.h>

/* A product drops 15 bits, and must take a value to a sum. */
enum { WEIGHT_SCALE = (1 << 15) * SUM_SCALE / VALUE_SCALE };
enum { FIRST_SUM_TO_VALUE = 2, SUM_TO_VALUE = 1 }; /* as shifts */

static int padded(int count)
{
    return (count + LANES - 1) / LANES * LANES;
}

bool quantised_create(Quantised *quantised, const Net *net, Error *error)
{
    *quantised = (Quantised){.shape = net->shape, .layer_count = net->layer_count};
    for (int i = 0; i < net->layer_count; i++) {
        Matrix *matrix = &quantised->layers[i];
        matrix->inputs = padded(net->layers[i].inputs);
        matrix->width = padded(net->layers[i].width);
        matrix->weights = allocate((size_t)(matrix->inputs + 1) * matrix->width, sizeof(int16_t));
        if (!matrix->weights)
            return out_of_memory(error);
    }
    quantised_update(quantised, net);
    return true;
}

static void round_row(const float *weights, int count, float scale, int16_t *rounded)
{
    for (int i = 0; i < count; i++)
        rounded[i] = (int16_t)(weights[i] * scale + copysignf(0.5F, weights[i]));
}

void quantised_update(Quantised *quantised, const Net *net)
{
    for (int i = 0; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        Matrix *matrix = &quantised->layers[i];
        for (int row = 0; row <= layer->inputs; row++) {
            bool is_bias = row == layer->inputs;
            float scale = i == 0 ? FIRST_SUM_SCALE : is_bias ? SUM_SCALE : WEIGHT_SCALE;
            round_row(net->weights + layer->offset + (size_t)row * layer->width, layer->width,
                      scale,
                      matrix->weights + (size_t)(is_bias ? matrix->inputs : row) * matrix->width);
        }
    }
}

void quantised_free(Quantised *quantised)
{
    for (int i = 0; i < quantised->layer_count; i++)
        free(quantised->layers[i].weights);
    *quantised = (Quantised){0};
}

void quantised_finish(const Quantised *net, const Kernels *kernels, const int16_t *first_sums,
                      const int16_t features[MAX_FEATURES], int16_t outputs[LANES])
{
    _Alignas(CACHE_LINE) int16_t values[MAX_WIDTH + MAX_FEATURES];
    _Alignas(CACHE_LINE) int16_t sums[MAX_WIDTH];

    int count = first_layer_values(&net->shape);
    if (net->shape.gated)
        kernels->activate_gated(first_sums, count, values);
    else
        kernels->activate(first_sums, count, FIRST_SUM_TO_VALUE, values);
    memcpy(values + count, features, MAX_FEATURES * sizeof *features);

    int last = net->layer_count - 1;
    for (int i = 1; i < last; i++) {
        kernels->multiply(&net->layers[i], values, sums);
        kernels->activate(sums, net->layers[i].width, SUM_TO_VALUE, values);
    }
    kernels->multiply(&net->layers[last], values, outputs);
}
