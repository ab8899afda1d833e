/* Practice on a player's own mistakes, by spaced repetition. Days are counted from 1970. */
#pragma once

#include "study/career/career.h"

/* How well a card is known. A card that was never asked has {0}. */
typedef struct {
    bool was_asked;
    int streak; /* of right answers */
    int due;    /* the day when it comes back */
} Memory;

typedef struct {
    const PlayedMistake *played;
    Memory memory;
} Card;

typedef struct {
    Card *cards;
    int count;
} Deck;

/* A card for each position, the costliest first, and all of them new. */
bool deck_make(const Career *career, Deck *deck, Error *error);
void deck_free(Deck *deck);

/* Keeps the cards that are due: first those that were asked before, and then the new ones. */
void deck_keep_due(Deck *deck, int today);

Memory memory_after(Memory before, bool is_right, int today);
