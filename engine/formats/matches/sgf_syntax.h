/* SGF's syntax, without its meaning. Of a tree's variations, only the first is followed. */
#pragma once

#include "base/buffer.h"

enum { DEEPEST_SGF = 1000 };

typedef enum { SGF_GAME, SGF_VALUE, SGF_NODE_END, SGF_GAME_END, SGF_END } SgfEvent;

/* Starts as {text, 1}. */
typedef struct {
    const char *at;
    int line;
    int depth;
    bool is_in_node, is_past_main_line;
    char property[8];
    char value[256]; /* cut short if longer, as only comments and analysis are */
    const char *value_start;
} SgfScanner;

bool sgf_begins_game(const char *text);
bool sgf_next(SgfScanner *scanner, SgfEvent *event, Error *error);

/* Appends all of the last value, however long. */
void sgf_whole_value(const SgfScanner *scanner, Buffer *text);
