/* What people wrote in a match file about the match, a game or a turn, as plain text. */
#pragma once

#include "engine/match.h"

/* Adds a paragraph to a comment, which may be NO_COMMENT. Only what may be shown on a terminal, and
 * line breaks, are kept. Text that is all blank adds nothing. */
bool match_add_comment(Match *match, CommentId *comment, const char *text, Error *error);

/* "" for NO_COMMENT. It lasts until the next one is added. */
static inline const char *comment_text(const Match *match, CommentId comment)
{
    return comment == NO_COMMENT ? "" : match->comments.data + comment;
}
