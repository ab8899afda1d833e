/* JSON as one line of text. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>

/* Takes over the value. The caller frees the text. */
char *json_line(json_t *value);

/* Appends the same text, and leaves the value to the caller. */
void write_json(Buffer *out, json_t *value);
