#include "nn/batch.h"

#include "base/common.h"

#include <assert.h>

/* With fewer examples, copying a strip costs more than it saves. */
enum { FEWEST_FOR_STRIPS = 128 };

void multiply_sparsely(Batch *batch, int layer, int first, int end)
{
    Rows weights = weight_rows(batch->net, layer, batch->features[first].phase);
    for (int example = first; example < end; example++) {
        int count = batch->kernels->list_terms(values_of(batch, layer, example),
                                               values_stride(batch, layer), batch->terms);
        batch->kernels->add_terms(weights, batch->terms, count, sums_of(batch, layer, example));
    }
}

bool batch_create(Batch *batch, const Net *net, int capacity, Error *error)
{
    *batch = (Batch){.net = net, .kernels = kernels_fastest(), .multiply = multiply_sparsely};
    for (int i = 0; i < net->depth; i++) {
        if (!(batch->sums[i] =
                  allocate_aligned((size_t)capacity * sums_stride(batch, i), sizeof(float))))
            return out_of_memory(error);
        if (i == 0)
            continue;
        batch->values[i] =
            allocate_aligned((size_t)capacity * values_stride(batch, i), sizeof(float));
        if (!batch->values[i])
            return out_of_memory(error);
        for (int example = 0; example < capacity; example++)
            values_of(batch, i, example)[net->layers[i].inputs] = 1;
    }
    batch->active = allocate_aligned(capacity, sizeof *batch->active);
    batch->features = allocate_aligned(capacity, sizeof *batch->features);
    batch->terms = allocate_aligned(MAX_WIDTH + MAX_FEATURES + 1, sizeof *batch->terms);
    batch->strip = allocate_aligned((size_t)(net->layers[0].inputs + 1) * LANES, sizeof(float));
    return (batch->active && batch->features && batch->terms && batch->strip) ||
           out_of_memory(error);
}

void batch_free(Batch *batch)
{
    for (int i = 0; i < MAX_LAYERS; i++) {
        free_aligned(batch->values[i]);
        free_aligned(batch->sums[i]);
    }
    free_aligned(batch->active);
    free_aligned(batch->features);
    free_aligned(batch->terms);
    free_aligned(batch->strip);
    *batch = (Batch){0};
}

/* A counting sort. */
void place_by_phase(int *phases, int count)
{
    int starts[MAX_PHASES + 1] = {0};
    for (int i = 0; i < count; i++)
        starts[phases[i] + 1]++;
    for (int phase = 1; phase < MAX_PHASES; phase++)
        starts[phase] += starts[phase - 1];
    for (int i = 0; i < count; i++)
        phases[i] = starts[phases[i]]++;
}

void batch_set(Batch *batch, int example, const ActiveInputs *active, const Features *features)
{
    const Shape *shape = &batch->net->shape;
    batch->active[example] = *active;
    if (!features)
        return;
    assert(shape->phases <= 1 || features->phase < shape->phases);
    batch->features[example] = *features;
    float *values = values_of(batch, 1, example) + values_passed_on(shape, 0);
    for (int i = 0; i < shape->features; i++)
        values[i] = (float)features->values[i] / VALUE_SCALE;
}

static void activate(const Batch *batch, int layer, int example)
{
    const float *sums = sums_of(batch, layer, example);
    float *values = values_of(batch, layer + 1, example);
    int count = values_passed_on(&batch->net->shape, layer);
    if (layer == 0 && batch->net->shape.gated)
        for (int i = 0; i < count; i++)
            values[i] = clipped(sums[i], GATED_VALUE_LIMIT) * clipped(sums[count + i], GATE_LIMIT);
    else
        for (int i = 0; i < count; i++)
            values[i] = clipped(sums[i], ACTIVATION_LIMIT);
}

/* Sets `sums` to a layer's biases plus some of its rows. */
static void sum_rows(const Batch *batch, int layer, const uint16_t *rows, int count, float *sums)
{
    Rows weights = weight_rows(batch->net, layer, 0);
    memcpy(sums, float_row(weights, batch->net->layers[layer].inputs),
           weights.width * sizeof *sums);
    for (int i = 0; i < count; i++)
        batch->terms[i] = (Term){rows[i], 1};
    batch->kernels->add_terms(weights, batch->terms, count, sums);
}

void copy_strip(Rows from, int rows, float *to, int to_stride)
{
    for (int row = 0; row < rows; row++, to += to_stride) {
        if (from.width >= LANES) /* a copy of constant size is inlined */
            memcpy(to, float_row(from, row), LANES * sizeof(float));
        else
            memcpy(to, float_row(from, row), from.width * sizeof(float));
    }
}

/* A large batch goes through the layer a strip of units at a time, so the weights stay in cache. */
static void first_layer_forward(const Batch *batch)
{
    const Layer *layer = &batch->net->layers[0];
    if (batch->count < FEWEST_FOR_STRIPS) {
        for (int example = 0; example < batch->count; example++)
            sum_rows(batch, 0, batch->active[example].rows, ACTIVE_INPUTS,
                     sums_of(batch, 0, example));
        return;
    }
    for (int unit = 0; unit < layer->width; unit += LANES) {
        copy_strip((Rows){batch->net->weights + unit, layer->width - unit, layer->width},
                   layer->inputs + 1, batch->strip, LANES);
        for (int example = 0; example < batch->count; example++)
            batch->kernels->gather_rows(batch->strip, layer->inputs, &batch->active[example],
                                        sums_of(batch, 0, example) + unit);
    }
}

/* What a later layer's sums hold before its own weights are applied. */
static void start_sums(const Batch *batch, int layer, int example)
{
    const Net *net = batch->net;
    float *sums = sums_of(batch, layer, example);
    size_t size = net->layers[layer].width * sizeof *sums;
    if (layer == 1 && net->shape.patterns > 0)
        sum_rows(batch, net->depth, batch->features[example].patterns, ACTIVE_PATTERNS, sums);
    else if (is_residual(&net->shape, layer))
        memcpy(sums, sums_of(batch, layer - 1, example), size);
    else
        memset(sums, 0, size);
}

int end_of_phase(const Batch *batch, int layer, int first)
{
    int end = batch->net->layers[layer].phases > 1 ? first : batch->count;
    while (end < batch->count && batch->features[end].phase == batch->features[first].phase)
        end++;
    return end;
}

void batch_forward(Batch *batch, int count)
{
    batch->count = count;
    first_layer_forward(batch);
    for (int layer = 1; layer < batch->net->depth; layer++) {
        for (int example = 0; example < count; example++) {
            activate(batch, layer - 1, example);
            start_sums(batch, layer, example);
        }
        for (int first = 0, end = 0; first < count; first = end) {
            end = end_of_phase(batch, layer, first);
            batch->multiply(batch, layer, first, end);
        }
    }
}

float batch_density(const Batch *batch, int hidden_layer)
{
    int units = values_passed_on(&batch->net->shape, hidden_layer);
    int active = 0;
    for (int example = 0; example < batch->count; example++)
        for (int i = 0; i < units; i++)
            active += values_of(batch, hidden_layer + 1, example)[i] != 0;
    return (float)active / (float)MAX(1, units * batch->count);
}
