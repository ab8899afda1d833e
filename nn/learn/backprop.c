#include "nn/learn/backprop.h"

#include "base/common.h"
#include "nn/learn/blas.h"

/* In 16 bits, sums saturate at ±16. So the loss has EXCESS_WEIGHT × excess² / 2 for each later sum
 * that passes ±LARGEST_SUM. */
static const float LARGEST_SUM = 10, EXCESS_WEIGHT = 1e-4F;
enum { WIDEST_DENSE_LAYER = 96 }; /* up to here, finding zeros costs more than multiplying them */

static bool is_narrow(const Batch *batch, int layer)
{
    return batch->net->layers[layer].width <= WIDEST_DENSE_LAYER;
}

static void multiply_by_width(Batch *batch, int layer, int first, int end)
{
    (is_narrow(batch, layer) ? BLAS->multiply : multiply_sparsely)(batch, layer, first, end);
}

bool backprop_create(Backprop *backprop, const Net *net, int capacity, bool uses_blas, Error *error)
{
    int rows = 0;
    for (int i = 1; i < net->depth; i++)
        rows = MAX(rows, net->layers[i].inputs + 1);
    /* A stride that is a power of two would put every list in the same few cache lines. */
    *backprop = (Backprop){.uses_blas = uses_blas,
                           .uses_stride = capacity + CACHE_LINE / (int)sizeof(Term)};
    backprop->uses = allocate((size_t)rows * backprop->uses_stride, sizeof(Term));
    backprop->use_counts = allocate(rows, sizeof(int));
    if (!backprop->uses || !backprop->use_counts)
        return out_of_memory(error);
    bool ok = batch_create(&backprop->batch, net, capacity, error);
    if (uses_blas)
        backprop->batch.multiply = multiply_by_width;
    return ok;
}

void backprop_free(Backprop *backprop)
{
    batch_free(&backprop->batch);
    free(backprop->uses);
    free(backprop->use_counts);
    *backprop = (Backprop){0};
}

static Term *uses_of(const Backprop *backprop, uint32_t input)
{
    return backprop->uses + (size_t)input * backprop->uses_stride;
}

/* Transposes the layer's sparse values: it lists each input's examples, with its values. */
static void list_uses(Backprop *backprop, int layer, int first, int end)
{
    const Batch *batch = &backprop->batch;
    memset(backprop->use_counts, 0, (batch->net->layers[layer].inputs + 1) * sizeof(int));
    for (int example = first; example < end; example++) {
        int count = batch->kernels->list_terms(values_of(batch, layer, example),
                                               values_stride(batch, layer), batch->terms);
        for (const Term *term = batch->terms; term < batch->terms + count; term++)
            uses_of(backprop, term->row)[backprop->use_counts[term->row]++] =
                (Term){example, term->value};
    }
}

/* A layer's deltas are the loss's derivatives by its sums, and are written over those sums. */
static Rows deltas_of(const Batch *batch, int layer)
{
    return (Rows){batch->sums[layer], batch->net->layers[layer].width, sums_stride(batch, layer)};
}

/* For each input i of the layer, over the examples e in which it is not zero:
 *
 *     gradient[i]  += Σ values[e][i] × deltas[e]
 *     values[e][i]  = deltas[e] · weights[i], which is the loss's derivative by that value
 *
 * Going input by input visits each row of weights once. */
static void sparsely_backwards(Backprop *backprop, int layer, int first, int end, float *gradient)
{
    const Batch *batch = &backprop->batch;
    const Net *net = batch->net;
    Rows deltas = deltas_of(batch, layer);
    size_t row = phase_offset(&net->layers[layer], batch->features[first].phase);
    list_uses(backprop, layer, first, end);
    for (int input = 0; input <= net->layers[layer].inputs; input++, row += deltas.width) {
        Term *uses = uses_of(backprop, input);
        int count = backprop->use_counts[input];
        if (count == 0)
            continue;
        batch->kernels->add_terms(deltas, uses, count, gradient + row);
        if (input >= values_passed_on(&net->shape, layer - 1))
            continue;
        batch->kernels->dot_terms(deltas, uses, count, net->weights + row);
        float *values = batch->values[layer] + input;
        size_t stride = values_stride(batch, layer);
        for (int i = 0; i < count; i++)
            values[uses[i].row * stride] = uses[i].value;
    }
}

