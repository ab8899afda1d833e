/* The optimisers against a plain reference in doubles. SOAP's bits depend on the machine's BLAS, so
 * no checksum can pin them. */
#include "tests/support/testing.h"

#include "nn/learn/optimiser.h"

enum { N = 4, PHASES_TRIED = 2, STEPS = 300 }; /* every matrix is N by N */
static const float RATE = 0.002F, DECAY = 0.1F;

#define FOR_EACH_ENTRY(i, j)                                                                       \
    for (int(i) = 0; (i) < N; (i)++)                                                               \
        for (int(j) = 0; (j) < N; (j)++)

typedef struct {
    double at[N][N];
} Square;

static const Square IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

static Square transpose(Square a)
{
    Square result;
    FOR_EACH_ENTRY (i, j)
        result.at[i][j] = a.at[j][i];
    return result;
}

static Square times(Square a, Square b)
{
    Square result = {0};
    FOR_EACH_ENTRY (i, j)
        for (int k = 0; k < N; k++)
            result.at[i][j] += a.at[i][k] * b.at[k][j];
    return result;
}

/* left × middle × rightᵀ */
static Square sandwich(Square left, Square middle, Square right)
{
    return times(times(left, middle), transpose(right));
}

static Square squared_entries(Square a)
{
    FOR_EACH_ENTRY (i, j)
        a.at[i][j] *= a.at[i][j];
    return a;
}

/* x × a + y × b */
static Square mix(double x, Square a, double y, Square b)
{
    FOR_EACH_ENTRY (i, j)
        a.at[i][j] = x * a.at[i][j] + y * b.at[i][j];
    return a;
}

/* As rows, by Jacobi's method. Neither their order nor their signs change a step. */
static Square eigenvectors(Square symmetric)
{
    Square basis = IDENTITY;
    for (int sweep = 0; sweep < 20; sweep++) {
        FOR_EACH_ENTRY (i, j) {
            if (i >= j)
                continue;
            Square a = sandwich(basis, symmetric, basis);
            double angle = atan2(2 * a.at[i][j], a.at[i][i] - a.at[j][j]) / 2;
            Square rotation = IDENTITY;
            rotation.at[i][i] = rotation.at[j][j] = cos(angle);
            rotation.at[i][j] = sin(angle);
            rotation.at[j][i] = -sin(angle);
            basis = times(rotation, basis);
        }
    }
    return basis;
}

typedef struct {
    bool rotates;
    double beta1, nesterov;
} Settings;

typedef struct {
    Square momentum, variance;
    Square covariances[2], bases[2]; /* of the inputs, and of the units */
} Reference;

static void precondition(Reference *state, int step, Square gradient)
{
    Square products[2] = {times(gradient, transpose(gradient)),
                          times(transpose(gradient), gradient)};
    for (int axis = 0; axis < 2 && (step <= 128 || step % 8 == 0); axis++)
        state->covariances[axis] = mix(0.97, state->covariances[axis], 1, products[axis]);
    if (step != 16 && step != 32 && step != 64 && step % 128 != 0)
        return;
    Square changes[2];
    for (int axis = 0; axis < 2; axis++) {
        Square basis = eigenvectors(state->covariances[axis]);
        changes[axis] = times(basis, transpose(state->bases[axis]));
        state->bases[axis] = basis;
    }
    state->momentum = sandwich(changes[0], state->momentum, changes[1]);
    state->variance =
        sandwich(squared_entries(changes[0]), state->variance, squared_entries(changes[1]));
}

