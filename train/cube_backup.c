#include "train/cube_backup.h"

#include "eval/cube/cube.h"
#include "eval/cube/cube_rule.h"

static MoneyEquities after_cube_action(MoneyEquities rolling)
{
    for (int cube = 0; cube < MONEY_CUBES; cube++)
        if (cube != OWNER_OPP)
            rolling.with[cube] = (float)equity_after_cube_action(
                rolling.with[cube], 2 * rolling.with[OWNER_OPP], 1, false);
    return rolling;
}

MoneyEquities best_equities(const Board *board, const Play *plays, const Evaluation *evaluations,
                            int count)
{
    MoneyEquities best = {{0}};
    for (int i = 0; i < count; i++) {
        Board next = board_next(board, &plays[i]);
        MoneyEquities equities = equities_flipped(
            after_cube_action(money_equities(&next, evaluation_flipped(evaluations[i]), true)));
        for (int cube = 0; cube < MONEY_CUBES; cube++)
            if (i == 0 || equities.with[cube] > best.with[cube])
                best.with[cube] = equities.with[cube];
    }
    return best;
}

MoneyEquities through_cube_action(MoneyEquities rolling, MoneyEquities change)
{
    MoneyEquities acted = after_cube_action(rolling);
    bool is_taken = is_take(2 * rolling.with[OWNER_OPP], 1);
    for (int cube = 0; cube < MONEY_CUBES; cube++)
        if (acted.with[cube] > rolling.with[cube])
            change.with[cube] = is_taken ? 2 * change.with[OWNER_OPP] : 0;
    return change;
}
