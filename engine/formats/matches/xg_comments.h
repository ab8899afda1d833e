/* The comments of an XG file: a line of RTF for each, which the records refer to by number. */
#pragma once

#include "engine/comments.h"

typedef struct {
    Buffer lines; /* of Reader */
} XgComments;

/* The result points into `member`. Free it even on failure. */
bool xg_comments_open(Reader member, XgComments *comments, Error *error);
void xg_comments_free(XgComments *comments);

/* Adds the comment of this number, if there is one, to one of the match's. XG gives each to one
 * record, so it is then used up. */
bool xg_comment_take(XgComments *comments, int number, Match *match, CommentId *comment,
                     Error *error);
