#include "cli/support/console.h"

#include "base/clock.h"
#include "base/common.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <unistd.h>

const char *style(Style which)
{
    static const char *const CODES[] = {"\033[0m",  "\033[1m",  "\033[2m", "\033[31m",
                                        "\033[32m", "\033[33m", "\033[36m"};
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool is_plain = (refused && *refused) || (terminal && strcmp(terminal, "dumb") == 0) ||
                    !isatty(STDOUT_FILENO);
    return is_plain ? "" : CODES[which];
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("warning: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

bool flush_output(Error *error)
{
    static int cause; /* the stream remembers that it failed, but not why */
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    cause = cause ? cause : errno;
    return failed(error, "cannot write the output: %s", strerror(cause));
}

static atomic_bool interrupted;

static void note_interrupt(int signal)
{
    static double first; /* tools such as timeout(1) send one signal twice in a row */
    if (!atomic_exchange(&interrupted, true)) {
        first = wall_seconds();
    } else if (wall_seconds() - first > 0.5) {
        sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        raise(signal);
    }
}

const atomic_bool *catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupted;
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

static int terminal_width(void)
{
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void progress_show(Progress *progress, double share, const char *format, ...)
{
    enum { BAR_WIDTH = 16 };
    double now = wall_seconds();
    if (now - progress->last_drawn < 0.2 || !isatty(STDERR_FILENO))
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
    fprintf(stderr, "\r%.*s\033[K", terminal_width() - 1, line);
}

void progress_clear(Progress *progress)
{
    if (progress->last_drawn > 0)
        fputs("\r\033[K", stderr);
    progress->last_drawn = 0;
}

/* Skips what UTF-16 adds to ASCII, and the second half of a CR LF, without waiting for it. */
static int next_character(void)
{
    static int previous;
    int character = 0;
    do {
        character = getchar_unlocked();
    } while (character == 0 || character == 0xfe || character == 0xff);
    bool completes_break = character == '\n' && previous == '\r';
    previous = character;
    return completes_break ? next_character() : character;
}

LineStatus read_line(char *line, size_t size)
{
    LineStatus status = LINE_READ;
    size_t length = 0;
    int character = next_character();
    if (character == EOF)
        return LINE_END;
    for (; character != EOF && character != '\n' && character != '\r';
         character = next_character()) {
        if (length + 1 < size)
            line[length++] = (char)character;
        else
            status = LINE_TOO_LONG;
    }
    line[length] = '\0';
    return status;
}
