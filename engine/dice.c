#include "engine/dice.h"

#include <string.h>

const Dice ROLLS[DISTINCT_ROLLS] = {
    {1, 1}, {2, 1}, {2, 2}, {3, 1}, {3, 2}, {3, 3}, {4, 1}, {4, 2}, {4, 3}, {4, 4}, {5, 1},
    {5, 2}, {5, 3}, {5, 4}, {5, 5}, {6, 1}, {6, 2}, {6, 3}, {6, 4}, {6, 5}, {6, 6},
};

Dice dice_throw(Random *random)
{
    return dice_of_throw(random_below(random, THROWS));
}

Dice dice_throw_opening(Random *random, int *starter)
{
    for (;;) {
        int number = random_below(random, THROWS);
        *starter = number / DIE_FACES < number % DIE_FACES;
        if (!is_double(dice_of_throw(number)))
            return dice_of_throw(number);
    }
}

bool dice_parse(const char *text, Dice *dice, Error *error)
{
    const char *first = text + strspn(text, " \t");
    const char *second = *first ? first + 1 + strspn(first + 1, " \t,-") : first;
    if (!is_face(*first) || !is_face(*second) || second[1 + strspn(second + 1, " \t")] != '\0')
        return bad_input(error, "'%.40s' is not a roll: give two dice from 1 to 6, such as 31",
                         text);
    *dice = dice_of(*first - '0', *second - '0');
    return true;
}
