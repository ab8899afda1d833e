/* The one rule for double, take or pass. All equities are the doubler's, in the same units. */
#pragma once

#include <stdbool.h>

static inline bool is_take(double taken, double passed)
{
    return taken < passed;
}

static inline bool is_beaver(double taken, bool may_beaver)
{
    return may_beaver && taken < 0;
}

/* Against the best answer. */
static inline double equity_of_double(double taken, double passed, bool may_beaver)
{
    return is_beaver(taken, may_beaver) ? 2 * taken : is_take(taken, passed) ? taken : passed;
}

static inline double equity_after_cube_action(double kept, double taken, double passed,
                                              bool may_beaver)
{
    double doubled = equity_of_double(taken, passed, may_beaver);
    return kept > doubled ? kept : doubled;
}
