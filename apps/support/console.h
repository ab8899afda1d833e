/* The terminal, or whatever stands in for it. */
#pragma once

#include "base/json/values.h"
#include "base/json/writer.h"
#include "base/os/clock.h"
#include "base/os/launch.h"
#include "base/os/system.h"
#include "base/os/terminal.h"
#include "base/style.h"

/* Not off a terminal, or under NO_COLOR. */
bool wants_color(void);
const char *style(Style which);

void warn(const char *format, ...) PRINTF_LIKE(1);

/* Fails if any output so far was lost. */
bool flush_output(Error *error);

/* As one line, with escapes for what a terminal may not show. It takes over the value. */
void print_json(json_t *value);

/* The same in two steps, of which the first may run on any thread. */
void write_json_for_terminal(Buffer *line, json_t *value);
void print_json_text(const Buffer *line);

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
