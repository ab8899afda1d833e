#include "base/os/system.h"

#include "base/os/native.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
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
    return seed >> (64 - SEED_BITS);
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

static InterruptHandler *_Atomic interrupt_handler;
static atomic_int caught_signal;

static void catch_signal(int signal)
{
    caught_signal = signal;
    interrupt_handler(signal == SIGHUP);
}

void handle_interrupts(InterruptHandler *handler)
{
    interrupt_handler = handler;
    struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

void die_of_interrupt(void)
{
    int signal = caught_signal;
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal);
}

void restart_with(const char *name, const char *value, char **argv)
{
    /* Only Linux has this name; elsewhere, the call fails. */
    if (setenv(name, value, 0) == 0)
        execv("/proc/self/exe", argv);
}
