/* Dates, which we count as days since the start of 1970. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[32];
} TimeText;

int local_day(void); /* today, where the user is */

/* Reads a date such as 2024-03-09, 2024.3.9 or 2024/03/09 from the start of `text`. */
bool parse_day(const char *text, int *day);

/* The year, month and day, with `separator` between them. */
TimeText day_text(int day, char separator);

/* The present moment where the user is, in a format of strftime(). */
TimeText local_time_text(const char *format);
