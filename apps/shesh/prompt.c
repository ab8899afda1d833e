#include "apps/shesh/prompt.h"

#include <editline/readline.h>

bool prompt_for_line(LineReader *input, const char *prompt, char line[MAX_FIELD_TEXT])
{
    bool has_ended = false;
    if (is_terminal(stdin) && is_terminal(stdout)) {
        fflush(stdout);
        char *typed = readline(prompt);
        snprintf(line, MAX_FIELD_TEXT, "%s", typed ? typed : "");
        if (*line)
            add_history(line);
        has_ended = !typed;
        free(typed);
    } else {
        printf("%s", prompt);
        has_ended =
            fflush(stdout) != 0 || read_line(input, line, MAX_FIELD_TEXT, &(Error){0}) == LINE_END;
    }
    if (has_ended || !is_terminal(stdin))
        printf("\n");
    return !has_ended;
}
