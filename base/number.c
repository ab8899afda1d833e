#include "base/number.h"

#include "base/os/locale.h"

#include <stdio.h>
#include <stdlib.h>

double read_real(const char *text, char **end)
{
    HostLocale host = enter_plain_locale();
    double value = strtod(text, end);
    leave_plain_locale(host);
    return value;
}

RealText real_text(double value)
{
    RealText out;
    HostLocale host = enter_plain_locale();
    snprintf(out.text, sizeof out.text, "%.15g", value);
    if (strtod(out.text, NULL) != value)
        snprintf(out.text, sizeof out.text, "%.17g", value);
    leave_plain_locale(host);
    return out;
}