/* The same by BLAS: gradient += valuesᵀ × deltas, and then values = deltas × weightsᵀ. */
static void densely_backwards(const Batch *batch, int layer, int first, int end, float *gradient)
{
    const Net *net = batch->net;
    size_t offset = phase_offset(&net->layers[layer], batch->features[first].phase);
    View values = values_view(batch, layer, first, end);
    View deltas = sums_view(batch, layer, first, end);
    blas_multiply(transposed(values), deltas, 1,
                  view(gradient + offset, values.columns, deltas.columns));
    values.columns = values_passed_on(&net->shape, layer - 1);
    blas_multiply(deltas, transposed(view(net->weights + offset, values.columns, deltas.columns)),
                  0, values);
}

/* Each active pattern's row of the gradient, and the biases', gets the second layer's deltas. */
static void patterns_backwards(const Batch *batch, int example, float *gradient)
{
    const Layer *table = &batch->net->layers[batch->net->depth];
    for (int i = 0; i <= ACTIVE_PATTERNS; i++) {
        size_t row = i < ACTIVE_PATTERNS ? batch->features[example].patterns[i] : table->inputs;
        batch->kernels->add_terms(deltas_of(batch, 1), &(Term){example, 1}, 1,
                                  gradient + table->offset + row * table->width);
    }
}

/* The derivative of clipped(), times `delta`. */
static inline float through_clip(float delta, float sum, float limit)
{
    return sum > 0 && sum < limit ? delta : 0;
}

/* The product rule, for clipped(value) × clipped(gate). */
static void gates_backwards(const float *deltas, int count, float sparsity, float *restrict sums,
                            float *restrict gates)
{
    for (int i = 0; i < count; i++) {
        float value = sums[i];
        float gate = gates[i];
        float delta = deltas[i] + sparsity;
        sums[i] = through_clip(delta * clipped(gate, GATE_LIMIT), value, GATED_VALUE_LIMIT);
        gates[i] = through_clip(delta * clipped(value, GATED_VALUE_LIMIT), gate, GATE_LIMIT);
    }
}

/* Replaces a hidden layer's sums with the loss's derivatives by them. */
static void activate_backwards(const Batch *batch, int layer, int example, float sparsity)
{
    const Shape *shape = &batch->net->shape;
    int count = values_passed_on(shape, layer);
    const float *deltas = values_of(batch, layer + 1, example);
    float *sums = sums_of(batch, layer, example);
    if (layer == 0 && shape->gated) {
        gates_backwards(deltas, count, sparsity, sums, sums + count);
        return;
    }
    float excess_weight = layer > 0 ? EXCESS_WEIGHT : 0;
    for (int i = 0; i < count; i++)
        sums[i] = through_clip(deltas[i] + sparsity, sums[i], ACTIVATION_LIMIT) +
                  excess_weight * (sums[i] - CLAMP(sums[i], -LARGEST_SUM, LARGEST_SUM));
    if (is_residual(shape, layer + 1))
        batch->kernels->add_terms(deltas_of(batch, layer + 1), &(Term){example, 1}, 1, sums);
}

/* gradient[input] += deltas[example], for each active input and the biases, a strip at a time. */
static void first_layer_backwards(const Batch *batch, float *gradient)
{
    const Layer *layer = &batch->net->layers[0];
    for (int unit = 0; unit < layer->width; unit += LANES) {
        int width = layer->width - unit;
        copy_strip((Rows){gradient + unit, width, layer->width}, layer->inputs + 1, batch->strip,
                   LANES);
        for (int example = 0; example < batch->count; example++)
            batch->kernels->scatter_rows(batch->strip, layer->inputs, &batch->active[example],
                                         sums_of(batch, 0, example) + unit);
        copy_strip((Rows){batch->strip, width, LANES}, layer->inputs + 1, gradient + unit,
                   layer->width);
    }
}

void backprop_run(Backprop *backprop, float sparsity, float *gradient)
{
    const Batch *batch = &backprop->batch;
    for (int layer = batch->net->depth - 1; layer > 0; layer--) {
        for (int first = 0, end = 0; first < batch->count; first = end) {
            end = end_of_phase(batch, layer, first);
            if (backprop->uses_blas && is_narrow(batch, layer))
                densely_backwards(batch, layer, first, end, gradient);
            else
                sparsely_backwards(backprop, layer, first, end, gradient);
        }
        for (int example = 0; example < batch->count; example++)
            activate_backwards(batch, layer - 1, example, sparsity);
    }
    for (int example = 0; batch->net->shape.patterns > 0 && example < batch->count; example++)
        patterns_backwards(batch, example, gradient);
    first_layer_backwards(batch, gradient);
}
