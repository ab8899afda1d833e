#include "apps/shesh/commands.h"
#include "apps/shesh/study/collection.h"

typedef struct {
    MatchCollection collection;
    char html[MAX_FIELD_TEXT];
    json_t *reports;
} Options;

static const Field FIELDS[] = {
    {"html", FIELD_TEXT, offsetof(Options, html),
     .help = "FILE: also write a report with diagrams"},
    COLLECTION_FIELDS(Options),
    {0},
};

static void show_review(json_t *answer, void *context)
{
    Options *options = context;
    const Client *client = &options->collection.client;
    if (options->collection.analysed + options->collection.failures > 1 &&
        !client->invocation->json)
        printf("\n");
    take_report(answer, options->reports);
    print_answer(client, answer);
    fflush(stdout);
}

static bool analyse_files(Options *options, Error *error)
{
    MatchCollection *collection = &options->collection;
    json_t *keys = with_text(&collection->client, json_pack("{sb}", "html", options->html[0]));
    return collection_ask_each(collection, keys, show_review, options, error) &&
           collection_write_reports(collection, options->html, options->reports, error) &&
           collection_check_all_read(collection, error);
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.reports = json_array()};
    bool ok = collection_open(&options.collection, invocation, "analyze", NULL,
                              (FieldGroup){"Output", FIELDS, &options}, error) &&
              collection_check_output(&options.collection, options.html, FILE_PAGE, error) &&
              analyse_files(&options, error);
    json_decref(options.reports);
    collection_close(&options.collection);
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
