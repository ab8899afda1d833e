/* Another program that we run, and that cannot outlive us, even if we are killed. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* Starts as {0}. */
typedef struct {
    intptr_t id;
    int socket;        /* its standard input and output */
    intptr_t lifeline; /* when this closes, it and all that it started are killed */
} Child;

/* Runs a command of the system's shell: sh, or cmd.exe. */
bool child_start(Child *child, const char *command, Error *error);

/* Runs an installed program, and discards what it prints. */
bool child_start_silent(Child *child, const char *program, const char *arguments, Error *error);

bool child_has_exited(const Child *child);
void child_stop(Child *child);

/* Whether a program is on the PATH, or where the system keeps its games. */
bool is_installed(const char *program);
