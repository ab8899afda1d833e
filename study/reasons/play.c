#include "study/reasons/play.h"

/* The net itself errs by more than this. */
static const float TOO_CLOSE_TO_EXPLAIN = 0.005F;

Reasons play_reasons(Searcher *searcher, const Comparison *comparison)
{
    if (comparison->made.loss < TOO_CLOSE_TO_EXPLAIN)
        return (Reasons){1, {{WHY_CLOSE}}};

    Inquiry inquiry = inquiry_begin(comparison);
    if (has_contact(inquiry.best) || has_contact(inquiry.made)) {
        look_at_hits(&inquiry);
        look_at_points(&inquiry);
        look_at_back_checkers(&inquiry);
        look_at_spares(&inquiry);
        look_at_replies(&inquiry, searcher);
    }
    look_at_race(&inquiry);
    charge_suspects(&inquiry);

    bool is_unclear = inquiry.reasons.count == 0;
    look_at_chances(&inquiry, searcher_engine(searcher)->met);
    if (is_unclear)
        add_reason(&inquiry.reasons, (Reason){WHY_UNCLEAR});
    return inquiry.reasons;
}
