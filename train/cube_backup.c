#include "train/cube_backup.h"

#include "base/common.h"
#include "eval/cube.h"

static MoneyEquities after_cube_action(MoneyEquities rolling)
{
    float doubled = MIN(2 * rolling.with[OWNER_OPP], 1);
    for (int cube = 0; cube < MONEY_CUBES; cube++)
        if (cube != OWNER_OPP)
            rolling.with[cube] = MAX(rolling.with[cube], doubled);
    return rolling;
}

MoneyEquities best_equities(const Board *board, const Play *plays, const Appraisal *appraisals,
                            int count)
{
    MoneyEquities best = {{0}};
    for (int i = 0; i < count; i++) {
        Board next = board_next(board, &plays[i]);
        MoneyEquities equities = equities_flipped(
            after_cube_action(money_equities(&next, appraisal_flipped(appraisals[i]), true)));
        for (int cube = 0; cube < MONEY_CUBES; cube++)
            if (i == 0 || equities.with[cube] > best.with[cube])
                best.with[cube] = equities.with[cube];
    }
    return best;
}

MoneyEquities through_cube_action(MoneyEquities rolling, MoneyEquities change)
{
    MoneyEquities acted = after_cube_action(rolling);
    bool is_taken = 2 * rolling.with[OWNER_OPP] < 1;
    for (int cube = 0; cube < MONEY_CUBES; cube++)
        if (acted.with[cube] > rolling.with[cube])
            change.with[cube] = is_taken ? 2 * change.with[OWNER_OPP] : 0;
    return change;
}
