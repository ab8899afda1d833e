#include "engine/partial_play.h"

#include "base/common.h"

PartialPlay partial_begin(const Board *board, Dice dice, const PlayList *legal)
{
    return (PartialPlay){legal,
                         *board,
                         *board,
                         {dice.high, dice.low, dice.low, dice.low},
                         is_double(dice) ? MAX_STEPS : 2};
}

const Play *partial_result(const PartialPlay *partial)
{
    Board next = board_flipped(&partial->board);
    return find_play(partial->legal, &partial->start, &next);
}

static PartialPlay with_die_played(const PartialPlay *partial, int index, int from)
{
    int to = MAX(from - partial->dice[index], OFF);
    bool hits = to != OFF && partial->board.opp.at[opposite(to)] == 1;
    Play step = {{{from, to}}, 1, hits ? only(to) : NO_POINTS};
    PartialPlay next = *partial;
    next.board = board_after(&partial->board, &step);
    memmove(&next.dice[index], &next.dice[index + 1], (--next.dice_left - index) * sizeof(int));
    return next;
}

static bool can_finish(const PartialPlay *partial)
{
    for (int index = 0; index < partial->dice_left; index++) {
        FOR_EACH_POINT (from, step_sources(&partial->board, partial->dice[index])) {
            PartialPlay next = with_die_played(partial, index, from);
            if (can_finish(&next))
                return true;
        }
    }
    return partial_result(partial);
}

bool partial_play_die(PartialPlay *partial, int from, int die)
{
    int index = 0;
    while (index < partial->dice_left && partial->dice[index] != die)
        index++;
    if (index == partial->dice_left || from <= OFF || from > BAR ||
        !contains(step_sources(&partial->board, die), from))
        return false;
    PartialPlay next = with_die_played(partial, index, from);
    if (!can_finish(&next))
        return false;
    *partial = next;
    return true;
}

/* Where either die would bear off, the lower is used, which leaves the more choice. */
bool partial_step(PartialPlay *partial, int from, int to)
{
    for (int index = partial->dice_left - 1; index >= 0 && from > OFF; index--) {
        int die = partial->dice[index];
        if (MAX(from - die, OFF) == to && partial_play_die(partial, from, die))
            return true;
    }
    return false;
}

/* A breadth-first search, in which `routes` is the queue. */
int partial_routes(const PartialPlay *partial, int start, Route routes[PLACES])
{
    PartialPlay after[PLACES]; /* each route */
    PointSet reached = NO_POINTS;
    int count = 0;
    for (int head = -1; head < count; head++) {
        Route route = head < 0 ? (Route){0} : routes[head];
        int from = head < 0 ? start : route.steps[route.count - 1].to;
        for (int may_hit = 0; may_hit <= 1; may_hit++) {
            for (int to = MAX(from - DIE_FACES, OFF); to < from; to++) {
                PartialPlay next = head < 0 ? *partial : after[head];
                bool hits = to > OFF && next.board.opp.at[opposite(to)] > 0;
                if (hits != may_hit || contains(reached, to) || !partial_step(&next, from, to))
                    continue;
                reached |= only(to);
                after[count] = next;
                routes[count] = route;
                routes[count].steps[routes[count].count++] = (Step){.from = from, .to = to};
                count++;
            }
        }
    }
    return count;
}
