#include "engine/rules.h"

const char *const VARIANT_NAMES[] = {"standard", "nackgammon", NULL};
const char *const OPENING_NAMES[] = {"dice", "reroll", NULL};
const char *const TRIPLE_NAMES[] = {"standard", "anywhere", "off", NULL};

Rules rules_default(void)
{
    return (Rules){.max_cube = DEFAULT_MAX_CUBE};
}

Board starting_board(Variant variant)
{
    Side nackgammon = {.at = {[24] = 2, [23] = 2, [13] = 4, [8] = 3, [6] = 4}};
    return variant == VARIANT_NACKGAMMON ? (Board){nackgammon, nackgammon} : board_start();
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
