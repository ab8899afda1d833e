/* Reasons as text for a terminal, and as JSON. */
#pragma once

#include "base/json/values.h"
#include "study/reasons/reason.h"

typedef struct {
    char text[160];
} Words;

Words reason_text(const Reason *reason);

/* A line for each, after so many spaces. */
void write_reasons(Page *out, const Reasons *reasons, int indent);

/* A list of {"kind", "text"}, with each figure under its blank's name. */
json_t *reasons_json(const Reasons *reasons);

/* Reads such a list, which may be NULL, and needs no `text`. It skips a reason whose kind is
 * unknown or whose figures are not all there. */
Reasons reasons_from_json(const json_t *list);
