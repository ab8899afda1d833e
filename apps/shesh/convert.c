#include "apps/shesh/commands.h"
#include "apps/support/client.h"

static const Field FIELDS[] = {{"overwrite", FIELD_BOOL, .help = "let OUT replace any file"}, {0}};

static bool convert(Client *client, Reader match, const char *out, Error *error)
{
    json_t *keys = json_pack("{so ss}", "file", json_text(client->invocation->operands[0]),
                             "format", text_ends_with(out, ".sgf") ? "sgf" : "mat");
    json_auto_t *answer = client_ask(client, keys, match, error);
    if (!answer)
        return failed_in(error, "%s", input_name(client->invocation->operands[0]));
    Buffer record = {0};
    buffer_print(&record, "%s", text_in(answer, "record"));
    bool ok = file_write_and_free(out, &record, error);
    if (ok && client->invocation->json)
        print_json(json_pack("{so sO}", "file", json_text(out), "games",
                             json_object_get(answer, "games")));
    return ok;
}

static bool check_output(const Invocation *invocation, bool overwrite, Error *error)
{
    const char *out = invocation->operands[1];
    if (!text_ends_with(out, ".mat") && !text_ends_with(out, ".txt") &&
        !text_ends_with(out, ".sgf") && !is_stream(out))
        return bad_input(error, "%.200s must end in .mat, .txt or .sgf", out);
    return output_check(
        &(Output){out, FILE_MATCH, overwrite, .input_count = 1, .inputs = invocation->operands},
        error);
}

static bool run(Invocation *invocation, Error *error)
{
    FREED_BY(client_close) Client client;
    FREED_BY(buffer_free) Buffer match = {0};
    bool overwrite = false;
    return client_open(&client, invocation, "convert", (FieldGroup){"Output", FIELDS, &overwrite},
                       error) &&
           check_output(invocation, overwrite, error) &&
           file_read(invocation->operands[0], LARGEST_RECORD, &match, error) &&
           convert(&client, buffer_reader(&match), invocation->operands[1], error);
}

const Command CONVERT_COMMAND = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = "Rewrite a match file as .mat, .txt or .sgf, as OUT's name says.",
    .examples = "  shesh convert last-night.txt last-night.sgf\n",
    .fewest_operands = 2,
    .most_operands = 2,
    .run = run,
};
