#include "engine/rules.h"

const char *const OPENING_NAMES[] = {"dice", "reroll", NULL};
const char *const TRIPLE_NAMES[] = {"standard", "anywhere", "off", NULL};

Rules rules_default(void)
{
    return (Rules){.max_cube = DEFAULT_MAX_CUBE};
}

int win_size(const Side *loser, Triple triple)
{
    if (loser->at[OFF] > 0)
        return SINGLE;
    return occupied(loser) & triple_zone(triple) ? BACKGAMMON : GAMMON;
}

bool is_cube_value(int value)
{
    return value >= 1 && value <= LARGEST_CUBE && (value & (value - 1)) == 0;
}
