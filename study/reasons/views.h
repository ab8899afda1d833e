/* Reasons as text for a terminal, and as JSON. */
#pragma once

#include "base/json.h"
#include "study/reasons/reason.h"

typedef struct {
    char text[160];
} Words;

Words reason_text(const Reason *reason);

/* A line for each, after so many spaces. */
void write_reasons(Page *out, const Reasons *reasons, int indent);

/* A list of {"kind", "text"}, with each figure under its blank's name. */
json_t *reasons_json(const Reasons *reasons);

/* A list of the kinds' names. */
json_t *reason_set_json(ReasonSet set);

/* Older summaries have no such list, so it may be NULL. Unknown names are skipped. */
ReasonSet reason_set_from_json(const json_t *names);
