#include "nn/learn/optimiser.h"

#include "base/common.h"
#include "nn/learn/blas.h"
#include "nn/learn/kernel.h"

#include <math.h>

static const float MOMENTUM_KEEP = 0.9F, VARIANCE_KEEP = 0.99F, COVARIANCE_KEEP = 0.97F;
/* Some directions have no gradient but rounding noise, such as adding one number to every logit.
 * Adam would follow that at full speed; this share of the layer's typical gradient stops it. */
static const float DAMPING = 0.15F;
static const float PHASE_SHARE = 0.5F; /* of a phase's own step, beside the shared one */
enum { COVARIANCE_EVERY = 8, BASIS_EVERY = 128, STAGGER = 3 };
/* Past these, rotating costs more than it gains. Nets with phases learn from larger batches. */
enum { LARGEST_ROTATED_AXIS = 600, LARGEST_ROTATED_AXIS_OF_PHASES = 1100 };

static size_t square(int size)
{
    return (size_t)size * (size_t)size;
}

static int rotated_size(const Layer *layer, int size, Method method)
{
    int largest = layer->phases > 1 ? LARGEST_ROTATED_AXIS_OF_PHASES : LARGEST_ROTATED_AXIS;
    return method == METHOD_SOAP && size <= largest ? size : 0;
}

typedef struct {
    float *data;
    int size;
} Square;

KERNEL(set_diagonal, Square)
{
    the->data[(size_t)item * the->size + item] = 1;
}

KERNEL(square_each, Square)
{
    the->data[item] *= the->data[item];
}

/* The basis starts as the identity. */
static Axis axis_at(const Device *device, float *memory, int size)
{
    Axis axis = {size, memory, memory + square(size)};
    set_diagonal(device, size, (Square){memory + square(size), size});
    return axis;
}

static bool state_create(MatrixState *state, const Device *device, const Layer *layer, int inputs,
                         int units, int number, Error *error)
{
    size_t size = phase_size(layer);
    *state = (MatrixState){device, .head_start = number * STAGGER};
    state->state_size = 2 * (size + square(inputs) + square(units));
    state->momentum = device->allocate(state->state_size * sizeof(float));
    state->scratch = device->allocate((size + 2 * square(MAX(inputs, units))) * sizeof(float));
    if (!state->momentum || !state->scratch)
        return out_of_memory(error);
    state->variance = state->momentum + size;
    state->inputs = axis_at(device, state->variance + size, inputs);
    state->units = axis_at(device, state->inputs.basis + square(inputs), units);
    return true;
}

static int own_phases(const Layer *layer)
{
    return layer->phases > 1 ? layer->phases : 0;
}

bool optimiser_create(Optimiser *optimiser, Net *net, Method method, const Device *device,
                      Error *error)
{
    blas_stay_in_caller();
    *optimiser = (Optimiser){device, net};
    int states = 0;
    for (int i = 0; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        LayerState *state = &optimiser->layers[i];
        int inputs = i == net->depth ? 0 : rotated_size(layer, layer->inputs + 1, method);
        int units = rotated_size(layer, layer->width, method);
        if (!(state->shared_step = device->allocate(phase_size(layer) * sizeof(float))))
            return out_of_memory(error);
        if (!state_create(&state->shared, device, layer, inputs, units, states++, error))
            return false;
        for (int phase = 0; phase < own_phases(layer); phase++)
            if (!state_create(&state->phases[phase], device, layer, inputs, units, states++, error))
                return false;
    }
    return true;
}

static void state_free(const Device *device, MatrixState *state)
{
    device->release(state->momentum);
    device->release(state->scratch);
}

void optimiser_free(Optimiser *optimiser)
{
    const Device *device = optimiser->device;
    for (int i = 0; device && i < MAX_LAYERS; i++) {
        LayerState *state = &optimiser->layers[i];
        device->release(state->shared_step);
        state_free(device, &state->shared);
        for (int phase = 0; phase < MAX_PHASES; phase++)
            state_free(device, &state->phases[phase]);
    }
    *optimiser = (Optimiser){0};
}

