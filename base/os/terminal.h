/* The standard streams. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);
int terminal_width(FILE *stream);
