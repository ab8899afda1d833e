/* Matches that a level plays against itself, kept with the cost of every choice that it had. They
 * show what any other player would lose there, without another search. */
#pragma once

#include "eval/play/level.h"
#include "study/analysis.h"

/* Appends the decisions of one match to `record`. */
bool record_match(Searcher *searcher, const SearchLimits *judge, const Strength *player, int length,
                  Deal deal, Buffer *record, Error *error);

/* Sums of equity. */
typedef struct {
    LossTally whole;
    double by_area[AREAS];
    double slight, blunders, gross; /* in errors under 0.02, of 0.08 or more, and of 0.3 or more */
} Losses;

/* Adds what the player loses on a record's decisions, each faced so many times. */
void add_losses(Searcher *searcher, Strength player, const Buffer *record, int times,
                Losses *losses);
