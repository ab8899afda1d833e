/* Here the shell has done all the preparing, and a desktop starts no terminal programs. */
#include "base/os/launch.h"

#include "base/common.h"
#include "base/text.h"

void prepare_program(int *argc, char ***argv) // NOLINT(readability-non-const-parameter)
{
    (void)argc;
    (void)argv;
}

bool was_double_clicked(void)
{
    return false;
}

void let_failure_be_read(void)
{
}

void open_in_browser(const char *url)
{
    (void)url;
}

ShellWord shell_word(const char *text)
{
    ShellWord word = {""};
    const char *quote = strpbrk(text, " \t\n!\"#$&'()*;<>?[\\]^`{|}~") ? "'" : "";
    text_append(word.text, sizeof word.text, "%s", quote);
    for (int length; *text; text += length) {
        length = MAX(utf8_length(text), 1);
        if (starts_printable(text))
            text_append(word.text, sizeof word.text, "%.*s", *text == '\'' ? 4 : length,
                        *text == '\'' ? "'\\''" : text);
        else
            for (int i = 0; i < length; i++)
                text_append(word.text, sizeof word.text, "%s$'\\x%02x'%s", quote,
                            (unsigned char)text[i], quote);
    }
    text_append(word.text, sizeof word.text, "%s", quote);
    return word;
}
