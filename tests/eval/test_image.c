#include "tests/support/testing.h"

#include "eval/net/image.h"
#include "eval/net/shipped.h"

static Error error;

static void expect_same_quantised(const Quantised *a, const Quantised *b)
{
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->block, b->block, a->size);
    assert_int_equal((uintptr_t)a->block % CACHE_LINE, 0);
}

static void expect_same_model(const Model *found, const Model *wanted)
{
    FREED_BY(buffer_free) Buffer found_file = {0};
    FREED_BY(buffer_free) Buffer wanted_file = {0};
    model_pack(found, &found_file);
    model_pack(wanted, &wanted_file);
    assert_int_equal(found_file.size, wanted_file.size);
    assert_memory_equal(found_file.data, wanted_file.data, wanted_file.size);
    assert_true(net_equal(&found->main, &wanted->main));
    expect_same_quantised(&found->quantised_main, &wanted->quantised_main);
    expect_same_quantised(&found->quantised_pruner, &wanted->quantised_pruner);
    assert_true(hash_model(found) == hash_model(wanted));
}

/* In a cross build, the image comes from another machine than the one that reads the file. */
TEST(the_built_in_net_is_its_weight_file)
{
    Model *built_in = default_model(&error);
    Model *loaded = model_load(FIXTURES "/../../weights/default.net", &error);
    expect_same_model(built_in, loaded);
    assert_false(built_in->needs_floats);
    model_destroy(built_in);
    model_destroy(loaded);
}

static Model *net_that_knows_the_score(void)
{
    Architecture architecture = {.hidden = {2, {40, 24}}, .pruner = 8, .learns_score = true};
    Model *model = model_create(&(ModelNotes){.rules = rules_default()}, &architecture, &error);
    Random random = random_stream(1, 0);
    net_randomise(&model->main, &random);
    net_randomise(&model->pruner, &random);
    net_randomise(&model->stakes_net, &random);
    model_requantise(model);
    return model;
}

TEST(an_image_holds_the_stakes_net_and_is_refused_if_cut_short)
{
    Model *model = net_that_knows_the_score();
    FREED_BY(buffer_free) Buffer image = {0};
    image_write(model, &image);
    char *aligned = memcpy(allocate_aligned(image.size, 1), image.data, image.size);
    Model *found = model_from_image((Reader){aligned, image.size}, &error);
    expect_same_model(found, model);
    assert_true(net_equal(&found->playing_stakes_net, &model->stakes_net));
    assert_null(model_from_image((Reader){aligned, image.size - 1}, &error));
    model_destroy(found);
    model_destroy(model);
    free_aligned(aligned);
}

TEST(the_hash_covers_the_stakes_net)
{
    Model *model = net_that_knows_the_score();
    uint64_t before = hash_model(model);
    model->stakes_net.weights[0] += 0.5F;
    assert_true(hash_model(model) != before);
    model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_net_is_its_weight_file),
        cmocka_unit_test(an_image_holds_the_stakes_net_and_is_refused_if_cut_short),
        cmocka_unit_test(the_hash_covers_the_stakes_net),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
