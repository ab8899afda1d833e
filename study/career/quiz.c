#include "study/career/quiz.h"

#include "base/common.h"
#include "study/ordering.h"

#include <assert.h>

/* Until a card comes back, by its streak. */
static const int DAYS_OF_REST[] = {0, 1, 3, 9, 27, 81, 243};
enum { STREAK_IF_KNOWN_AT_ONCE = 3 };

/* Cards that were asked before come first. Otherwise they keep the order of the career's mistakes.
 */
static int dealing_order(const void *a, const void *b)
{
    const Card *first = a;
    const Card *second = b;
    return larger_first(first->memory.was_asked, second->memory.was_asked,
                        first->played - second->played);
}

static int compare_positions(const Card *first, const Card *second)
{
    return strcmp(first->played->mistake->xgid.text, second->played->mistake->xgid.text);
}

static int by_position(const void *a, const void *b)
{
    int order = compare_positions(a, b);
    return order ? order : dealing_order(a, b);
}

bool deck_make(const Career *career, Deck *deck, Error *error)
{
    int count = listed_mistake_count(career);
    Card *cards = allocate(count, sizeof *cards);
    *deck = (Deck){.cards = cards};
    if (!cards)
        return out_of_memory(error);
    for (int i = 0; i < count; i++)
        cards[i].played = &career->mistakes[i];

    /* Sorting brings the mistakes in one position together, with the costliest at their head. */
    qsort(cards, count, sizeof *cards, by_position);
    for (int i = 0; i < count; i++)
        if (i == 0 || compare_positions(&cards[i], &cards[deck->count - 1]) != 0)
            cards[deck->count++] = cards[i];
    qsort(cards, deck->count, sizeof *cards, dealing_order);
    return true;
}

void deck_free(Deck *deck)
{
    free(deck->cards);
}

void deck_keep_due(Deck *deck, int today)
{
    int kept = 0;
    for (const Card *card = deck->cards; card < deck->cards + deck->count; card++)
        if (!card->memory.was_asked || card->memory.due <= today)
            deck->cards[kept++] = *card;
    deck->count = kept;
    qsort(deck->cards, kept, sizeof *deck->cards, dealing_order);
}

Memory memory_after(Memory before, bool is_right, int today)
{
    assert(before.streak >= 0);
    int streak = 0;
    if (is_right)
        streak = before.was_asked ? before.streak + 1 : STREAK_IF_KNOWN_AT_ONCE;
    return (Memory){.was_asked = true,
                    .streak = streak,
                    .due = today + DAYS_OF_REST[MIN(streak, COUNT_OF(DAYS_OF_REST) - 1)]};
}
