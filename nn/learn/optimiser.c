#include "nn/learn/optimiser.h"

#include "base/common.h"
#include "nn/learn/blas.h"

#include <assert.h>
#include <math.h>

/* The share of a moving average that each update keeps: of the squared gradient, and of SOAP's
 * covariances. */
static const float BETA2 = 0.99F, COVARIANCE_BETA = 0.97F;
/* Some directions have no gradient but rounding noise, such as adding one number to every logit.
 * Adam would follow that at full speed; this share of the layer's typical gradient stops it. */
static const float DAMPING = 0.15F;
static const float EPSILON = 1e-12F;   /* guards the division when every gradient is zero */
static const float PHASE_SHARE = 0.5F; /* a phase's step = shared step + this × its own */
enum { COVARIANCE_EVERY = 8, BASIS_EVERY = 128, FIRST_BASIS = 16 }; /* in steps */
/* Past these, rotating costs more than it gains. Nets with phases learn from larger batches. */
enum { LARGEST_ROTATED_AXIS = 600, LARGEST_ROTATED_AXIS_OF_PHASES = 800 };

typedef struct {
    int most_rotated_inputs, most_rotated_units;
    float beta1;        /* the share of the momentum that each step keeps */
    float nesterov;     /* the share of a step that is the latest gradient, and not momentum */
    float pattern_rate; /* scales the patterns' rate; most of their rows are rare, and overfit */
} Tuning;

static const Tuning TUNINGS[] = {
    [METHOD_ADAM] = {.beta1 = 0.9F, .pattern_rate = 1},
    [METHOD_SOAP] = {.most_rotated_inputs = MAX_WIDTH,
                     .most_rotated_units = MAX_WIDTH,
                     .beta1 = 0.9F,
                     .pattern_rate = 1},
    /* For runs of minutes. */
    [METHOD_QUICK_SOAP] = {.most_rotated_inputs = MAX_WIDTH,
                           .most_rotated_units = 128,
                           .beta1 = 0.95F,
                           .nesterov = 0.12F,
                           .pattern_rate = 0.4F},
};

static size_t square(int size)
{
    return (size_t)size * (size_t)size;
}

static int rotated_size(const Layer *layer, int size, int most)
{
    int largest = layer->phases > 1 ? LARGEST_ROTATED_AXIS_OF_PHASES : LARGEST_ROTATED_AXIS;
    return size <= MIN(largest, most) ? size : 0;
}

static Axis axis_at(float *memory, int size)
{
    Axis axis = {.size = size, .covariance = memory, .basis = memory + square(size)};
    for (int i = 0; i < size; i++)
        memory[square(size) + (size_t)i * size + i] = 1; /* the basis starts as the identity */
    return axis;
}

static bool state_create(MatrixState *state, const Layer *layer, int inputs, int units,
                         Error *error)
{
    size_t size = phase_size(layer);
    state->state_size = 2 * (size + square(inputs) + square(units));
    state->momentum = allocate(state->state_size, sizeof(float));
    state->scratch = allocate(size + 2 * square(MAX(inputs, units)), sizeof(float));
    if (!state->momentum || !state->scratch)
        return out_of_memory(error);
    state->variance = state->momentum + size;
    state->inputs = axis_at(state->variance + size, inputs);
    state->units = axis_at(state->inputs.basis + square(inputs), units);
    return true;
}

bool optimiser_create(Optimiser *optimiser, Net *net, Method method, Error *error)
{
    blas_stay_in_caller();
    *optimiser = (Optimiser){.net = net, .method = method};
    Tuning tuning = TUNINGS[method];
    for (int i = 0; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        LayerState *state = &optimiser->layers[i];
        int inputs = i == net->depth
                         ? 0
                         : rotated_size(layer, layer->inputs + 1, tuning.most_rotated_inputs);
        int units = rotated_size(layer, layer->width, tuning.most_rotated_units);
        if (!(state->shared_step = allocate(phase_size(layer), sizeof(float))))
            return out_of_memory(error);
        state->matrix_count = layer->phases > 1 ? 1 + layer->phases : 1;
        for (int matrix = 0; matrix < state->matrix_count; matrix++)
            if (!state_create(&state->matrices[matrix], layer, inputs, units, error))
                return false;
    }
    return true;
}

