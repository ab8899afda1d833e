#include "tests/support/testing.h"

#include "nn/dense.h"
#include "nn/learn/backprop.h"
#include "nn/learn/blas.h"
#include "nn/learn/optimiser.h"
#include "train/loss.h"

enum { EXAMPLES = 4, INPUTS = 40, TABLE_ROWS = 24, SETS = 3 };
static const float SPARSITY = 0.01F;
static const double KINK =
    1e-5; /* a nudge that bends the loss this much has crossed an activation's corner */

static Error error;
static Example examples[EXAMPLES];

static const Shape SHAPES[] = {
    {INPUTS, FEATURES, {3, {40, 100, 32}}, .outputs = CUBEFUL_OUTPUTS},
    {INPUTS,
     FEATURES,
     {3, {130, 21, 21}},
     .gated = true,
     .outputs = CUBEFUL_OUTPUTS,
     .residual = true,
     .patterns = TABLE_ROWS,
     .phases = SETS},
    {INPUTS,
     FEATURES,
     {1, {80}},
     .outputs = CUBEFUL_OUTPUTS,
     .patterns = TABLE_ROWS,
     .phases = SETS},
};

static void draw_targets(Example *example, ResultSet possible, Random *random)
{
    for (int head = 0; head < HEADS; head++) {
        for (int i = 0; i < RESULTS; i++)
            example->chances[head].chance[i] = random_uniform(random);
        example->possible[head] = possible;
        example->chances[head] = chances_normalised(example->chances[head], possible);
    }
    for (int i = 0; i < MONEY_CUBES; i++)
        example->corrections.with[i] = 0.1F * random_normal(random);
}

static void make_net(Net *net, Backprop *backprop, int shape, bool uses_blas)
{
    Random random = random_stream(6, shape);
    assert_true(net_create(net, &SHAPES[shape], &error));
    assert_true(backprop_create(backprop, net, EXAMPLES, uses_blas, &error));
    for (size_t i = 0; i < net->weight_count; i++)
        net->weights[i] = 0.15F * random_normal(&random);
    for (Example *example = examples; example < examples + EXAMPLES; example++) {
        for (int i = 0; i < ACTIVE_INPUTS; i++)
            example->inputs.rows[i] = random_below(&random, INPUTS);
        for (int i = 0; i < FEATURES; i++)
            example->features.values[i] = (int16_t)random_below(&random, VALUE_SCALE);
        for (int i = 0; i < ACTIVE_PATTERNS; i++)
            example->features.patterns[i] = random_below(&random, TABLE_ROWS);
        example->features.phase = (example - examples) % SETS;
        draw_targets(example, example == examples ? 013 : ALL_RESULTS, &random);
    }
}

/* Leaves the outputs' derivatives in the batch. */
static double total_loss(Batch *batch)
{
    double loss = 0;
    for (int i = 0; i < EXAMPLES; i++)
        batch_set(batch, i, &examples[i].inputs, &examples[i].features);
    batch_forward(batch, EXAMPLES);
    for (int i = 0; i < EXAMPLES; i++) {
        float slopes[CUBEFUL_OUTPUTS] = {0};
        loss += value_loss(&examples[i], 1, batch_outputs(batch, i), slopes);
        loss += cube_loss(&examples[i], batch_outputs(batch, i), slopes);
        memcpy(batch_outputs(batch, i), slopes, sizeof slopes);
        for (int layer = 1; layer < batch->net->depth; layer++)
            for (int unit = 0; unit < values_passed_on(&batch->net->shape, layer - 1); unit++)
                loss += SPARSITY * values_of(batch, layer, i)[unit];
    }
    return loss;
}

