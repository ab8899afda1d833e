/* A line typed at the terminal, with editing and history. Its caller links libedit, except on
 * Windows, where the console edits lines itself. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Returns false at the end of the input. */
#ifdef _WIN32
bool edit_line(const char *prompt, char *line, size_t size);
#else
#include <editline/readline.h>
#include <locale.h>
#include <stdlib.h>

static inline bool edit_line(const char *prompt, char *line, size_t size)
{
    /* libedit drops whatever the locale cannot spell, and "C" spells only ASCII. */
    if (!setlocale(LC_CTYPE, "") || MB_CUR_MAX == 1)
        setlocale(LC_CTYPE, "C.UTF-8");
    char *typed = readline(prompt);
    bool has_line = typed;
    snprintf(line, size, "%s", typed ? typed : "");
    if (*line)
        add_history(line);
    free(typed);
    return has_line;
}
#endif
