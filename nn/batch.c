#include "nn/batch.h"

#include "base/common.h"
#include "nn/blas.h"
#include "nn/quantised.h"

enum { STRIP = LANES };
enum { EXAMPLES_WORTH_A_STRIP = 128 };

static float *sums_of(const Batch *batch, int layer, int example)
{
    return batch->sums[layer] + (size_t)example * batch->net->layers[layer].width;
}

static float *values_of(const Batch *batch, int layer, int example)
{
    return batch->values[layer] + (size_t)example * (batch->net->layers[layer].inputs + 1);
}

static int values_passed_on(const Net *net, int layer)
{
    return layer == 0 ? first_layer_values(&net->shape) : net->layers[layer].width;
}

bool batch_create(Batch *batch, const Net *net, int capacity, Error *error)
{
    blas_stay_in_caller();
    *batch = (Batch){.net = net, .kernels = kernels_fastest()};
    int widest = 0;
    for (int i = 0; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        widest = MAX(widest, layer->width);
        if (!(batch->sums[i] = allocate((size_t)capacity * layer->width, sizeof(float))))
            return out_of_memory(error);
        if (i == 0)
            continue;
        if (!(batch->values[i] = allocate((size_t)capacity * (layer->inputs + 1), sizeof(float))))
            return out_of_memory(error);
        for (int example = 0; example < capacity; example++)
            values_of(batch, i, example)[layer->inputs] = 1;
    }
    batch->active = allocate(capacity, sizeof *batch->active);
    batch->deltas = allocate((size_t)capacity * widest, sizeof(float));
    batch->strip = allocate((size_t)(net->layers[0].inputs + 1) * STRIP, sizeof(float));
    return (batch->active && batch->deltas && batch->strip) || out_of_memory(error);
}

void batch_free(Batch *batch)
{
    for (int i = 0; i < MAX_LAYERS; i++) {
        free(batch->values[i]);
        free(batch->sums[i]);
    }
    free(batch->active);
    free(batch->deltas);
    free(batch->strip);
    *batch = (Batch){0};
}

void batch_set(Batch *batch, int example, const ActiveInputs *active, const int16_t *features)
{
    const Shape *shape = &batch->net->shape;
    float *values = values_of(batch, 1, example) + first_layer_values(shape);
    for (int i = 0; i < shape->features; i++)
        values[i] = (float)features[i] / VALUE_SCALE;
    batch->active[example] = *active;
}

static inline float clipped(float sum, float limit)
{
    float positive = sum > 0 ? sum : 0;
    return positive < limit ? positive : limit;
}

/* The derivative of clipped(), times `delta`. */
static inline float through_clip(float delta, float sum, float limit)
{
    return sum > 0 && sum < limit ? delta : 0;
}

static void activate(const Batch *batch, int layer, int example)
{
    const float *sums = sums_of(batch, layer, example);
    float *values = values_of(batch, layer + 1, example);
    int count = values_passed_on(batch->net, layer);
    if (layer == 0 && batch->net->shape.gated)
        for (int i = 0; i < count; i++)
            values[i] = clipped(sums[i], GATED_VALUE_LIMIT) * clipped(sums[count + i], GATE_LIMIT);
    else
        for (int i = 0; i < count; i++)
            values[i] = clipped(sums[i], ACTIVATION_LIMIT);
}

static void activate_backwards(const Batch *batch, int layer, int example, float sparsity)
{
    int count = values_passed_on(batch->net, layer);
    const float *deltas = batch->deltas + (size_t)example * count;
    float *sums = sums_of(batch, layer, example);
    if (layer == 0 && batch->net->shape.gated) {
        float *gates = sums + count;
        for (int i = 0; i < count; i++) {
            float value = sums[i];
            float gate = gates[i];
            float delta = deltas[i] + sparsity;
            sums[i] = through_clip(delta * clipped(gate, GATE_LIMIT), value, GATED_VALUE_LIMIT);
            gates[i] = through_clip(delta * clipped(value, GATED_VALUE_LIMIT), gate, GATE_LIMIT);
        }
    } else {
        for (int i = 0; i < count; i++)
            sums[i] = through_clip(deltas[i] + sparsity, sums[i], ACTIVATION_LIMIT);
    }
}