static void expect_finite_differences(int shape, bool uses_blas)
{
    Net net;
    Backprop backprop;
    make_net(&net, &backprop, shape, uses_blas);
    float *gradient = allocate(net.weight_count, sizeof(float));
    double loss = total_loss(&backprop.batch);
    backprop_run(&backprop, SPARSITY, gradient);

    for (const Layer *layer = net.layers; layer < net.layers + net.layer_count; layer++) {
        double squared_error = 0;
        double squared_size = 0;
        for (size_t i = layer->offset; i < layer->offset + layer_size(layer); i++) {
            const float nudge = 3e-3F;
            float weight = net.weights[i];
            net.weights[i] = weight + nudge;
            double above = total_loss(&backprop.batch);
            net.weights[i] = weight - nudge;
            double below = total_loss(&backprop.batch);
            double slope = (above - below) / (2 * nudge);
            net.weights[i] = weight;
            if (fabs(above + below - 2 * loss) > KINK)
                continue;
            squared_error += pow(slope - gradient[i], 2);
            squared_size += slope * slope;
        }
        assert_near(sqrt(squared_error / squared_size), 0, 0.01);
    }
    free(gradient);
    backprop_free(&backprop);
    net_free(&net);
}

TEST(gradients_equal_finite_differences)
{
    for (int shape = 0; shape < COUNT_OF(SHAPES); shape++) {
        expect_finite_differences(shape, false);
        expect_finite_differences(shape, true);
    }
}

TEST(a_large_batch_through_blas_gives_what_a_small_one_does)
{
    enum { LARGE = 256 };
    Net net;
    Batch batches[2];
    Backprop backprop;
    make_net(&net, &backprop, 1, false);
    batches[0] = backprop.batch;
    assert_true(batch_create(&batches[1], &net, LARGE, &error));
    batches[1].multiply = BLAS->multiply;
    for (int which = 0; which < 2; which++) {
        int count = which ? LARGE : EXAMPLES;
        for (int i = 0; i < count; i++)
            batch_set(&batches[which], i, &examples[i % EXAMPLES].inputs,
                      &examples[i % EXAMPLES].features);
        batch_forward(&batches[which], count);
    }
    for (int i = 0; i < LARGE; i++)
        assert_near(*batch_outputs(&batches[1], i), *batch_outputs(&batches[0], i % EXAMPLES),
                    1e-4);
    backprop_free(&backprop);
    batch_free(&batches[1]);
    net_free(&net);
}

TEST(the_ranking_loss_has_its_derivative)
{
    Example example = {.rival_minus_best = {-0.05F, 0.01F, 0.02F}};
    for (int part = 0; part < EQUITY_PARTS; part++) {
        float losses[3];
        float rival[EQUITY_PARTS];
        for (int i = 0; i < 3; i++) {
            memcpy(rival, (float[]){0.08F, 0.13F, 0.1F}, sizeof rival);
            rival[part] += (float[]){1e-3F, -1e-3F, 0}[i];
            losses[i] = ranking_loss(&example, (float[]){0.1F, 0.1F, 0.1F}, rival);
        }
        assert_near(rival[part], (losses[0] - losses[1]) / 2e-3, 1e-4);
    }
}

/* Two siblings' outputs, and a stakes net. */
typedef struct {
    float outputs[2][ALL_OUTPUTS], slopes[2][ALL_OUTPUTS];
    Net stakes_net;
    float *gradient;
} ScoreCase;

static double loss_at_every_stake(ScoreCase *pair)
{
    const float *both[] = {pair->outputs[0], pair->outputs[1]};
    double loss =
        sibling_loss((const Example *[]){examples, examples + 1}, HEADS, both, 8, pair->slopes);
    DensePass pass;
    for (int i = 0; i < STAKES_INPUTS; i++)
        dense_inputs(&pass)[i] = (float)(i % 5 - 2) / 2;
    loss += value_loss(examples, HEADS, both[0], pair->slopes[0]);
    loss += score_cube_loss(&(CubeSample){.scale = 0.25F, .correction = 0.1F}, both[0],
                            pair->slopes[0], dense_forward(&pair->stakes_net, &pass));
    dense_backward(&pair->stakes_net, &pass, pair->gradient);
    return loss;
}

/* Of `count` numbers that the loss depends on, against the derivatives that were claimed. */
static void expect_slopes(ScoreCase *pair, float *numbers, const float *claimed, size_t count)
{
    const float nudge = 4e-3F;
    double squared_error = 0;
    double squared_size = 0;
    for (size_t i = 0; i < count; i++) {
        float number = numbers[i];
        numbers[i] = number + nudge;
        double above = loss_at_every_stake(pair);
        numbers[i] = number - nudge;
        double slope = (above - loss_at_every_stake(pair)) / (2 * nudge);
        numbers[i] = number;
        squared_error += pow(slope - claimed[i], 2);
        squared_size += slope * slope;
    }
    assert_near(sqrt(squared_error / squared_size), 0, 0.03);
}

