#include "apps/support/command.h"

#include "apps/support/console.h"
#include "base/common.h"
#include "base/text.h"

#include <stdio.h>

enum { EXIT_BAD_INPUT = 2 };

/* The command may follow options that every command has; it is taken out of the arguments. */
static const Command *take_command(const Program *program, int *argc, char **argv)
{
    if (!program->commands[0]->name)
        return program->commands[0];
    for (const Command *const *command = program->commands; *command; command++)
        if (*argc == 1 && (*command)->runs_on_double_click && was_double_clicked())
            return *command;
    for (int i = 1; i < *argc; i++) {
        for (const Command *const *command = program->commands; *command; command++) {
            if (strcmp(argv[i], (*command)->name) != 0)
                continue;
            memmove(&argv[i], &argv[i + 1], (*argc - i) * sizeof *argv);
            (*argc)--;
            return *command;
        }
        if (argv[i][0] != '-' && argv[i - 1][0] != '-')
            break;
    }
    return NULL;
}

static bool without_command(const Program *program, int argc, char **argv, Error *error)
{
    const char *first = argc > 1 ? argv[1] : "";
    if (strcmp(first, "--version") == 0) {
        printf("%s %s\n", program->name, SHESH_VERSION);
        return true;
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        print_program_help(program);
        return true;
    }
    char names[256] = "";
    for (const Command *const *command = program->commands; *command; command++)
        text_append(names, sizeof names, "%s%s", names[0] ? ", " : "", (*command)->name);
    if (argc < 2)
        return bad_input(error, "give a command: %s; see '%s --help'", names, program->name);
    return bad_input(error, "'%.40s' is not a command; they are %s", first, names);
}

int program_main(const Program *program, int argc, char **argv)
{
    prepare_program(&argc, &argv);
    survive_failed_writes();
    if (argc > 2 && strcmp(argv[1], "help") == 0 && program->commands[0]->name)
        argv[1] = "--help";

    static Invocation invocation;
    const Command *command = take_command(program, &argc, argv);
    invocation = (Invocation){program, command, argc, .argv = argv};
    Error error = {0};
    bool ok =
        command ? command->run(&invocation, &error) : without_command(program, argc, argv, &error);
    if (flush_output(&error) && ok)
        return EXIT_SUCCESS;
    fprintf(stderr, "%s: %s\n", program->name, error.message);
    let_failure_be_read();
    return error.kind == ERROR_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