/* Applies `turn` along one axis of a layer-shaped matrix. */
static void turn_along(MatrixState *state, const Axis *axis, View turn, View matrix)
{
    View result = view(state->scratch, matrix.rows, matrix.columns);
    if (axis == &state->inputs)
        state->device->multiply(turn, matrix, 0, result);
    else
        state->device->multiply(matrix, transposed(turn), 0, result);
    state->device->copy(matrix.data, result.data,
                        (size_t)matrix.rows * matrix.columns * sizeof(float));
}

static void rotate(MatrixState *state, View matrix, bool back)
{
    const Axis *axes[] = {&state->inputs, &state->units};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        View basis = view(axes[i]->basis, axes[i]->size, axes[i]->size);
        if (axes[i]->size > 0)
            turn_along(state, axes[i], back ? transposed(basis) : basis, matrix);
    }
}

/* Finds the axis's new basis, and carries Adam's averages over to it. */
static void renew_basis(MatrixState *state, const Axis *axis, const Layer *layer)
{
    int size = axis->size;
    View basis = view(state->scratch + phase_size(layer), size, size);
    View turn = view(state->scratch + phase_size(layer) + square(size), size, size);
    state->device->copy(basis.data, axis->covariance, square(size) * sizeof(float));
    if (!state->device->eigenvectors(basis))
        return; /* the old basis is still a basis */

    state->device->multiply(basis, transposed(view(axis->basis, size, size)), 0, turn);
    state->device->copy(axis->basis, basis.data, square(size) * sizeof(float));
    turn_along(state, axis, turn, view(state->momentum, layer->inputs + 1, layer->width));
    square_each(state->device, square(size), (Square){turn.data});
    turn_along(state, axis, turn, view(state->variance, layer->inputs + 1, layer->width));
}

/* `gradient` has one row for each place on the axis. */
static void follow_gradient(MatrixState *state, const Axis *axis, const Layer *layer, View gradient)
{
    if (axis->size == 0)
        return;
    int64_t step = state->steps;
    if (step <= BASIS_EVERY || step % COVARIANCE_EVERY == 0)
        state->device->multiply(gradient, transposed(gradient), COVARIANCE_KEEP,
                                view(axis->covariance, axis->size, axis->size));
    bool is_power_of_two = (step & (step - 1)) == 0; /* early on, the basis moves quickly */
    if (step >= 16 && (is_power_of_two || (step + state->head_start) % BASIS_EVERY == 0))
        renew_basis(state, axis, layer);
}

typedef struct {
    float *gradient, *momentum, *variance;
    float momentum_scale, variance_scale;
    const float *total_spread;
    float damping; /* as a share of that total */
} Moments;

/* Leaves each gradient's spread in its place. */
KERNEL(follow_moments, Moments)
{
    float gradient = the->gradient[item];
    float variance = the->variance[item];
    variance += (1 - VARIANCE_KEEP) * (gradient * gradient - variance);
    the->variance[item] = variance;
    the->momentum[item] += (1 - MOMENTUM_KEEP) * (gradient - the->momentum[item]);
    the->gradient[item] = sqrtf(variance * the->variance_scale);
}

KERNEL(divide_by_spread, Moments)
{
    float damping = the->damping * *the->total_spread + 1e-12F;
    the->gradient[item] =
        the->momentum[item] * the->momentum_scale / (the->gradient[item] + damping);
}

/* Replaces the gradient with Adam's step, for a rate of 1. */
static void adam(MatrixState *state, float *gradient, size_t size)
{
    Moments moments = {gradient,
                       state->momentum,
                       state->variance,
                       1 / (1 - powf(MOMENTUM_KEEP, (float)state->steps)),
                       1 / (1 - powf(VARIANCE_KEEP, (float)state->steps)),
                       state->scratch,
                       DAMPING / (float)size};
    follow_moments(state->device, size, moments);
    state->device->add_up_sizes(gradient, (int)size, state->scratch);
    divide_by_spread(state->device, size, moments);
}

