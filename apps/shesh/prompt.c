#include "apps/shesh/prompt.h"

#include "apps/support/line_editor.h"

bool prompt_for_line(LineReader *input, const char *prompt, char line[MAX_FIELD_TEXT])
{
    bool has_ended = false;
    if (is_terminal(stdin) && is_terminal(stdout)) {
        fflush(stdout);
        has_ended = !edit_line(prompt, line, MAX_FIELD_TEXT);
    } else {
        printf("%s", prompt);
        has_ended =
            fflush(stdout) != 0 || read_line(input, line, MAX_FIELD_TEXT, &(Error){0}) == LINE_END;
    }
    if (has_ended || !is_terminal(stdin))
        printf("\n");
    return !has_ended;
}
