#include "eval/rollout/memo.h"

#include "base/common.h"

/* The first turns have a table of their own, or the flood of later ones would push them out. */
enum { FIRST_TURNS = 3, SLOTS = 2048 };

typedef struct {
    atomic_bool is_busy; /* a thread that finds it so goes without, and does not wait */
    Notes notes;
} Slot;

struct Memo {
    Slot first[SLOTS], later[SLOTS];
};

Memo *memo_create(void)
{
    return calloc(1, sizeof(Memo)); /* pages that are never used cost nothing */
}

static Slot *take_slot(Memo *memo, uint64_t key, int turn)
{
    if (!memo)
        return NULL;
    Slot *slot = &(turn < FIRST_TURNS ? memo->first : memo->later)[key % SLOTS];
    return atomic_exchange(&slot->is_busy, true) ? NULL : slot;
}

void memo_recall(Memo *memo, uint64_t key, int turn, Notes *notes)
{
    Slot *slot = take_slot(memo, key, turn);
    *notes = slot && slot->notes.key == key ? slot->notes : (Notes){.key = key};
    if (slot)
        slot->is_busy = false;
}

void memo_keep(Memo *memo, int turn, const Notes *notes)
{
    Slot *slot = take_slot(memo, notes->key, turn);
    if (slot) {
        slot->notes = *notes;
        slot->is_busy = false;
    }
}
