/* Subcommands, their options and their --help. */
#pragma once

#include "base/fields.h"

enum { MAX_ARGUMENTS = 4096, MAX_GIVEN_OPTIONS = 256 };

typedef struct Invocation Invocation;

typedef struct {
    const char *name; /* NULL in a program without subcommands */
    const char *operands;
    const char *summary;
    const char *examples;
    int fewest_operands, most_operands;
    bool (*run)(Invocation *invocation, Error *error);
    bool runs_on_double_click;
} Command;

typedef struct {
    const char *name, *summary, *examples;
    const Command *const *commands; /* ends with NULL */
} Program;

struct Invocation {
    const Program *program;
    const Command *command;
    int argc;
    char **argv;

    /* Every command has these. The seed is random unless it is given. */
    bool json;
    int64_t seed;
    int threads;

    int operand_count, option_count;
    const char *operands[MAX_ARGUMENTS];
    struct {
        const Field *field;
        const char *value;
    } options[MAX_GIVEN_OPTIONS];
};

/* Runs the command that the arguments name, and returns the exit status. */
int program_main(const Program *program, int argc, char **argv);

/* `groups` ends with {0}. Exits after --help or --version. */
bool read_arguments(Invocation *invocation, const FieldGroup *groups, Error *error);

bool was_given(const Invocation *invocation, const char *option);

/* The nth value given for an option, or NULL. */
const char *given_value(const Invocation *invocation, const char *option, int n);

/* Lays the given options over a record again, after its defaults have changed. */
bool apply_given(const Invocation *invocation, const Field *fields, void *record, Error *error);

/* Whether a field is an option of the command. It needs `help`, and the first of a name hides the
 * others. */
bool is_offered(const FieldGroup *groups, const Field *field);

void print_command_help(const Invocation *invocation, const FieldGroup *groups);
void print_program_help(const Program *program);