static View values_view(const Batch *batch, int layer)
{
    return view(batch->values[layer], batch->count, batch->net->layers[layer].inputs + 1);
}

static View sums_view(const Batch *batch, int layer)
{
    return view(batch->sums[layer], batch->count, batch->net->layers[layer].width);
}

static void copy_strip(const float *from, int from_width, float *to, int to_width, int rows)
{
    for (size_t row = 0; row < (size_t)rows; row++)
        memcpy(to + row * to_width, from + row * from_width, STRIP * sizeof(float));
}

static void gather(const Batch *batch, const float *weights, const Layer *layer, int first_unit)
{
    for (int example = 0; example < batch->count; example++)
        batch->kernels->gather_rows(weights, layer, &batch->active[example],
                                    sums_of(batch, 0, example) + first_unit);
}

static void first_layer_forward(const Batch *batch)
{
    const Layer *layer = &batch->net->layers[0];
    const float *weights = batch->net->weights;
    if (batch->count < EXAMPLES_WORTH_A_STRIP) {
        gather(batch, weights, layer, 0);
        return;
    }
    for (int unit = 0; unit < layer->width; unit += STRIP) {
        copy_strip(weights + unit, layer->width, batch->strip, STRIP, layer->inputs + 1);
        gather(batch, batch->strip, &(Layer){layer->inputs, STRIP}, unit);
    }
}

static void first_layer_backward(const Batch *batch, float *gradient)
{
    const Layer *layer = &batch->net->layers[0];
    for (int unit = 0; unit < layer->width; unit += STRIP) {
        copy_strip(gradient + unit, layer->width, batch->strip, STRIP, layer->inputs + 1);
        for (int example = 0; example < batch->count; example++)
            batch->kernels->scatter_rows(batch->strip, &(Layer){layer->inputs, STRIP},
                                         &batch->active[example],
                                         sums_of(batch, 0, example) + unit);
        copy_strip(batch->strip, STRIP, gradient + unit, layer->width, layer->inputs + 1);
    }
}

void batch_forward(Batch *batch, int count)
{
    const Net *net = batch->net;
    batch->count = count;
    first_layer_forward(batch);
    for (int i = 1; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        for (int example = 0; example < count; example++)
            activate(batch, i - 1, example);
        View weights = view(net->weights + layer->offset, layer->inputs + 1, layer->width);
        blas_multiply(values_view(batch, i), weights, 0, sums_view(batch, i));
    }
}

float *batch_outputs(const Batch *batch, int example)
{
    return sums_of(batch, batch->net->layer_count - 1, example);
}

void batch_backward(Batch *batch, float sparsity, float *gradient)
{
    const Net *net = batch->net;
    for (int i = net->layer_count - 1; i > 0; i--) {
        const Layer *layer = &net->layers[i];
        blas_multiply(transposed(values_view(batch, i)), sums_view(batch, i), 1,
                      view(gradient + layer->offset, layer->inputs + 1, layer->width));

        int units = values_passed_on(net, i - 1);
        View weights = view(net->weights + layer->offset, units, layer->width);
        blas_multiply(sums_view(batch, i), transposed(weights), 0,
                      view(batch->deltas, batch->count, units));
        for (int example = 0; example < batch->count; example++)
            activate_backwards(batch, i - 1, example, sparsity);
    }
    first_layer_backward(batch, gradient);
}

float batch_density(const Batch *batch, int hidden_layer)
{
    int units = values_passed_on(batch->net, hidden_layer);
    int active = 0;
    for (int example = 0; example < batch->count; example++)
        for (int i = 0; i < units; i++)
            active += values_of(batch, hidden_layer + 1, example)[i] != 0;
    return (float)active / (float)MAX(1, units * batch->count);
}
