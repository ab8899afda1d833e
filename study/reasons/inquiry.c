#include "study/reasons/inquiry.h"

#include "study/reasons/kinds.h"

#include <math.h>

_Static_assert(MOST_BETTER_PLAYS <= 64, "each has a bit of `sharers`");

static const float LEAST_SHARE_OF_LOSS = 1.0F / 3, LEAST_ADDED_SHARE = 1.0F / 6;
static const float ALWAYS_ENOUGH = 0.08F; /* a blunder by itself, however much else is lost */
static const float MAJOR_FLAW = 0.78F;    /* in salience: most hits, points, anchors and primes */

Inquiry inquiry_begin(const Comparison *comparison)
{
    return (Inquiry){.comparison = comparison,
                     .before = &comparison->position.board,
                     .best = &comparison->best.board,
                     .made = &comparison->made.board};
}

static bool is_enough(const Inquiry *inquiry, float equity)
{
    return equity >= MIN(LEAST_SHARE_OF_LOSS * inquiry->comparison->made.loss, ALWAYS_ENOUGH);
}

/* Shares overlap: a rare flaw is charged with the whole loss, though the plays that have it also
 * miss the hit. The square root evens them out, so that the kinds' salience counts for more. */
static float weight_of(const Inquiry *inquiry, float equity)
{
    return sqrtf(MIN(equity / inquiry->comparison->made.loss, 1));
}

void charge(Inquiry *inquiry, Reason reason, float equity)
{
    if (!is_enough(inquiry, equity))
        return;
    reason.weight *= weight_of(inquiry, equity);
    add_reason(&inquiry->reasons, reason);
}

/* The least loss among the made play and the better plays whose bits are set. A comparison holds
 * only so many plays, so if it is full, its last one stands in for those left out. */
static float least_loss(const Comparison *comparison, uint64_t plays)
{
    float least = comparison->made.loss;
    for (int i = 0; i < comparison->better_count; i++)
        if (plays >> i & 1 || i == MOST_BETTER_PLAYS - 1)
            least = MIN(least, comparison->better[i].loss);
    return least;
}

void suspect(Inquiry *inquiry, Reason reason, Measure *measure, int point)
{
    const Comparison *comparison = inquiry->comparison;
    int best = measure(inquiry->best, point);
    int made = measure(inquiry->made, point);
    if (best == made || inquiry->suspect_count == MOST_SUSPECTS)
        return;
    uint64_t sharers = 0;
    for (int i = 0; i < comparison->better_count; i++) {
        int count = measure(&comparison->better[i].board, point);
        sharers |= (uint64_t)(abs(count - made) <= abs(count - best)) << i;
    }
    inquiry->suspects[inquiry->suspect_count++] = (Suspect){reason, sharers};
}

void suspect_count(Inquiry *inquiry, ReasonKind kind, Measure *measure, int point)
{
    suspect(inquiry, REASON(kind, measure(inquiry->made, point), measure(inquiry->best, point)),
            measure, point);
}

void suspect_point(Inquiry *inquiry, ReasonKind kind, Measure *measure, int point)
{
    suspect(inquiry, REASON(kind, point), measure, point);
}

static float salience_of(const Suspect *flaw)
{
    return flaw->reason.weight * KINDS_OF_REASON[flaw->reason.kind].salience;
}

/* If there are two good things to do, a play loses much only by doing neither. */
static void charge_a_pair(Inquiry *inquiry)
{
    const Suspect *end = inquiry->suspects + inquiry->suspect_count;
    const Suspect *pair[2] = {0};
    float heaviest = 0;
    for (const Suspect *first = inquiry->suspects; first < end; first++) {
        for (const Suspect *second = first + 1; second < end; second++) {
            float equity = least_loss(inquiry->comparison, first->sharers & second->sharers);
            float weight = equity * salience_of(first) * salience_of(second);
            if (weight > heaviest && is_enough(inquiry, equity) &&
                !is_same_topic(first->reason.kind, second->reason.kind)) {
                heaviest = weight;
                pair[0] = first;
                pair[1] = second;
            }
        }
    }
    for (int i = 0; i < 2 && pair[i]; i++)
        charge(inquiry, pair[i]->reason,
               least_loss(inquiry->comparison, pair[0]->sharers & pair[1]->sharers));
}

/* The weightiest flaw not yet considered, or -1 if none explains enough of the loss. */
static int weightiest_suspect(const Inquiry *inquiry, const bool *was_considered)
{
    int weightiest = -1;
    float most = 0;
    for (int i = 0; i < inquiry->suspect_count; i++) {
        float equity = least_loss(inquiry->comparison, inquiry->suspects[i].sharers);
        float weight = salience_of(&inquiry->suspects[i]) * weight_of(inquiry, equity);
        if (!was_considered[i] && is_enough(inquiry, equity) && weight > most) {
            weightiest = i;
            most = weight;
        }
    }
    return weightiest;
}

/* The second-best play would be charged with every way in which it differs from the best: one that
 * splits instead of making a point, with the split too. So after the first flaw, a minor one must
 * add to the loss of the plays that share all the flaws before it. */
void charge_suspects(Inquiry *inquiry)
{
    const Comparison *comparison = inquiry->comparison;
    bool was_considered[MOST_SUSPECTS] = {0};
    uint64_t sharers = UINT64_MAX;
    float explained = 0;
    for (int i; (i = weightiest_suspect(inquiry, was_considered)) >= 0; was_considered[i] = true) {
        const Suspect *flaw = &inquiry->suspects[i];
        float together = least_loss(comparison, sharers & flaw->sharers);
        if (salience_of(flaw) < MAJOR_FLAW &&
            together - explained < LEAST_ADDED_SHARE * comparison->made.loss)
            continue;
        charge(inquiry, flaw->reason, least_loss(comparison, flaw->sharers));
        sharers &= flaw->sharers;
        explained = together;
    }
    if (inquiry->reasons.count == 0)
        charge_a_pair(inquiry);
}
