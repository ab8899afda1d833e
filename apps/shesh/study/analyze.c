#include "apps/shesh/commands.h"
#include "apps/shesh/study/shelf.h"
#include "study/views/html.h"

typedef struct {
    Shelf shelf;
    char html[MAX_FIELD_TEXT];
    Buffer page;
} Options;

static const Field FIELDS[] = {
    {"html", FIELD_TEXT, offsetof(Options, html),
     .help = "FILE: also write a report with diagrams"},
    SHELF_FIELDS(Options),
    {0},
};

static void show_review(json_t *answer, void *context)
{
    Options *options = context;
    const Client *client = &options->shelf.client;
    if (options->shelf.read + options->shelf.failures > 1 && !client->invocation->json)
        printf("\n");
    buffer_print(&options->page, "%s", text_in(answer, "html"));
    json_object_del(answer, "html");
    print_answer(client, answer);
    fflush(stdout);
}

static bool analyse_files(Options *options, Error *error)
{
    Shelf *shelf = &options->shelf;
    html_begin(&options->page, "Match analysis");
    json_t *keys = with_text(&shelf->client, json_pack("{sb}", "html", options->html[0]));
    if (!shelf_ask_each(shelf, keys, show_review, options, error))
        return false;
    html_end(&options->page);
    return shelf_write(shelf, options->html, &options->page, error) &&
           shelf_was_whole(shelf, error);
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {0};
    bool ok = shelf_open(&options.shelf, invocation, "analyze",
                         (FieldGroup){"Output", FIELDS, &options}, error) &&
              shelf_check_output(&options.shelf, options.html, FILE_PAGE, error) &&
              analyse_files(&options, error);
    buffer_free(&options.page);
    shelf_close(&options.shelf);
    return ok;
}

const Command ANALYZE_COMMAND = {
    "analyze",
    "FILE|FOLDER...",
    "Grade every play and cube action of a match, and rate the players." ABOUT_MATCH_FILES,
    "  shesh analyze last-night.mat\n  shesh analyze *.txt --html report.html\n",
    1,
    MAX_ARGUMENTS,
    run};
