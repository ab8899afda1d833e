/* Text that may be coloured for a terminal. */
#pragma once

#include "base/buffer.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_YELLOW,
    STYLE_CYAN
} Style;

typedef struct {
    Buffer text;
    bool has_color;
} Page;

#define say(page, ...) buffer_print(&(page)->text, __VA_ARGS__)

/* The escape sequence, or nothing for a page without colour. */
static inline const char *styled(const Page *page, Style which)
{
    static const char *const CODES[] = {"\033[0m",  "\033[1m",  "\033[2m", "\033[31m",
                                        "\033[32m", "\033[33m", "\033[36m"};
    return page->has_color ? CODES[which] : "";
}

/* Says something in a style, and goes back to plain. */
#define say_in(page, which, format, ...)                                                           \
    say(page, "%s" format "%s", styled(page, which), ##__VA_ARGS__, styled(page, STYLE_PLAIN))

/* The same for a whole line, which it ends. */
#define say_line_in(page, ...) (say_in(page, __VA_ARGS__), say(page, "\n"))
