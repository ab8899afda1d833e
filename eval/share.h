/* A long run cut into parts, for many machines to play, and put together again. A part's results
 * travel as a share: a string that JSON can hold. */
#pragma once

#include "base/buffer.h"
#include "base/json/values.h"

enum { MAX_PARTS = 100000 };

/* The `number`th of `count`, from 1. All zero for a run that is whole. */
typedef struct {
    int number, count;
} Part;

bool part_parse(const char *text, Part *part, Error *error); /* "K/N" */

/* The part has the items from its first, up to the next part's first. */
static inline int64_t part_first(Part part, int64_t items)
{
    return part.count == 0 ? 0 : items * (part.number - 1) / part.count;
}

static inline int64_t part_end(Part part, int64_t items)
{
    return part.count == 0 ? items : items * part.number / part.count;
}

typedef struct {
    Buffer run;     /* `name = value` lines, which are the same in all the shares of one run */
    Buffer results; /* in order, so that the next part's can follow them */
} Share;

void share_free(Share *share);

/* Gives a command's answer its `part` and its `share`. */
bool set_share(json_t *answer, const char *command, Part part, const Share *share, Error *error);

/* Joins the shares of one run of a command, given in any order. Each item of the list is a share,
 * or an answer with one and perhaps a `file` to name it by. All the parts must be there, or if
 * `is_partial`, the first few. `last` gets the last one. Free `whole` even on failure. */
bool join_shares(const json_t *list, const char *command, bool is_partial, Share *whole, Part *last,
                 Error *error);
