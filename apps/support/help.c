#include "apps/support/command.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* A text field's help may start with the name of its value: "FILE: the net to use". */
static const char *describe_value(const Field *field, char *usage, size_t size)
{
    static const char *const NAMES[] = {[FIELD_INT] = "N",
                                        [FIELD_INT64] = "N",
                                        [FIELD_REAL] = "X",
                                        [FIELD_DURATION] = "TIME",
                                        [FIELD_LIST] = "N,N,..."};
    bool is_text = field->type == FIELD_TEXT || field->type == FIELD_TEXTS;
    const char *colon = is_text ? strstr(field->help, ": ") : NULL;
    if (colon) {
        text_append(usage, size, " %.*s", (int)(colon - field->help), field->help);
        return colon + 2;
    }
    for (int i = 0; field->words && field->words[i]; i++)
        text_append(usage, size, "%c%s", i ? '|' : ' ', field->words[i]);
    if (field->type == FIELD_WORD_OR_REAL)
        text_append(usage, size, "|%g..%g", field->low, field->high);
    else if (field->type != FIELD_BOOL && field->type != FIELD_WORD && !is_text)
        text_append(usage, size, " %s%s", NAMES[field->type], field->takes_all ? "|all" : "");
    return field->help;
}

static void print_option(const Field *field, const void *record)
{
    enum { WIDTH = 26 };
    char usage[128];
    snprintf(usage, sizeof usage, "--%s%s", field->is_negatable ? "[no-]" : "", field->name);
    const char *help = describe_value(field, usage, sizeof usage);
    if (strlen(usage) < WIDTH)
        printf("  %-*s%s", WIDTH, usage, help);
    else
        printf("  %s\n  %*s%s", usage, WIDTH, "", help);

    FREED_BY(buffer_free) Buffer value = {0};
    field_print(field, record, &value);
    const char *text = buffer_text(&value);
    if (*text && strcmp(text, "0") != 0 && strcmp(text, "no") != 0)
        printf(" (%s%s)", text, field->type == FIELD_DURATION ? "s" : "");
    printf("\n");
}

void print_command_help(const Invocation *invocation, const FieldGroup *groups)
{
    const Command *command = invocation->command;
    printf("Usage: %s%s%s %s%s[OPTION]...\n\n%s\n\nExamples:\n%s", invocation->program->name,
           command->name ? " " : "", command->name ? command->name : "", command->operands,
           *command->operands ? " " : "", command->summary, command->examples);
    const char *title = "";
    for (const FieldGroup *group = groups; group->fields; group++) {
        for (const Field *field = group->fields; field->name; field++) {
            if (!is_offered(groups, field))
                continue;
            if (group->title && strcmp(group->title, title) != 0)
                printf("\n%s:\n", title = group->title);
            print_option(field, group->record);
        }
    }
    printf("  --help, --version\n");
}

void print_program_help(const Program *program)
{
    printf("Usage: %s COMMAND [ARGUMENT]... [OPTION]...\n\n%s\n\nCommands:\n", program->name,
           program->summary);
    for (const Command *const *command = program->commands; *command; command++)
        printf("  %-11s%.*s\n", (*command)->name, (int)strcspn((*command)->summary, "\n"),
               (*command)->summary);
    printf("\nExamples:\n%s\nEach command has its own --help.\n", program->examples);
}
