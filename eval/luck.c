#include "eval/luck.h"

static double opening_mean(const RollValues *values, Opening opening)
{
    if (opening == OPENING_REROLL)
        return values->equities[MEAN_ROLL];
    double total = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        total += is_double(ROLLS[roll]) ? 0 : values->equities[roll];
    return total / (DISTINCT_ROLLS - DIE_FACES);
}

Luck luck_of_roll(Searcher *searcher, const Game *game, int index, int plies)
{
    SearchLimits limits = {.plies = plies};
    const Position *position = &game_action(game, index)->position;
    RollValues values;
    value_rolls(searcher, position, &limits, &values);
    double unit = searcher_stakes(searcher)->unit;
    double rolled = values.equities[roll_index(position->dice)];
    double expected = values.equities[MEAN_ROLL];

    if (is_opening(game, index)) {
        Position other_starts = position_flipped(position);
        expected = opening_mean(&values, position->rules.opening) / 2;
        value_rolls(searcher, &other_starts, &limits, &values);
        expected -= opening_mean(&values, position->rules.opening) / 2;
    }
    return (Luck){rolled - expected, (rolled - expected) * unit};
}

double luck_of_game(Searcher *searcher, const Game *game, int plies)
{
    double total = 0;
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        if (is_roll(action))
            total += (action->seat == 0 ? 1 : -1) * luck_of_roll(searcher, game, i, plies).absolute;
    }
    return total;
}
