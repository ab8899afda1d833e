#include "nn/optimiser.h"

#include "base/common.h"
#include "nn/blas.h"

#include <math.h>

static const float MOMENTUM_KEEP = 0.9F, VARIANCE_KEEP = 0.99F, COVARIANCE_KEEP = 0.97F;
/* Some directions have no gradient but rounding noise, such as adding one number to every logit.
 * Adam would follow that at full speed; this share of the layer's typical gradient stops it. */
static const float DAMPING = 0.15F;
enum { COVARIANCE_EVERY = 8, BASIS_EVERY = 128 };
enum { LARGEST_ROTATED_AXIS = 600 }; /* past this, rotating costs more than it gains */

static size_t square(int size)
{
    return (size_t)size * (size_t)size;
}

static int rotated_size(int size, Method method)
{
    return method == METHOD_SOAP && size <= LARGEST_ROTATED_AXIS ? size : 0;
}

static Axis axis_at(float *memory, int size)
{
    Axis axis = {size, memory, memory + square(size)};
    for (int i = 0; i < size; i++)
        memory[square(size) + (size_t)i * size + i] = 1; /* the basis starts as the identity */
    return axis;
}

bool optimiser_create(Optimiser *optimiser, Net *net, Method method, Error *error)
{
    *optimiser = (Optimiser){.net = net};
    for (int i = 0; i < net->layer_count; i++) {
        LayerState *state = &optimiser->layers[i];
        size_t size = layer_size(&net->layers[i]);
        int inputs = rotated_size(net->layers[i].inputs + 1, method);
        int units = rotated_size(net->layers[i].width, method);
        state->state_size = 2 * (size + square(inputs) + square(units));
        state->momentum = allocate(state->state_size, sizeof(float));
        state->scratch = allocate(size + 2 * square(MAX(inputs, units)), sizeof(float));
        if (!state->momentum || !state->scratch)
            return out_of_memory(error);
        state->variance = state->momentum + size;
        state->inputs = axis_at(state->variance + size, inputs);
        state->units = axis_at(state->inputs.basis + square(inputs), units);
    }
    return true;
}

void optimiser_free(Optimiser *optimiser)
{
    for (int i = 0; i < MAX_LAYERS; i++) {
        free(optimiser->layers[i].momentum);
        free(optimiser->layers[i].scratch);
    }
    *optimiser = (Optimiser){0};
}

/* Applies `turn` along one axis of a layer-shaped matrix. */
static void turn_along(LayerState *state, const Axis *axis, View turn, View matrix)
{
    View result = view(state->scratch, matrix.rows, matrix.columns);
    if (axis == &state->inputs)
        blas_multiply(turn, matrix, 0, result);
    else
        blas_multiply(matrix, transposed(turn), 0, result);
    memcpy(matrix.data, result.data, (size_t)matrix.rows * matrix.columns * sizeof(float));
}

static void rotate(LayerState *state, View matrix, bool back)
{
    const Axis *axes[] = {&state->inputs, &state->units};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        View basis = view(axes[i]->basis, axes[i]->size, axes[i]->size);
        if (axes[i]->size > 0)
            turn_along(state, axes[i], back ? transposed(basis) : basis, matrix);
    }
}

/* Finds the axis's new basis, and carries Adam's averages over to it. */
static void renew_basis(LayerState *state, const Axis *axis, const Layer *layer)
{
    int size = axis->size;
    View basis = view(state->scratch + layer_size(layer), size, size);
    View turn = view(basis.data + square(size), size, size);
    memcpy(basis.data, axis->covariance, square(size) * sizeof(float));
    if (!blas_eigenvectors(basis))
        return; /* the old basis is still a basis */

    blas_multiply(basis, transposed(view(axis->basis, size, size)), 0, turn);
    memcpy(axis->basis, basis.data, square(size) * sizeof(float));
    turn_along(state, axis, turn, view(state->momentum, layer->inputs + 1, layer->width));
    for (size_t i = 0; i < square(size); i++)
        turn.data[i] *= turn.data[i];
    turn_along(state, axis, turn, view(state->variance, layer->inputs + 1, layer->width));
}

/* `gradient` has one row for each place on the axis. */
static void follow_gradient(LayerState *state, const Axis *axis, const Layer *layer, View gradient)
{
    if (axis->size == 0)
        return;
    int64_t step = state->steps;
    if (step <= BASIS_EVERY || step % COVARIANCE_EVERY == 0)
        blas_multiply(gradient, transposed(gradient), COVARIANCE_KEEP,
                      view(axis->covariance, axis->size, axis->size));
    bool is_power_of_two = (step & (step - 1)) == 0; /* early on, the basis moves quickly */
    if (step % BASIS_EVERY == 0 || (is_power_of_two && step >= 16))
        renew_basis(state, axis, layer);
}

/* Replaces the gradient with Adam's step, for a rate of 1. */
static void adam(LayerState *state, float *restrict gradient, size_t size)
{
    float momentum_scale = 1 / (1 - powf(MOMENTUM_KEEP, (float)state->steps));
    float variance_scale = 1 / (1 - powf(VARIANCE_KEEP, (float)state->steps));
    float *restrict momentum = state->momentum;
    float *restrict variance = state->variance;
    float total = 0;
    for (size_t i = 0; i < size; i++) {
        momentum[i] += (1 - MOMENTUM_KEEP) * (gradient[i] - momentum[i]);
        variance[i] += (1 - VARIANCE_KEEP) * (gradient[i] * gradient[i] - variance[i]);
        gradient[i] = sqrtf(variance[i] * variance_scale);
    }
    for (size_t i = 0; i < size; i++)
        total += gradient[i];
    float damping = DAMPING * total / (float)size + 1e-12F;
    for (size_t i = 0; i < size; i++)
        gradient[i] = momentum[i] * momentum_scale / (gradient[i] + damping);
}

void optimiser_step(Optimiser *optimiser, int layer, float *gradient, float rate, float decay)
{
    const Layer *shape = &optimiser->net->layers[layer];
    LayerState *state = &optimiser->layers[layer];
    View step = view(gradient + shape->offset, shape->inputs + 1, shape->width);
    size_t size = layer_size(shape);

    state->steps++;
    follow_gradient(state, &state->inputs, shape, step);
    follow_gradient(state, &state->units, shape, transposed(step));
    rotate(state, step, false);
    adam(state, step.data, size);
    rotate(state, step, true);

    float *weights = optimiser->net->weights + shape->offset;
    float limit = weight_limit(layer);
    for (size_t i = 0; i < size; i++) {
        float weight = weights[i] - rate * (step.data[i] + decay * weights[i]);
        weights[i] = CLAMP(weight, -limit, limit);
    }
}

void optimiser_pack(const Optimiser *optimiser, Buffer *out)
{
    for (int i = 0; i < optimiser->net->layer_count; i++) {
        const LayerState *state = &optimiser->layers[i];
        buffer_write(out, &state->steps, sizeof state->steps);
        buffer_write(out, state->momentum, state->state_size * sizeof(float));
    }
}

bool optimiser_unpack(Optimiser *optimiser, Reader *reader, Error *error)
{
    for (int i = 0; i < optimiser->net->layer_count; i++) {
        LayerState *state = &optimiser->layers[i];
        if (!reader_read(reader, &state->steps, sizeof state->steps, error) ||
            !reader_read(reader, state->momentum, state->state_size * sizeof(float), error))
            return false;
        if (state->steps < 0 || state->steps > INT64_MAX / 2)
            return bad_input(error, "the optimiser's count of steps is impossible");
    }
    return true;
}
