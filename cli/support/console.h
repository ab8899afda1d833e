/* The terminal, or whatever stands in for it. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stdio.h>

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_YELLOW,
    STYLE_CYAN
} Style;

/* The escape sequence for standard output: empty off a terminal, or under NO_COLOR. */
const char *style(Style which);

void warn(const char *format, ...) PRINTF_LIKE(1);

/* Fails if any output so far was lost. */
bool flush_output(Error *error);

/* From now on, Ctrl-C or SIGTERM sets the flag; a second one ends the program. */
const atomic_bool *catch_interrupts(void);

typedef struct {
    char text[32];
} ShortText;

ShortText duration_text(double seconds); /* "12 µs", "3.4 s", "1h05m" */

/* One line on standard error, if that is a terminal. */
typedef struct {
    double began, share_at_start, last_drawn;
} Progress;

Progress progress_begin(double share);
void progress_show(Progress *progress, double share, const char *format, ...) PRINTF_LIKE(3);
void progress_clear(Progress *progress);

typedef enum { LINE_READ, LINE_TOO_LONG, LINE_END } LineStatus;

/* A line of standard input, without its break. It may end in any way, and be UTF-8 or, as Windows
 * shells send it, ASCII in UTF-16. A line that is too long is read to its end all the same. */
LineStatus read_line(char *line, size_t size);
