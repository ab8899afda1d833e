/* The standard streams. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);
int terminal_width(FILE *stream);

/* Whether standard input has bytes, or its end, to be read at once. It does not know of those that
 * stdio has taken already, so it may say no when reading would not wait. */
bool is_input_waiting(void);
