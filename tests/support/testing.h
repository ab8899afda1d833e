/* What every unit test needs. */
#pragma once

#include "base/common.h"
#include "eval/search/search.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_ = (actual);                                                                 \
        double expected_ = (expected);                                                             \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                           \
            fail_msg("%s is %.7g, not %.7g", #actual, actual_, expected_);                         \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("'%s' lacks '%s'", text, part);                                               \
    } while (0)

/* Under a sanitizer or an emulator. */
bool is_slow_machine(void);

/* `full` under scripts/test --full, and otherwise `quick`. */
int how_many(int quick, int full);

/* POSITION [DICE], and then perhaps "; name value" settings. */
Position position_from(const char *text);

/* From anywhere in a game, and from places that no game reaches. */
Board random_board(Random *random);
Position random_position(Random *random);

const Engine *default_engine(void);
Searcher *default_searcher(void);

/* A path in a folder that is removed at exit. It lasts until the next call. */
const char *scratch_path(const char *name);
