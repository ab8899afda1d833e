/* How this program was started, and how its user starts others. */
#pragma once

#include "base/os/file.h"

/* Call it first. The arguments and the standard streams are then UTF-8, lines end in a line feed,
 * wildcards such as *.xg have been expanded, and a terminal understands ANSI's colours. */
void prepare_program(int *argc, char ***argv);

/* Whether the desktop opened a window just for us. If we then fail, it stays until Enter. */
bool was_double_clicked(void);
void let_failure_be_read(void);

/* For a program that was double-clicked. */
void open_in_browser(const char *url);

/* Text as one word for the user's shell, to be pasted into a command. */
typedef struct {
    char text[LONGEST_PATH];
} ShellWord;

ShellWord shell_word(const char *text);