void optimiser_free(Optimiser *optimiser)
{
    for (LayerState *state = optimiser->layers; state < optimiser->layers + MAX_LAYERS; state++) {
        free(state->shared_step);
        for (int i = 0; i < state->matrix_count; i++) {
            free(state->matrices[i].momentum);
            free(state->matrices[i].scratch);
        }
    }
    *optimiser = (Optimiser){0};
}

/* Applies `rotation` along one axis of a layer-shaped matrix. */
static void multiply_along(MatrixState *state, const Axis *axis, View rotation, View matrix)
{
    View result = view(state->scratch, matrix.rows, matrix.columns);
    if (axis == &state->inputs)
        blas_multiply(rotation, matrix, 0, result);
    else
        blas_multiply(matrix, transposed(rotation), 0, result);
    memcpy(matrix.data, result.data, (size_t)matrix.rows * matrix.columns * sizeof(float));
}

/* Into the eigenbasis, M ← Qᵢ M Qᵤᵀ, or back, M ← Qᵢᵀ M Qᵤ, by the inputs' and units' bases. */
static void rotate(MatrixState *state, View matrix, bool back)
{
    const Axis *axes[] = {&state->inputs, &state->units};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        View basis = view(axes[i]->basis, axes[i]->size, axes[i]->size);
        if (axes[i]->size > 0)
            multiply_along(state, axes[i], back ? transposed(basis) : basis, matrix);
    }
}

/* Finds the axis's new basis, and carries Adam's averages over to it. The momentum is multiplied by
 * R = new × oldᵀ, and the variance by the squares of R's entries. */
static void renew_basis(MatrixState *state, const Axis *axis, const Layer *layer)
{
    int size = axis->size;
    View basis = view(state->scratch + phase_size(layer), size, size);
    View rotation = view(basis.data + square(size), size, size);
    memcpy(basis.data, axis->covariance, square(size) * sizeof(float));
    if (!blas_eigenvectors(basis))
        return; /* the old basis is still a basis */

    blas_multiply(basis, transposed(view(axis->basis, size, size)), 0, rotation);
    memcpy(axis->basis, basis.data, square(size) * sizeof(float));
    multiply_along(state, axis, rotation, view(state->momentum, layer->inputs + 1, layer->width));
    for (size_t i = 0; i < square(size); i++)
        rotation.data[i] *= rotation.data[i];
    multiply_along(state, axis, rotation, view(state->variance, layer->inputs + 1, layer->width));
}

/* covariance = COVARIANCE_BETA × covariance + G Gᵀ, where G has axis->size rows. */
static void update_preconditioner(MatrixState *state, const Axis *axis, const Layer *layer,
                                  View gradient)
{
    if (axis->size == 0)
        return;
    assert(gradient.rows == axis->size);
    int64_t step = state->steps;
    if (step <= BASIS_EVERY || step % COVARIANCE_EVERY == 0)
        blas_multiply(gradient, transposed(gradient), COVARIANCE_BETA,
                      view(axis->covariance, axis->size, axis->size));
    bool is_power_of_two = (step & (step - 1)) == 0; /* early on, the basis moves quickly */
    if (step % BASIS_EVERY == 0 || (is_power_of_two && step >= FIRST_BASIS))
        renew_basis(state, axis, layer);
}