static Square reference_step(Reference *state, Settings settings, int step, Square gradient)
{
    if (step == 1)
        *state = (Reference){.bases = {IDENTITY, IDENTITY}};
    if (settings.rotates)
        precondition(state, step, gradient);
    gradient = sandwich(state->bases[0], gradient, state->bases[1]);
    state->momentum = mix(settings.beta1, state->momentum, 1 - settings.beta1, gradient);
    state->variance = mix(0.99, state->variance, 0.01, squared_entries(gradient));

    Square spread;
    double mean_spread = 0;
    FOR_EACH_ENTRY (i, j) {
        spread.at[i][j] = sqrt(state->variance.at[i][j] / (1 - pow(0.99, step)));
        mean_spread += spread.at[i][j] / (N * N);
    }
    Square result = mix((1 - settings.nesterov) / (1 - pow(settings.beta1, step)), state->momentum,
                        settings.nesterov, gradient);
    FOR_EACH_ENTRY (i, j)
        result.at[i][j] /= spread.at[i][j] + 0.15 * mean_spread;
    return sandwich(transpose(state->bases[0]), result, transpose(state->bases[1]));
}

/* Rows and columns are correlated and of unlike sizes, so that the eigenvectors are well defined
 * and far from the axes. It is also written to `floats`. */
static Square draw_gradient(Random *random, float *floats)
{
    static const Square MIXER = {{{3, 1, 0, 0}, {2, 2, 0.5, 0}, {1, -1, 1, 0}, {2, 0, -1, 0.3}}};
    Square gradient;
    FOR_EACH_ENTRY (i, j)
        gradient.at[i][j] = 0.3 + random_normal(random);
    gradient = sandwich(MIXER, gradient, transpose(MIXER));
    FOR_EACH_ENTRY (i, j)
        gradient.at[i][j] = floats[i * N + j] = (float)gradient.at[i][j];
    return gradient;
}

/* The net is MATRICES matrices: its first layer, and then the second in each phase. */
enum { MATRICES = 1 + PHASES_TRIED };

static void expect_reference_weights(Method method, Settings settings)
{
    Error error;
    Net net;
    Optimiser optimiser;
    /* The second layer's N rows are for N / 2 gated values, one feature and the biases. */
    Shape shape = {.inputs = N - 1,
                   .features = 1,
                   .hidden = {1, {N}},
                   .gated = true,
                   .outputs = N,
                   .phases = PHASES_TRIED};
    assert_true(net_create(&net, &shape, &error));
    assert_int_equal(net.weight_count, MATRICES * N * N);
    assert_true(optimiser_create(&optimiser, &net, method, &error));

    Random random = random_stream(1, 0);
    Reference shared;
    Reference states[MATRICES];
    Square weights[MATRICES] = {0};
    for (int step = 1; step <= STEPS; step++) {
        float gradient[MATRICES * N * N];
        Square drawn[MATRICES];
        for (int m = 0; m < MATRICES; m++)
            drawn[m] = draw_gradient(&random, gradient + m * N * N);
        for (int layer = 0; layer < net.layer_count; layer++)
            optimiser_step(&optimiser, layer, gradient, RATE, DECAY);

        Square common = reference_step(&shared, settings, step, mix(1, drawn[1], 1, drawn[2]));
        for (int m = 0; m < MATRICES; m++) {
            Square own = reference_step(&states[m], settings, step, drawn[m]);
            weights[m] =
                mix(1 - RATE * DECAY, weights[m], -RATE, m == 0 ? own : mix(1, common, 0.5, own));
        }
    }
    double largest = 0;
    for (int m = 0; m < MATRICES; m++) {
        FOR_EACH_ENTRY (i, j) {
            assert_near(net.weights[(m * N + i) * N + j], weights[m].at[i][j], 2e-5);
            largest = MAX(largest, fabs(weights[m].at[i][j]));
        }
    }
    assert_true(largest > 0.05);
    optimiser_free(&optimiser);
    net_free(&net);
}

TEST(adam_follows_the_reference)
{
    expect_reference_weights(METHOD_ADAM, (Settings){.beta1 = 0.9});
}

TEST(soap_follows_the_reference)
{
    expect_reference_weights(METHOD_SOAP, (Settings){.rotates = true, .beta1 = 0.9});
    expect_reference_weights(METHOD_QUICK_SOAP,
                             (Settings){.rotates = true, .beta1 = 0.95, .nesterov = 0.12});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adam_follows_the_reference),
        cmocka_unit_test(soap_follows_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
