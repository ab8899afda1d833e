#include "api/views/html.h"
#include "apps/shesh/commands.h"
#include "apps/support/client.h"

typedef struct {
    char html[MAX_FIELD_TEXT];
    bool overwrite;
    Client client;
    Watcher watcher;
    Buffer page;
    int analysed, failures;
} Analyser;

static const Field FIELDS[] = {
    {"html", FIELD_TEXT, offsetof(Analyser, html),
     .help = "FILE: also write a report with diagrams"},
    {"overwrite", FIELD_BOOL, offsetof(Analyser, overwrite), .help = "let --html replace any file"},
    {0},
};

static bool analyse_file(Analyser *analyser, const char *path, Error *error)
{
    Client *client = &analyser->client;
    Buffer file = {0};
    json_t *answer = NULL;
    analyser->watcher.progress = progress_begin(0);
    if (file_read(path, LARGEST_RECORD, &file, error)) {
        json_t *keys = json_pack("{so sb}", "file", json_text(path), "html", analyser->html[0]);
        if (!(answer = client_ask(client, with_text(client, keys), buffer_reader(&file), error)))
            error_prefix(error, "%s", input_name(path));
    }
    progress_clear(&analyser->watcher.progress);
    buffer_free(&file);
    if (!answer)
        return false;
    buffer_print(&analyser->page, "%s", text_in(answer, "html"));
    json_object_del(answer, "html");
    print_answer(client, answer);
    fflush(stdout);
    analyser->analysed++;
    return true;
}

/* One bad file does not stop the others, and Ctrl-C keeps those that are done. */
static bool analyse_files(Analyser *analyser, Error *error)
{
    const Invocation *invocation = analyser->client.invocation;
    int count = invocation->operand_count;
    client_watch(&analyser->client, &analyser->watcher, "analysing");
    html_begin(&analyser->page, "Match analysis");
    for (int i = 0; i < count && !*analyser->watcher.interrupted; i++) {
        if (i > 0 && !invocation->json)
            printf("\n");
        if (analyse_file(analyser, invocation->operands[i], error) ||
            *analyser->watcher.interrupted)
            continue;
        if (count == 1)
            return false;
        fprintf(stderr, "shesh: %s\n", error->message);
        if (invocation->json)
            print_json(json_pack("{so so}", "file", json_text(invocation->operands[i]), "error",
                                 json_text(error->message)));
        analyser->failures++;
    }
    if (*analyser->watcher.interrupted)
        warn("interrupted after %d of the %d files", analyser->analysed, count);
    html_end(&analyser->page);
    if (analyser->html[0] && analyser->analysed > 0 &&
        !file_write(analyser->html, &analyser->page, error))
        return false;
    return analyser->failures == 0 ||
           bad_input(error, "%d of the %d files could not be analysed", analyser->failures, count);
}

static bool run(Invocation *invocation, Error *error)
{
    Analyser analyser = {0};
    bool ok = client_open(&analyser.client, invocation, "analyze",
                          (FieldGroup){"Output", FIELDS, &analyser}, error);
    Output report = {analyser.html, FILE_PAGE, analyser.overwrite,
                     .input_count = invocation->operand_count, .inputs = invocation->operands};
    ok = ok && (!analyser.html[0] || output_check(&report, error)) &&
         analyse_files(&analyser, error);
    buffer_free(&analyser.page);
    client_close(&analyser.client);
    return ok;
}

const Command ANALYZE_COMMAND = {
    "analyze",
    "FILE...",
    "Grade every play and cube action of a match, and rate the players.\n"
    "FILE is a .mat, .txt, .sgf or .xg match, perhaps gzipped, or '-' for standard input.",
    "  shesh analyze last-night.mat\n  shesh analyze *.txt --html report.html\n",
    1,
    MAX_ARGUMENTS,
    run};
