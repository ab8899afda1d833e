/* One line of a game in a .mat file, cut into its entries. */
#pragma once

#include "engine/game.h"

typedef enum {
    ENTRY_NUMBER,
    ENTRY_EMPTY, /* a cell that holds only "???" */
    ENTRY_ROLL,
    ENTRY_CUBE,
    ENTRY_WINS,
    ENTRY_LOSES,
} EntryKind;

typedef struct {
    EntryKind kind;
    Dice dice;
    ActionKind cube_action;
    int indent;     /* columns of blank before it */
    char text[512]; /* what follows the dice or the word */
} Entry;

/* Reads the entry at `*at`, and moves past it. Returns false at the end of the line, or, with
 * `*at` still on text, if no entry starts there. */
bool next_entry(const char **at, Entry *entry);

/* Some exports leave "North : 0" from the heading in a cell that has no turn. This writes question
 * marks over each such cell of one player. */
void empty_stale_cells(char *line, const char *name);
