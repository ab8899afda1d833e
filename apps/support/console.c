#include "apps/support/console.h"

#include "base/common.h"
#include "base/text.h"

#include <errno.h>
#include <stdarg.h>

bool wants_color(void)
{
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refused && *refused) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           is_terminal(stdout);
}

const char *style(Style which)
{
    return styled(&(Page){.has_color = wants_color()}, which);
}

void warn(const char *format, ...)
{
    PrintableText message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "warning: %s\n", printable(message.text).text);
}

static int lost_output; /* the stream remembers that it failed, but not why */

bool flush_output(Error *error)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    lost_output = lost_output ? lost_output : errno;
    return failed(error, "cannot write the output: %s", strerror(lost_output));
}

/* Of the printable ASCII that starts the text. */
static size_t plain_length(const char *text)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~')
        length++;
    return length;
}

void write_json_for_terminal(Buffer *line, json_t *value)
{
    char *whole = json_line(value);
    const char *text = whole;
    for (size_t length; text && *text; text += length) {
        length = plain_length(text);
        length = length > 0 ? length : (size_t)MAX(utf8_length(text), 1);
        if (starts_printable(text))
            buffer_write(line, text, length);
        else
            buffer_print(line, "\\u%04x", utf8_code(text));
    }
    line->exhausted |= !whole;
    free(whole);
}

void print_json_text(const Buffer *line)
{
    if (puts(line->exhausted ? "{\"error\": \"out of memory\"}" : buffer_text(line)) == EOF &&
        !lost_output)
        lost_output = errno;
}

void print_json(json_t *value)
{
    FREED_BY(buffer_free) Buffer line = {0};
    write_json_for_terminal(&line, value);
    print_json_text(&line);
}

ShortText duration_text(double seconds)
{
    ShortText out;
    long whole = (long)CLAMP(seconds + 0.5, 0, 1e9);
    if (seconds < 1e-3)
        snprintf(out.text, sizeof out.text, "%.3g us", seconds * 1e6);
    else if (seconds < 1)
        snprintf(out.text, sizeof out.text, "%.3g ms", seconds * 1e3);
    else if (seconds < 60)
        snprintf(out.text, sizeof out.text, "%.3g s", seconds);
    else if (whole < 3600)
        snprintf(out.text, sizeof out.text, "%ldm%02lds", whole / 60, whole % 60);
    else
        snprintf(out.text, sizeof out.text, "%ldh%02ldm", whole / 3600, whole / 60 % 60);
    return out;
}

Progress progress_begin(double share)
{
    return (Progress){wall_seconds(), share, 0};
}

void progress_show(Progress *progress, double share, const char *format, ...)
{
    enum { BAR_WIDTH = 16 };
    double now = wall_seconds();
    if (now - progress->last_drawn < 0.2 || !is_terminal(stderr))
        return;
    progress->last_drawn = now;

    char detail[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    char line[256];
    double done = share - progress->share_at_start;
    double left = (now - progress->began) * (1 - share) / MAX(done, 1e-9);
    snprintf(line, sizeof line, "[%-*.*s] %3.0f%%  %s  %s left", BAR_WIDTH,
             (int)(share * BAR_WIDTH), "################", 100 * share, detail,
             done > 0 ? duration_text(MAX((double)(long)left, 1)).text : "?");
    fprintf(stderr, "\r%.*s\033[K", terminal_width(stderr) - 1, line);
}

void progress_clear(Progress *progress)
{
    if (progress->last_drawn > 0)
        fputs("\r\033[K", stderr);
    progress->last_drawn = 0;
}
