/* What an interrupt does. How one arrives is up to each system. */
#include "base/os/clock.h"
#include "base/os/native.h"
#include "base/os/system.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static atomic_bool interrupted;
static atomic_int waiting_threads;

static void note_interrupt(bool is_last)
{
    static double first; /* tools such as timeout(1) send one signal twice in a row */
    if (!atomic_exchange(&interrupted, true))
        first = wall_seconds();
    if (waiting_threads > 0 || (!is_last && wall_seconds() - first > 0.5))
        die_of_interrupt();
}

void end_if_interrupted(void)
{
    if (interrupted)
        die_of_interrupt();
}

void begin_waiting(void)
{
    waiting_threads++;
    end_if_interrupted();
}

void end_waiting(void)
{
    waiting_threads--;
}

const atomic_bool *catch_interrupts(void)
{
    handle_interrupts(note_interrupt);
    return &interrupted;
}

static const char *_Atomic parting_text;

static void part(bool is_last)
{
    (void)is_last;
    ssize_t written = write(STDOUT_FILENO, parting_text, strlen(parting_text));
    (void)written; /* the terminal may be gone */
    _exit(EXIT_SUCCESS);
}

void exit_on_interrupt(const char *last_words)
{
    parting_text = last_words;
    handle_interrupts(part);
}
