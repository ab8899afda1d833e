#include "apps/support/command.h"

#include "apps/support/console.h"
#include "base/common.h"
#include "base/os/system.h"
#include "base/pool.h"

#include <getopt.h>
#include <stdio.h>

enum { MAX_GROUPS = 32, MAX_OPTIONS = 128 };
enum { OPERAND = 1, HELP = 'h', VERSION = 256, FIRST_FIELD }; /* as getopt_long() returns them */

static const Field COMMON_FIELDS[] = {
    {"json", FIELD_BOOL, offsetof(Invocation, json), .help = "print JSON"},
    {"seed", FIELD_INT64, offsetof(Invocation, seed), "for the dice; random if left out",
     .high = (double)INT64_MAX},
    {"threads", FIELD_INT, offsetof(Invocation, threads), "cores to use", .low = 1,
     .high = MAX_THREADS},
    {0},
};

typedef struct {
    int count;
    const Field *fields[MAX_OPTIONS];
    bool negates[MAX_OPTIONS];
    char negated_names[MAX_OPTIONS][32];
    struct option options[MAX_OPTIONS + 3];
} OptionTable;

static void add_option(OptionTable *table, const Field *field, const char *name, int takes)
{
    table->fields[table->count] = field;
    table->options[table->count] = (struct option){name, takes, NULL, FIRST_FIELD + table->count};
    table->count++;
}

bool is_offered(const FieldGroup *groups, const Field *field)
{
    for (; field->help && groups->fields; groups++) {
        const Field *first = field_find(groups->fields, field->name);
        if (first && first->help)
            return first == field;
    }
    return false;
}

static void list_options(const FieldGroup *groups, OptionTable *table)
{
    for (const FieldGroup *group = groups; group->fields; group++) {
        for (const Field *field = group->fields; field->name; field++) {
            if (!is_offered(groups, field))
                continue;
            add_option(table, field, field->name,
                       field->type == FIELD_BOOL ? optional_argument : required_argument);
            if (!field->is_negatable)
                continue;
            char *name = table->negated_names[table->count];
            snprintf(name, sizeof table->negated_names[0], "no-%s", field->name);
            table->negates[table->count] = true;
            add_option(table, field, name, no_argument);
        }
    }
    table->options[table->count] = (struct option){"help", no_argument, NULL, HELP};
    table->options[table->count + 1] = (struct option){"version", no_argument, NULL, VERSION};
}

/* A bare XGID may start with one dash or two, and is no option. */
static bool is_bare_xgid(const char *argument)
{
    return argument[0] == '-' && argument[strcspn(argument, "=:")] == ':';
}

static void exit_after_printing(void)
{
    Error error;
    exit(flush_output(&error) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool sort_arguments(Invocation *invocation, const FieldGroup *groups, Error *error)
{
    OptionTable table = {0};
    list_options(groups, &table);
    char **argv = invocation->argv;
    getopt_long(1, argv, "-", table.options, NULL); /* it reads its mode once, on the first call */

    while (optind < invocation->argc) {
        const char *argument = argv[optind];
        if (is_bare_xgid(argument)) {
            invocation->operands[invocation->operand_count++] = argv[optind++];
            continue;
        }
        int found = getopt_long(invocation->argc, argv, "-:h", table.options, NULL);
        if (found == OPERAND) {
            invocation->operands[invocation->operand_count++] = optarg;
        } else if (invocation->option_count == MAX_GIVEN_OPTIONS) {
            return bad_input(error, "more than %d options", MAX_GIVEN_OPTIONS);
        } else if (found >= FIRST_FIELD) {
            invocation->options[invocation->option_count].field = table.fields[found - FIRST_FIELD];
            invocation->options[invocation->option_count++].value =
                table.negates[found - FIRST_FIELD] ? "no"
                : optarg                           ? optarg
                                                   : "yes";
        } else if (found == HELP) {
            print_command_help(invocation, groups);
            exit_after_printing();
        } else if (found == VERSION) {
            printf("%s %s\n", invocation->program->name, SHESH_VERSION);
            exit_after_printing();
        } else if (found == -1) { /* after "--" */
            while (optind < invocation->argc)
                invocation->operands[invocation->operand_count++] = argv[optind++];
        } else {
            return bad_input(error,
                             found == ':'
                                 ? "%.60s needs a value"
                                 : "unknown option %.60s, or too short to tell; see --help",
                             argument);
        }
    }
    return true;
}

static bool check_operands(const Invocation *invocation, Error *error)
{
    const Command *command = invocation->command;
    const char *name = command->name ? command->name : invocation->program->name;
    if (invocation->operand_count < command->fewest_operands)
        return bad_input(error, "%s needs %s; see --help", name, command->operands);
    if (invocation->operand_count > command->most_operands)
        return bad_input(error,
                         "unexpected '%.60s': the usage is %s %s (quote anything with spaces)",
                         invocation->operands[command->most_operands], name, command->operands);
    return true;
}

bool read_arguments(Invocation *invocation, const FieldGroup *groups, Error *error)
{
    FieldGroup all[MAX_GROUPS + 2] = {0};
    int count = 0;
    for (; groups[count].fields; count++)
        all[count] = groups[count];
    all[count] = (FieldGroup){"General", COMMON_FIELDS, invocation};
    invocation->threads = MIN(available_cores(), MAX_THREADS);

    if (invocation->argc > MAX_ARGUMENTS)
        return bad_input(error, "more than %d arguments", MAX_ARGUMENTS);
    if (!sort_arguments(invocation, all, error) || !check_operands(invocation, error))
        return false;
    invocation->seed = (int64_t)random_seed();
    for (int i = 0; i < invocation->option_count; i++) {
        const Field *field = invocation->options[i].field;
        for (const FieldGroup *group = groups; group->fields; group++)
            if (field_find(group->fields, field->name) == field &&
                !field_parse(field, invocation->options[i].value, group->record, error))
                return failed_in(error, "--%s", field->name);
    }
    return apply_given(invocation, COMMON_FIELDS, invocation, error);
}

const char *given_value(const Invocation *invocation, const char *option, int n)
{
    for (int i = 0; i < invocation->option_count; i++)
        if (strcmp(invocation->options[i].field->name, option) == 0 && n-- == 0)
            return invocation->options[i].value;
    return NULL;
}

bool was_given(const Invocation *invocation, const char *option)
{
    return given_value(invocation, option, 0);
}

bool apply_given(const Invocation *invocation, const Field *fields, void *record, Error *error)
{
    for (int i = 0; i < invocation->option_count; i++) {
        const Field *field = field_find(fields, invocation->options[i].field->name);
        if (field && !field_parse(field, invocation->options[i].value, record, error))
            return failed_in(error, "--%s", field->name);
    }
    return true;
}
