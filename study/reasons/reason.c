#include "study/reasons/reason.h"

#include "study/reasons/kinds.h"

#include <math.h>

void add_reason(Reasons *reasons, Reason reason)
{
    reason.weight *= KINDS_OF_REASON[reason.kind].salience;

    /* It would replace one on its topic, or else take a free place, or else the last. */
    int place = 0;
    while (place < reasons->count && !is_same_topic(reasons->items[place].kind, reason.kind))
        place++;
    place = MIN(place, MOST_REASONS - 1);
    if (place < reasons->count && reasons->items[place].weight >= reason.weight)
        return;
    reasons->count = MAX(reasons->count, place + 1);
    for (; place > 0 && reasons->items[place - 1].weight < reason.weight; place--)
        reasons->items[place] = reasons->items[place - 1];
    reasons->items[place] = reason;
}

bool has_reason(const Reasons *reasons, ReasonKind kind)
{
    for (int i = 0; i < reasons->count; i++)
        if (reasons->items[i].kind == kind)
            return true;
    return false;
}

double tenths(double figure)
{
    return round(10 * figure) / 10;
}
