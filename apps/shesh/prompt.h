#pragma once

#include "apps/support/client.h"

/* With editing and history on a terminal. Returns false when the input ends. */
bool prompt_for_line(LineReader *input, const char *prompt, char line[MAX_FIELD_TEXT]);
