#include "base/os/system.h"

#include "base/os/clock.h"

#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int available_cores(void)
{
#ifdef __linux__ /* taskset and job schedulers allow fewer cores than are online */
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

uint64_t random_seed(void)
{
    uint64_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0)
        seed = (uint64_t)time(NULL);
    return seed >> 16; /* short enough to type, and exact in JSON */
}

void sleep_seconds(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

void survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static atomic_bool interrupted;
static atomic_int caught_signal, waiting_threads;

static void die_of(int signal)
{
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal);
}

static void note_interrupt(int signal)
{
    static double first; /* tools such as timeout(1) send one signal twice in a row */
    caught_signal = signal;
    if (!atomic_exchange(&interrupted, true))
        first = wall_seconds();
    if (waiting_threads > 0 || (signal != SIGHUP && wall_seconds() - first > 0.5))
        die_of(signal);
}

void end_if_interrupted(void)
{
    if (interrupted)
        die_of(caught_signal);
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

static void handle_interrupts(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

const atomic_bool *catch_interrupts(void)
{
    handle_interrupts(note_interrupt);
    return &interrupted;
}

static const char *_Atomic parting_text;

static void part(int signal)
{
    (void)signal;
    ssize_t written = write(STDOUT_FILENO, parting_text, strlen(parting_text));
    (void)written; /* the terminal may be gone */
    _exit(EXIT_SUCCESS);
}

void exit_on_interrupt(const char *last_words)
{
    parting_text = last_words;
    handle_interrupts(part);
}

void restart_with(const char *name, const char *value, char **argv)
{
    if (setenv(name, value, 0) == 0)
        execv("/proc/self/exe", argv);
}
