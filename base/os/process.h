/* Another program that we run, and that cannot outlive us, even if we are killed. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

/* Starts as {0}. */
typedef struct {
    pid_t id;
    int socket;   /* its standard input and output */
    int lifeline; /* when this closes, it and all that it started are killed */
} Child;

/* Runs a shell command. */
bool child_start(Child *child, const char *command, Error *error);
bool child_has_exited(const Child *child);
void child_stop(Child *child);

/* Whether a program is on the PATH, or else in `folder`. */
bool is_installed(const char *program, const char *folder);
