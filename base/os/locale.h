/* Between these two, the calling thread reads and prints as C does by default. */
#pragma once

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
typedef struct {
    int sharing;
    char *before;
} HostLocale;

static inline HostLocale enter_plain_locale(void)
{
    if (strcmp(setlocale(LC_ALL, NULL), "C") == 0)
        return (HostLocale){0};
    HostLocale host = {.sharing = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE)};
    host.before = strdup(setlocale(LC_ALL, NULL));
    setlocale(LC_ALL, "C");
    return host;
}

static inline void leave_plain_locale(HostLocale host)
{
    if (!host.sharing)
        return;
    setlocale(LC_ALL, host.before);
    _configthreadlocale(host.sharing);
    free(host.before);
}
#else
#ifdef __APPLE__
#include <xlocale.h>
#endif

typedef struct {
    locale_t plain, before;
} HostLocale;

static inline HostLocale enter_plain_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (HostLocale){plain, uselocale(plain)};
}

static inline void leave_plain_locale(HostLocale host)
{
    uselocale(host.before);
    if (host.plain)
        freelocale(host.plain);
}
#endif
