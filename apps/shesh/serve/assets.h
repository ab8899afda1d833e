/* The browser board's files, built into the program. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path, *type;
    const char *text;
} Asset;

const Asset *find_asset(const char *path);
