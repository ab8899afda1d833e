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
    for (int side = 0; side < 2; side++) {
        for (int place = 0; place < PLACES; place++) {
            uint16_t *rows = side == 0 ? encoding->own[place] : encoding->opp[place];
            int heights = heights_told_apart(inputs, place);
            for (int height = 1; height <= CHECKERS;
                 height++) /* higher checkers repeat the top input */
                rows[height] = (uint16_t)(encoding->count + MIN(height, heights) - 1);
            encoding->count += heights;
        }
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
    encode_side(encoding->opp, &board->opp, encode_side(encoding->own, &board->own, rows));
    memcpy(active->rows, rows, sizeof active->rows);
}

static Swap swap_of_step(const Encoding *encoding, Step step)
{
    return (Swap){.removed = encoding->own[step.from][step.from_height],
                  .added = encoding->own[step.to][step.to_height]};
}

static Swap swap_of_hit(const Encoding *encoding, int point, int height_on_bar)
{
    return (Swap){.removed = encoding->opp[opposite(point)][1],
                  .added = encoding->opp[BAR][height_on_bar]};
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
        change->swaps[count++] = swap_of_hit(encoding, point, ++on_bar);
    change->count = count;
}

/* How many of a play's first steps, short of its last, are those of the play before. The
 * plays of one roll all have as many steps. */
static int shared_steps(const Play *play, const Play *before)
{
    uint32_t steps[MAX_STEPS];
    uint32_t others[MAX_STEPS];
    memcpy(steps, play->steps, sizeof steps);
    memcpy(others, before->steps, sizeof others);
    int differing = (steps[0] != others[0]) | (steps[1] != others[1]) << 1 |
                    (steps[2] != others[2]) << 2 | 1 << (play->count - 1);
    return __builtin_ctz(differing);
}

void encode_plays(const Encoding *encoding, const Board *board, const PlayList *list,
                  PlayTree *tree)
{
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const Play *play = &list->plays[i];
        int depth = i > 0 ? shared_steps(play, play - 1) : 0;
        do { /* the empty play swaps a row for itself */
            Swap swap = swap_of_step(encoding, play->steps[depth++]);
            tree->branches[count++] = (Branch){swap, depth};
        } while (depth < play->count);
        int on_bar = board->opp.at[BAR];
        FOR_EACH_POINT (point, play->hits)
            tree->branches[count++] = (Branch){swap_of_hit(encoding, point, ++on_bar), ++depth};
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
    encode_surplus(encoding->opp, &from->opp, &to->opp,
                   encode_surplus(encoding->own, &from->own, &to->own, removed));
    uint16_t *end = encode_surplus(encoding->opp, &to->opp, &from->opp,
                                   encode_surplus(encoding->own, &to->own, &from->own, added));
    change->count = (int)(end - added);
    for (int i = 0; i < change->count; i++)
        change->swaps[i] = (Swap){.removed = removed[i], .added = added[i]};
}
