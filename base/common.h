/* The few helpers that C leaves out. */
#pragma once

#include "base/os/memory.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Before a declaration: `release` is called with the variable's address when it goes out of scope,
 * so the variable must be fit for that at every return. For JSON, jansson has json_auto_t. */
#define FREED_BY(release) __attribute__((cleanup(release)))
