/* The machine, and this process on it. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

int available_cores(void);

/* For runs that were given no seed. It is short enough to type, and exact in JSON. */
enum { SEED_BITS = 48 };

uint64_t random_seed(void);

void sleep_seconds(double seconds);

/* A closed pipe, or a limit on the size of files, then fails the write and does not kill us. */
void survive_failed_writes(void);

/* From now on, Ctrl-C, SIGTERM or a closed terminal sets the flag; a second Ctrl-C or SIGTERM ends
 * the program. */
const atomic_bool *catch_interrupts(void);

/* If the flag is set, the program dies of that signal, which tells a shell to stop its script. */
void end_if_interrupted(void);

/* Put these around a wait for input, which cannot look at the flag. Between them, an interrupt ends
 * the program. */
void begin_waiting(void);
void end_waiting(void);

/* From now on, an interrupt prints this text, which must last, and exits with success. */
void exit_on_interrupt(const char *last_words);

/* Starts this program again, with one more variable in its environment. Returns if it cannot, as
 * on any system but Linux. */
void restart_with(const char *name, const char *value, char **argv);
