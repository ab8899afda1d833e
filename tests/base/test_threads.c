#include "tests/support/testing.h"

#include "base/ordered.h"

static Error error;

static void count_call(void *counts, int task, int thread)
{
    (void)thread;
    ((int *)counts)[task]++;
}

TEST(a_pool_runs_each_task_once)
{
    Pool *pool = pool_create(4, &error);
    int counts[7] = {0};
    for (int round = 0; round < 700; round++)
        pool_run(pool, round % 7 + 1, count_call, counts);
    for (int task = 0; task < 7; task++)
        assert_int_equal(counts[task], 100 * (7 - task));
    pool_destroy(pool);
}

static void square(void *context, int64_t item, int thread, void *result)
{
    (void)context;
    (void)thread;
    *(int64_t *)result = item * item;
}

static bool expect_next(void *next, int64_t item, void *result)
{
    *(int64_t *)next += item == *(int64_t *)next && *(int64_t *)result == item * item;
    return item < 999;
}

TEST(ordered_work_stops_at_the_same_item_on_any_threads)
{
    for (int threads = 1; threads <= 4; threads++) {
        Pool *pool = pool_create(threads, &error);
        int64_t next = 5;
        assert_true(run_in_order(
            pool, &(OrderedWork){5, 5000, sizeof(int64_t), &next, square, expect_next}, &error));
        assert_int_equal(next, 1000);
        pool_destroy(pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_runs_each_task_once),
        cmocka_unit_test(ordered_work_stops_at_the_same_item_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
