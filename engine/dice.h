#pragma once

#include "base/error.h"
#include "base/random.h"

enum { DIE_FACES = 6, DISTINCT_ROLLS = 21, THROWS = 36 };

/* Both are 0 before the roll. */
typedef struct {
    int high, low;
} Dice;

extern const Dice ROLLS[DISTINCT_ROLLS];

static inline Dice dice_of(int a, int b)
{
    return a > b ? (Dice){a, b} : (Dice){b, a};
}

static inline bool is_rolled(Dice dice)
{
    return dice.high > 0;
}

static inline bool is_double(Dice dice)
{
    return dice.high == dice.low;
}

static inline float roll_chance(Dice dice)
{
    return (is_double(dice) ? 1.0F : 2.0F) / THROWS;
}

/* The place of these dice in ROLLS. */
static inline int roll_index(Dice dice)
{
    return dice.high * (dice.high - 1) / 2 + dice.low - 1;
}

/* The 36 equally likely throws, numbered from 0. */
static inline Dice dice_of_throw(int number)
{
    return dice_of(number / DIE_FACES + 1, number % DIE_FACES + 1);
}

Dice dice_throw(Random *random);

/* One die each, ties thrown again. `starter` is the seat, 0 or 1, with the higher die. */
Dice dice_throw_opening(Random *random, int *starter);

/* "31", "13", "3-1", "3,1" or "3 1". */
bool dice_parse(const char *text, Dice *dice, Error *error);

static inline bool is_face(char character)
{
    return character >= '1' && character <= '0' + DIE_FACES;
}
