/* GNU Backgammon's SGF. White is seat 0. */
#pragma once

#include "engine/match.h"

void sgf_write(const Match *match, Buffer *out);

/* What an analysis adds to an action's node. Each line of the remarks joins its comment, after a
 * mark by which the reader leaves it out again. */
typedef struct {
    Buffer properties, remarks;
} SgfNotes;

#define SGF_REMARK_MARK "[shesh] "

typedef void SgfAnnotator(void *context, int game, int action, SgfNotes *notes);
void sgf_write_annotated(const Match *match, SgfAnnotator *annotate, void *context, Buffer *out);

void sgf_write_steps(int seat, const Play *play, Buffer *out); /* as pairs of letters */

/* `text` is UTF-8. The match is the caller's to free, even on failure. */
bool sgf_read(const char *text, Match *match, Error *error);

/* The letters a to x are White's points 1 to 24, y is the bar and z is off. */
static inline char sgf_letter(int seat, int place)
{
    if (place == BAR || place == OFF)
        return place == BAR ? 'y' : 'z';
    return (char)('a' + (seat == 0 ? place : opposite(place)) - 1);
}

/* -1 for any other character. */
static inline int sgf_place(int seat, char letter)
{
    if (letter < 'a' || letter > 'x')
        return letter == 'y' ? BAR : letter == 'z' ? OFF : -1;
    return seat == 0 ? letter - 'a' + 1 : opposite(letter - 'a' + 1);
}
