/* Two plays differ in many ways. A difference becomes a reason only if the equities bear it out. */
#pragma once

#include "study/reasons/comparison.h"
#include "study/reasons/measures.h"
#include "study/reasons/reason.h"

enum { MOST_SUSPECTS = 32 };

typedef struct {
    Reason reason;
    uint64_t sharers; /* bit i is set if the comparison's better[i] has the same flaw */
} Suspect;

typedef struct {
    const Comparison *comparison;
    const Board *before, *best, *made; /* the comparison's, each seen by the side that plays */
    Reasons reasons;
    int suspect_count;
    Suspect suspects[MOST_SUSPECTS];
} Inquiry;

Inquiry inquiry_begin(const Comparison *comparison);

/* Adds a reason that answers for so much equity, unless that is too small a part of the loss. */
void charge(Inquiry *inquiry, Reason reason, float equity);

/* Notes a flaw of the made play, and the better plays that share it: those whose count is as near
 * the made play's as the best one's. Nothing is noted if those two counts are equal. */
void suspect(Inquiry *inquiry, Reason reason, Measure *measure, int point);

/* The same, for a reason whose figures are the made play's count and the best one's. */
void suspect_count(Inquiry *inquiry, ReasonKind kind, Measure *measure, int point);

/* The same, for a reason whose figure is the point. */
void suspect_point(Inquiry *inquiry, ReasonKind kind, Measure *measure, int point);

/* Charges each flaw with the least loss of any play that shares it. So if another play gives up the
 * same anchor and loses nothing, the anchor is not to blame. Call it once all else is charged. */
void charge_suspects(Inquiry *inquiry);
