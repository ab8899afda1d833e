/* A decision with our judgement of it, as a line of JSON or a record of a NumPy array. */
#pragma once

#include "base/json/values.h"
#include "eval/search/search.h"

/* With dice it is a play to make, and without them a cube decision. */
typedef struct {
    Position position;
    CubeDecision cube;
    float other; /* the equity of any play that is not listed */
    int play_count;
    JudgedPlay plays[]; /* best first */
} Label;

static inline size_t label_size(int top)
{
    return sizeof(Label) + top * sizeof(JudgedPlay);
}

/* Judges the label's position, and lists up to `top` plays, all at the full depth. */
void label_judge(Label *label, Searcher *searcher, const SearchLimits *limits, int top);

json_t *label_json(const Label *label, const Met *met);

/* A .npy file of `count` records, each with room for `top` plays. docs/formats.md has the fields.
 */
void write_records_header(int64_t count, int top, Buffer *out);
void write_record(const Label *label, int top, Buffer *out);
size_t record_size(int top);
