#include "tests/support/testing.h"

#include "nn/batch.h"
#include "nn/learn/growth.h"

enum { INPUTS = 40, DENSE_INPUTS = 5, TABLE_ROWS = 24, SETS = 3 };

static Error error;

static void random_net(Net *net, Shape shape, Random *random)
{
    assert_true(net_create(net, &shape, &error));
    for (size_t i = 0; i < net->weight_count; i++)
        net->weights[i] = 0.15F * random_normal(random);
}

static void run_net(const Net *net, Random random, float outputs[LANES])
{
    Batch batch;
    ActiveInputs active;
    Features features = {.phase = random_below(&random, SETS)};
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        active.rows[i] = random_below(&random, INPUTS);
    for (int i = 0; i < DENSE_INPUTS; i++)
        features.values[i] = (int16_t)random_below(&random, VALUE_SCALE);
    for (int i = 0; i < ACTIVE_PATTERNS; i++)
        features.patterns[i] = random_below(&random, TABLE_ROWS);
    assert_true(batch_create(&batch, net, 1, &error));
    batch_set(&batch, 0, &active, &features);
    batch_forward(&batch, 1);
    memcpy(outputs, batch_outputs(&batch, 0), net->shape.outputs * sizeof *outputs);
    batch_free(&batch);
}

TEST(a_grown_net_gives_its_parents_outputs)
{
    Random random = random_stream(21, 0);
    for (int trial = 0; trial < 40; trial++) {
        Shape narrow = {INPUTS, trial % 2 * DENSE_INPUTS, {1 + trial % 3}, trial % 4 < 2, 6};
        if (trial % 5 < 2) {
            narrow.residual = true;
            narrow.patterns = TABLE_ROWS;
            narrow.phases = SETS;
        }
        Shape wide = narrow;
        wide.outputs = 1 + random_below(&random, 10);
        for (int i = 0; i < narrow.hidden.count; i++) {
            narrow.hidden.items[i] = 64 * (1 + random_below(&random, 2));
            wide.hidden.items[i] = narrow.hidden.items[i] + 64 * random_below(&random, 3);
        }
        if (narrow.residual) {
            narrow.hidden.items[2] = narrow.hidden.items[1];
            wide.hidden.items[2] = wide.hidden.items[1];
        }
        Net parent;
        Net child;
        random_net(&parent, narrow, &random);
        random_net(&child, wide, &random);
        assert_true(can_grow_into(&narrow, &wide));
        net_inherit(&child, &parent);

        float expected[LANES] = {0};
        float found[LANES];
        run_net(&parent, random, expected);
        run_net(&child, random, found);
        for (int i = 0; i < wide.outputs; i++)
            assert_near(found[i], expected[i], 1e-4);
        net_free(&parent);
        net_free(&child);
    }
}

TEST(new_units_keep_the_weights_that_let_them_learn)
{
    Random random = random_stream(22, 0);
    Net parent;
    Net child;
    random_net(&parent, (Shape){INPUTS, 0, {1, {32}}, false, 6}, &random);
    random_net(&child, (Shape){INPUTS, 0, {1, {64}}, false, 6}, &random);
    float into_new_unit = child.weights[40];
    net_inherit(&child, &parent);
    assert_true(into_new_unit != 0 && child.weights[40] == into_new_unit);
    net_free(&parent);
    net_free(&child);
}

TEST(only_widths_can_grow)
{
    Shape shape = {INPUTS, 0, {2, {64, 64}}, false, 6};
    assert_false(can_grow_into(&shape, &(Shape){INPUTS, 0, {2, {128, 32}}, false, 6}));
    assert_false(can_grow_into(&shape, &(Shape){INPUTS, 0, {3, {64, 64, 64}}, false, 6}));
    assert_false(can_grow_into(&shape, &(Shape){INPUTS, 0, {2, {128, 64}}, true, 6}));
    assert_false(can_grow_into(&shape, &(Shape){INPUTS, 1, {2, {64, 64}}, false, 6}));
    assert_false(can_grow_into(&shape, &(Shape){INPUTS + 1, 0, {2, {64, 64}}, false, 6}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grown_net_gives_its_parents_outputs),
        cmocka_unit_test(new_units_keep_the_weights_that_let_them_learn),
        cmocka_unit_test(only_widths_can_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
