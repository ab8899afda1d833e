/* Between these two, the calling thread reads and prints as C does by default. */
#pragma once

#include <locale.h>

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
