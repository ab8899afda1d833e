/* Plays as players write them, such as "24/18 13/7(2) 6/off". */
#pragma once

#include "engine/moves.h"

typedef struct {
    char text[64];
} PlayText;

/* Highest point first, with one checker's steps joined unless it hits on the way.
 * Empty for the empty play. */
PlayText play_text(const Play *play);

/* One from/to pair for each die, with 25 for the bar and 0 for off, as files and programs want. */
PlayText play_text_stepwise(const Play *play);

/* The same play with its steps in the order of play_text(), which is always a legal order. */
Play play_in_order(const Play *play);

/* Finds the legal play that the text means, or says which rule it breaks. */
bool play_parse(const char *text, const Board *board, Dice dice, Play *play, Error *error);

/* The same, but no text stands for a forced play, or for a roll that cannot be played. */
bool play_parse_or_forced(const char *text, const Board *board, Dice dice, Play *play,
                          Error *error);

/* Whether the text is notation at all, on any board. */
bool play_check_spelling(const char *text, Error *error);

/* Moves the checkers as written, whatever the dice. Returns false if even that cannot be done. */
bool play_force(const char *text, Board *board);
