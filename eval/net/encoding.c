#include "eval/net/encoding.h"

#include "base/common.h"

_Static_assert(ACTIVE_INPUTS == 2 * CHECKERS, "each checker turns on one input");

const char *const INPUTS_NAMES[] = {"thermometer", "classic", NULL};

static int heights_told_apart(Inputs inputs, int place)
{
    if (inputs == INPUTS_CLASSIC)
        return place == OFF || place == BAR ? 1 : 4;
    return place == OFF ? CHECKERS : 6;
}

void encoding_init(Encoding *encoding, Inputs inputs)
{
    *encoding = (Encoding){0};
    for (int place = 0; place < 2 * PLACES; place++) {
        int heights = heights_told_apart(inputs, place % PLACES);
        for (int height = 1; height <= CHECKERS; height++) /* higher ones repeat the top input */
            encoding->rows[place][height] = (uint16_t)(encoding->count + MIN(height, heights) - 1);
        encoding->count += heights;
    }
}

/* It copies the rows of all 15 heights for each place, and keeps only as many as there are
 * checkers. That is faster than a branch on the height. */
static uint16_t *encode_side(const uint16_t rows[PLACES][CHECKERS + 1], const Side *side,
                             uint16_t *out)
{
    FOR_EACH_POINT (place, occupied(side) | only(OFF)) {
        memcpy(out, &rows[place][1], CHECKERS * sizeof *out);
        out += side->at[place];
    }
    return out;
}

void encode_board(const Encoding *encoding, const Board *board, ActiveInputs *active)
{
    uint16_t rows[ACTIVE_INPUTS + CHECKERS];
    encode_side(encoding->rows + PLACES, &board->opp,
                encode_side(encoding->rows, &board->own, rows));
    memcpy(active->rows, rows, sizeof active->rows);
}

static Swap swap_of_step(const Encoding *encoding, Step step)
{
    return (Swap){.removed = encoding->rows[step.from][step.from_height],
                  .added = encoding->rows[step.to][step.to_height]};
}

/* A hit is a step of the opponent's, to the bar. */
static Step step_of_hit(int point, int height_on_bar)
{
    return (Step){PLACES + opposite(point), PLACES + BAR, 1, height_on_bar};
}

void encode_play(const Encoding *encoding, const Board *board, const Play *play, Change *change)
{
    int count = 0;
    Swap last = {.added = UINT16_MAX};
    for (int i = 0; i < play->count; i++) {
        Swap swap = swap_of_step(encoding, play->steps[i]);
        bool moves_on = swap.removed == last.added; /* one swap serves for both steps */
        last = (Swap){.removed = moves_on ? last.removed : swap.removed, .added = swap.added};
        count += !moves_on;
        change->swaps[count - 1] = last;
    }
    int on_bar = board->opp.at[BAR];
    FOR_EACH_POINT (point, play->hits)
        change->swaps[count++] = swap_of_step(encoding, step_of_hit(point, ++on_bar));
    change->count = count;
}

/* How many of a play's first steps, short of its last, are those of the play before. */
static int shared_steps(const Play *play, int length)
{
    uint32_t steps[MAX_STEPS];
    uint32_t before[MAX_STEPS];
    memcpy(steps, play[0].steps, sizeof steps);
    memcpy(before, play[-1].steps, sizeof before);
    int differing = steps[0] != before[0];
    if (length > 2)
        differing |= (steps[1] != before[1]) << 1 | (steps[2] != before[2]) << 2;
    return __builtin_ctz(differing | 1 << (length - 1));
}

void encode_plays(const Encoding *encoding, const Board *board, const PlayList *list,
                  PlayTree *restrict tree)
{
    /* A roll's plays all have as many steps. The empty play swaps a row for itself. */
    int length = MAX(list->plays[0].count, 1);
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const Play *play = &list->plays[i];
        int depth = i > 0 ? shared_steps(play, length) : 0;
#pragma GCC unroll 1
        do {
            Swap swap = swap_of_step(encoding, play->steps[depth++]);
            tree->branches[count++] = (Branch){swap, depth};
        } while (depth < length);
        int on_bar = board->opp.at[BAR];
        FOR_EACH_POINT (point, play->hits) {
            Swap swap = swap_of_step(encoding, step_of_hit(point, ++on_bar));
            tree->branches[count++] = (Branch){swap, ++depth};
        }
        tree->ends[i] = (uint16_t)(count - 1);
    }
    tree->count = count;
}

int checkers_moved(const Board *from, const Board *to)
{
    const uint8_t *before = (const uint8_t *)from;
    const uint8_t *after = (const uint8_t *)to;
    int total = 0;
    for (size_t i = 0; i < sizeof(Board); i++)
        total += abs(before[i] - after[i]);
    return total / 2; /* each left one place and came to another */
}

/* Lists the inputs of the checkers that stand higher in `side` than any does in `other`. */
static uint16_t *encode_surplus(const uint16_t rows[PLACES][CHECKERS + 1], const Side *side,
                                const Side *other, uint16_t *out)
{
    Side surplus;
    for (size_t place = 0; place < sizeof surplus.at; place++)
        surplus.at[place] = side->at[place] > other->at[place];
    FOR_EACH_POINT (place, occupied(&surplus) | surplus.at[OFF])
        for (int height = side->at[place]; height > other->at[place]; height--)
            *out++ = rows[place][height];
    return out;
}

void encode_difference(const Encoding *encoding, const Board *from, const Board *to, Change *change)
{
    uint16_t removed[MAX_CHANGES];
    uint16_t added[MAX_CHANGES];
    encode_surplus(encoding->rows + PLACES, &from->opp, &to->opp,
                   encode_surplus(encoding->rows, &from->own, &to->own, removed));
    uint16_t *end = encode_surplus(encoding->rows + PLACES, &to->opp, &from->opp,
                                   encode_surplus(encoding->rows, &to->own, &from->own, added));
    change->count = (int)(end - added);
    for (int i = 0; i < change->count; i++)
        change->swaps[i] = (Swap){.removed = removed[i], .added = added[i]};
}
