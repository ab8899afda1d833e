#define _CRT_RAND_S
#include "base/os/system.h"

#include "base/os/native.h"
#include "base/os/windows/wide.h"

#include <stdlib.h>

int available_cores(void)
{
    DWORD_PTR allowed = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &(DWORD_PTR){0});
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

uint64_t random_seed(void)
{
    unsigned high = 0;
    unsigned low = 0;
    rand_s(&high);
    rand_s(&low);
    return ((uint64_t)high << 32 | low) >> (64 - SEED_BITS);
}

void sleep_seconds(double seconds)
{
    Sleep((DWORD)(seconds * 1000));
}

void survive_failed_writes(void)
{
}

static InterruptHandler *_Atomic interrupt_handler;

/* It runs in a thread of its own. When the window closes, Windows ends the program as soon as this
 * returns, or else after some seconds. Waiting gives the program that time to save its work. */
static BOOL WINAPI catch_event(DWORD event)
{
    bool is_last = event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT;
    interrupt_handler(is_last);
    if (is_last)
        Sleep(INFINITE);
    return TRUE;
}

void handle_interrupts(InterruptHandler *handler)
{
    if (!atomic_exchange(&interrupt_handler, handler))
        SetConsoleCtrlHandler(catch_event, TRUE);
}

void die_of_interrupt(void)
{
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void restart_with(const char *name, const char *value, char **argv)
{
    (void)name;
    (void)value;
    (void)argv;
}
