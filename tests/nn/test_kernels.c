#include "tests/support/testing.h"

#include "nn/kernels.h"

enum { ROWS = 544, WIDEST = 480, SIBLINGS = 3, BRANCHES = 20 };

static Random stream = {5};

static void fill(int16_t *values, int count, int limit, int one_in)
{
    for (int i = 0; i < count; i++)
        values[i] =
            (int16_t)(random_below(&stream, one_in) ? 0
                                                    : random_below(&stream, 2 * limit + 1) - limit);
}

static Swap random_swap(void)
{
    Swap swap = {.removed = random_below(&stream, ROWS)};
    swap.added = random_below(&stream, ROWS);
    return swap;
}

/* Everything that a set of kernels computes from one set of inputs. */
typedef struct {
    int16_t summed[WIDEST], changed[WIDEST], activated[WIDEST], gated[WIDEST];
    int16_t multiplied[SIBLINGS][WIDEST], path[(MAX_CHANGES + 1) * WIDEST];
    int32_t scores[BRANCHES];
    float gathered[LANES], scattered[(ROWS + 1) * LANES], added[WIDEST];
    Term terms[ROWS], dots[ROWS];
} Results;

static void run_kernels(const Kernels *kernels, int width, int limit, Results *out)
{
    static int16_t weights[(ROWS + 1) * WIDEST];
    static float floats[(ROWS + 1) * WIDEST];
    int16_t values[SIBLINGS * ROWS];
    ActiveInputs active;
    Change change = {.count = width / LANES % (MAX_CHANGES + 1)};
    Branch branches[BRANCHES];
    stream = random_stream(width, limit);
    fill(weights, (ROWS + 1) * width, limit, 1);
    fill(values, COUNT_OF(values), INT16_MAX, 3);
    for (int i = 0; i < COUNT_OF(values); i += 2) /* to either side of what is negligible */
        values[i] /= 512;
    for (int i = 0; i < (ROWS + 1) * width; i++)
        floats[i] = (float)weights[i] / 7;
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        active.rows[i] = random_below(&stream, ROWS);
    for (int i = 0; i < change.count; i++)
        change.swaps[i] = random_swap();
    for (int i = 0, depth = 0; i < BRANCHES; i++) {
        depth = i < MAX_CHANGES ? i + 1 : 1 + random_below(&stream, MIN(depth + 1, MAX_CHANGES));
        branches[i] = (Branch){random_swap(), depth};
    }
    Matrix matrix = {ROWS, width, weights};
    memset(out, 0, sizeof *out);
    kernels->sum_rows(&matrix, active.rows, ACTIVE_INPUTS, out->summed);
    kernels->change_rows(&matrix, out->summed, &change, out->changed);
    kernels->activate(values, width, 2, out->activated);
    kernels->change_and_gate(&(Matrix){ROWS, width / (2 * LANES) * 2 * LANES, weights}, out->summed,
                             &change, out->gated);
    Activations siblings[SIBLINGS];
    for (int i = 0; i < SIBLINGS; i++) {
        siblings[i] = (Activations){.values = values + i * ROWS, .sums = out->multiplied[i]};
        memcpy(siblings[i].sums, out->changed, sizeof out->changed);
    }
    kernels->multiply(&(Matrix){ROWS - width + LANES, width, weights}, siblings, SIBLINGS);
    memcpy(out->path, out->summed, sizeof out->summed);
    kernels->score_tree(&matrix, out->path, values, branches, BRANCHES, out->scores);
    kernels->gather_rows(floats, ROWS, &active, out->gathered);
    kernels->scatter_rows(out->scattered, ROWS, &active, floats);

    float sparse[ROWS];
    for (int i = 0; i < ROWS; i++)
        sparse[i] = (float)values[i] / 9;
    Rows rows = {floats, width - random_below(&stream, LANES), width};
    int count = kernels->list_terms(sparse, ROWS, out->terms);
    kernels->add_terms(rows, out->terms, count, out->added);
    memcpy(out->dots, out->terms, sizeof out->dots);
    kernels->dot_terms(rows, out->dots, count, out->added);
}

static void expect_like_plain(const Kernels *kernels)
{
    static Results plain;
    static Results other;
    for (int width = LANES; width <= WIDEST; width += LANES) {
        for (int limit = 1000; limit < INT16_MAX; limit += 31000) { /* the second overflows */
            run_kernels(&KERNELS_PLAIN, width, limit, &plain);
            run_kernels(kernels, width, limit, &other);
            assert_memory_equal(&plain, &other, sizeof plain);
        }
    }
}

TEST(the_kernels_of_this_processor_equal_the_plain_ones)
{
    const Kernels *list[MAX_KERNELS];
    int count = kernels_available(list);
    if (count == 1)
        skip();
    for (int i = 1; i < count; i++) {
        print_message("%s\n", list[i]->name);
        expect_like_plain(list[i]);
    }
}

extern const Kernels KERNELS_EMULATED;

TEST(the_avx512_kernels_equal_the_plain_ones_in_emulation)
{
    expect_like_plain(&KERNELS_EMULATED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernels_of_this_processor_equal_the_plain_ones),
        cmocka_unit_test(the_avx512_kernels_equal_the_plain_ones_in_emulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