TEST(the_losses_at_every_stake_have_their_derivatives)
{
    Random random = random_stream(7, 0);
    ScoreCase pair = {0};
    Net *net = &pair.stakes_net;
    assert_true(net_create(
        net, &(Shape){STAKES_INPUTS, .hidden = {2, {9, 33}}, .outputs = STAKES_OUTPUTS}, &error));
    for (size_t i = 0; i < net->weight_count; i++)
        net->weights[i] = 0.2F * random_normal(&random);
    for (int i = 0; i < 2; i++) {
        draw_targets(&examples[i], ALL_RESULTS, &random);
        for (int output = 0; output < ALL_OUTPUTS; output++)
            pair.outputs[i][output] = random_normal(&random);
    }
    float *gradients = pair.gradient = allocate(2 * net->weight_count, sizeof(float));
    loss_at_every_stake(&pair);
    ScoreCase claimed = pair;
    pair.gradient += net->weight_count; /* from here on it is not wanted */

    expect_slopes(&pair, pair.outputs[0], claimed.slopes[0], FIRST_TRAIT);
    expect_slopes(&pair, pair.outputs[1], claimed.slopes[1], FIRST_TRAIT);
    expect_slopes(&pair, pair.outputs[0] + FIRST_TRAIT, claimed.slopes[0] + FIRST_TRAIT, TRAITS);
    for (const Layer *layer = net->layers; layer < net->layers + net->depth; layer++)
        expect_slopes(&pair, net->weights + layer->offset, gradients + layer->offset,
                      layer_size(layer));
    free(gradients);
    net_free(net);
}

TEST(the_sibling_loss_ignores_a_shared_error)
{
    Random random = random_stream(8, 0);
    draw_targets(examples, ALL_RESULTS, &random);
    const Example *pair[] = {examples, examples};
    float outputs[2][RESULTS] = {{1, 0, -2, 0.5F, -1, -3}, {0.7F, 0.2F, -2, 1, -1, -2}};
    float slopes[2][ALL_OUTPUTS] = {0};
    assert_true(sibling_loss(pair, 1, (const float *[]){outputs[0], outputs[1]}, 8, slopes) > 0.01);
    assert_near(sibling_loss(pair, 1, (const float *[]){outputs[0], outputs[0]}, 8, slopes), 0,
                1e-9);
}

TEST(every_optimiser_fits_a_few_examples)
{
    for (Method method = METHOD_ADAM; method <= METHOD_QUICK_SOAP; method++) {
        Net net;
        Backprop backprop;
        Optimiser optimiser;
        make_net(&net, &backprop, 1, method != METHOD_ADAM);
        assert_true(optimiser_create(&optimiser, &net, method, &error));
        float *gradient = allocate(net.weight_count, sizeof(float));
        double first = total_loss(&backprop.batch);
        for (int step = 0; step < 300; step++) {
            memset(gradient, 0, net.weight_count * sizeof(float));
            backprop_run(&backprop, SPARSITY, gradient);
            for (int layer = 0; layer < net.layer_count; layer++)
                optimiser_step(&optimiser, layer, gradient, 0.003F, 0);
            total_loss(&backprop.batch);
        }
        assert_near(total_loss(&backprop.batch) / first, 0, 0.1);
        free(gradient);
        optimiser_free(&optimiser);
        backprop_free(&backprop);
        net_free(&net);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gradients_equal_finite_differences),
        cmocka_unit_test(a_large_batch_through_blas_gives_what_a_small_one_does),
        cmocka_unit_test(the_ranking_loss_has_its_derivative),
        cmocka_unit_test(the_losses_at_every_stake_have_their_derivatives),
        cmocka_unit_test(the_sibling_loss_ignores_a_shared_error),
        cmocka_unit_test(every_optimiser_fits_a_few_examples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