/* The compiler may not reorder a sum of floats, so it is written in lanes that it can vectorise. */
static float sum_of(const float *values, size_t count)
{
    float lanes[LANES] = {0};
    float sum = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] += values[i + lane];
    for (; i < count; i++)
        sum += values[i];
    for (int lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

/* Replaces the gradient g with Adam's step, for a rate of 1. m and v are the moving averages of g
 * and g², corrected for their start at zero:
 *
 *     step = ((1 − nesterov) × m + nesterov × g) / (√v + DAMPING × mean(√v) + EPSILON) */
static void adam(MatrixState *state, Tuning tuning, float *restrict gradient, size_t size)
{
    float momentum_scale = (1 - tuning.nesterov) / (1 - powf(tuning.beta1, (float)state->steps));
    float variance_scale = 1 / (1 - powf(BETA2, (float)state->steps));
    float *restrict momentum = state->momentum;
    float *restrict variance = state->variance;
    float *restrict spread = state->scratch;
    for (size_t i = 0; i < size; i++) {
        momentum[i] += (1 - tuning.beta1) * (gradient[i] - momentum[i]);
        variance[i] += (1 - BETA2) * (gradient[i] * gradient[i] - variance[i]);
        spread[i] = sqrtf(variance[i] * variance_scale);
    }
    float damping = DAMPING * sum_of(spread, size) / (float)size + EPSILON;
    for (size_t i = 0; i < size; i++)
        gradient[i] =
            (momentum[i] * momentum_scale + gradient[i] * tuning.nesterov) / (spread[i] + damping);
}

/* Replaces the gradient with a step, for a rate of 1. */
static void find_step(MatrixState *state, Tuning tuning, const Layer *layer, float *gradient)
{
    View step = view(gradient, layer->inputs + 1, layer->width);
    state->steps++;
    update_preconditioner(state, &state->inputs, layer, step);
    update_preconditioner(state, &state->units, layer, transposed(step));
    rotate(state, step, false);
    adam(state, tuning, gradient, phase_size(layer));
    rotate(state, step, true);
}

static void find_steps_of_phases(LayerState *state, Tuning tuning, const Layer *layer,
                                 float *gradient)
{
    size_t size = phase_size(layer);
    float *shared = state->shared_step;
    memset(shared, 0, size * sizeof *shared);
    for (int phase = 0; phase < layer->phases; phase++)
        for (size_t i = 0; i < size; i++)
            shared[i] += gradient[phase * size + i];
    find_step(&state->matrices[0], tuning, layer, shared);
    for (int phase = 0; phase < layer->phases; phase++, gradient += size) {
        find_step(&state->matrices[1 + phase], tuning, layer, gradient);
        for (size_t i = 0; i < size; i++)
            gradient[i] = shared[i] + PHASE_SHARE * gradient[i];
    }
}

void optimiser_step(Optimiser *optimiser, int layer, float *gradient, float rate, float decay)
{
    assert(layer < optimiser->net->layer_count);
    const Layer *shape = &optimiser->net->layers[layer];
    Tuning tuning = TUNINGS[optimiser->method];
    float *step = gradient + shape->offset;
    if (shape->phases > 1)
        find_steps_of_phases(&optimiser->layers[layer], tuning, shape, step);
    else
        find_step(&optimiser->layers[layer].matrices[0], tuning, shape, step);

    /* As in AdamW, the decay is applied to the weights, and not added to the gradient. */
    rate *= layer == optimiser->net->depth ? tuning.pattern_rate : 1;
    float *weights = optimiser->net->weights + shape->offset;
    float limit = shape->limit;
    size_t size = layer_size(shape);
    for (size_t i = 0; i < size; i++) {
        float weight = weights[i] - rate * (step[i] + decay * weights[i]);
        weights[i] = CLAMP(weight, -limit, limit);
    }
}

static bool state_unpack(MatrixState *state, Reader *reader, Error *error)
{
    return reader_read(reader, &state->steps, sizeof state->steps, error) &&
           reader_read(reader, state->momentum, state->state_size * sizeof(float), error) &&
           ((state->steps >= 0 && state->steps <= INT64_MAX / 2) ||
            bad_input(error, "the optimiser's count of steps is impossible"));
}

void optimiser_pack(const Optimiser *optimiser, Buffer *out)
{
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        for (int i = 0; i < optimiser->layers[layer].matrix_count; i++) {
            const MatrixState *state = &optimiser->layers[layer].matrices[i];
            buffer_write(out, &state->steps, sizeof state->steps);
            buffer_write(out, state->momentum, state->state_size * sizeof(float));
        }
}

bool optimiser_unpack(Optimiser *optimiser, Reader *reader, Error *error)
{
    for (LayerState *layer = optimiser->layers; layer < optimiser->layers + MAX_LAYERS; layer++)
        for (int i = 0; i < layer->matrix_count; i++)
            if (!state_unpack(&layer->matrices[i], reader, error))
                return false;
    return true;
}
