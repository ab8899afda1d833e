#include "base/os/calendar.h"

#include <stdio.h>
#include <time.h>

enum { DAYS_IN_400_YEARS = 146097 };

static struct tm local_now(void)
{
    struct tm now = {0};
#ifdef _WIN32
    localtime_s(&now, &(time_t){time(NULL)});
#else
    localtime_r(&(time_t){time(NULL)}, &now);
#endif
    return now;
}

/* By arithmetic, since Windows knows no date before 1970. Years start in March here, which puts
 * the leap day last, and makes every five months 153 days long. */
static int day_of(int year, int month, int day)
{
    enum { DAYS_BEFORE_1970 = 719468 };
    year -= month < 3;
    int months = (month + 9) % 12;
    int leap_days = year / 4 - year / 100 + year / 400;
    return 365 * year + leap_days + (153 * months + 2) / 5 + day - 1 - DAYS_BEFORE_1970;
}

int local_day(void)
{
    struct tm now = local_now();
    return day_of(1900 + now.tm_year, 1 + now.tm_mon, now.tm_mday);
}

bool parse_day(const char *text, int *day)
{
    int year = 0;
    int month = 0;
    int of_month = 0;
    // NOLINTNEXTLINE(cert-err34-c): so few digits cannot overflow
    if (sscanf(text, "%4d%*1[-./]%2d%*1[-./]%2d", &year, &month, &of_month) != 3 || year <= 1900 ||
        month < 1 || month > 12 || of_month < 1 || of_month > 31)
        return false;
    *day = day_of(year, month, of_month);
    return true;
}

TimeText day_text(int day, char separator)
{
    int year = 1969 + (int)(400LL * day / DAYS_IN_400_YEARS) - 1;
    while (day_of(year + 1, 1, 1) <= day)
        year++;
    int month = 12;
    while (day_of(year, month, 1) > day)
        month--;
    TimeText out;
    snprintf(out.text, sizeof out.text, "%04d%c%02d%c%02d", year, separator, month, separator,
             day - day_of(year, month, 1) + 1);
    return out;
}

TimeText local_time_text(const char *format)
{
    struct tm now = local_now();
    TimeText out = {""};
    strftime(out.text, sizeof out.text, format, &now);
    return out;
}