/* Replaces the gradient with a step, for a rate of 1. */
static void find_step(MatrixState *state, const Layer *layer, float *gradient)
{
    View step = view(gradient, layer->inputs + 1, layer->width);
    state->steps++;
    follow_gradient(state, &state->inputs, layer, step);
    follow_gradient(state, &state->units, layer, transposed(step));
    rotate(state, step, false);
    adam(state, gradient, phase_size(layer));
    rotate(state, step, true);
}

typedef struct {
    float *to;
    float keep;
    const float *from;
    float share, limit;
} Mixture;

KERNEL(mix, Mixture)
{
    float sum = the->keep * the->to[item] + the->share * the->from[item];
    the->to[item] = CLAMP(sum, -the->limit, the->limit);
}

static void find_steps_of_phases(LayerState *state, const Layer *layer, float *gradient)
{
    const Device *device = state->shared.device;
    size_t size = phase_size(layer);
    float *shared = state->shared_step;
    device->copy(shared, gradient, size * sizeof *shared);
    for (int phase = 1; phase < layer->phases; phase++)
        mix(device, size, (Mixture){shared, 1, gradient + phase * size, 1, INFINITY});
    find_step(&state->shared, layer, shared);
    for (int phase = 0; phase < layer->phases; phase++, gradient += size) {
        find_step(&state->phases[phase], layer, gradient);
        mix(device, size, (Mixture){gradient, PHASE_SHARE, shared, 1, INFINITY});
    }
}

void optimiser_step(Optimiser *optimiser, int layer, float *gradient, float rate, float decay)
{
    const Layer *shape = &optimiser->net->layers[layer];
    float *step = gradient + shape->offset;
    if (shape->phases > 1)
        find_steps_of_phases(&optimiser->layers[layer], shape, step);
    else
        find_step(&optimiser->layers[layer].shared, shape, step);

    float *weights = optimiser->net->weights + shape->offset;
    mix(optimiser->device, layer_size(shape),
        (Mixture){weights, 1 - rate * decay, step, -rate, shape->limit});
}

void optimiser_average(const Optimiser *optimiser, int layer, float *average, float share)
{
    const Layer *shape = &optimiser->net->layers[layer];
    const float *weights = optimiser->net->weights + shape->offset;
    mix(optimiser->device, layer_size(shape),
        (Mixture){average + shape->offset, 1 - share, weights, share, shape->limit});
}

static void state_pack(const MatrixState *state, Buffer *out)
{
    buffer_write(out, &state->steps, sizeof state->steps);
    device_pack(state->device, state->momentum, state->state_size * sizeof(float), out);
}

static bool state_unpack(MatrixState *state, Reader *reader, Error *error)
{
    return reader_read(reader, &state->steps, sizeof state->steps, error) &&
           device_unpack(state->device, state->momentum, state->state_size * sizeof(float), reader,
                         error) &&
           ((state->steps >= 0 && state->steps <= INT64_MAX / 2) ||
            bad_input(error, "the optimiser's count of steps is impossible"));
}

void optimiser_pack(const Optimiser *optimiser, Buffer *out)
{
    const Net *net = optimiser->net;
    device_pack(optimiser->device, net->weights, net->weight_count * sizeof(float), out);
    for (int i = 0; i < net->layer_count; i++) {
        state_pack(&optimiser->layers[i].shared, out);
        for (int phase = 0; phase < own_phases(&net->layers[i]); phase++)
            state_pack(&optimiser->layers[i].phases[phase], out);
    }
}

bool optimiser_unpack(Optimiser *optimiser, Reader *reader, Error *error)
{
    const Net *net = optimiser->net;
    bool ok = device_unpack(optimiser->device, net->weights, net->weight_count * sizeof(float),
                            reader, error);
    for (int i = 0; ok && i < net->layer_count; i++) {
        ok = state_unpack(&optimiser->layers[i].shared, reader, error);
        for (int phase = 0; ok && phase < own_phases(&net->layers[i]); phase++)
            ok = state_unpack(&optimiser->layers[i].phases[phase], reader, error);
    }
    return ok;
}
