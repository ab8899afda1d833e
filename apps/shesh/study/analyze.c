#include "apps/shesh/commands.h"
#include "apps/shesh/study/collection.h"

static void show_review(json_t *answer, void *context)
{
    MatchCollection *collection = context;
    if (collection->analysed + collection->failures > 1 && !collection->client.invocation->json)
        printf("\n");
    collection_show(collection, answer);
    fflush(stdout);
}

static bool analyse_files(MatchCollection *collection, Error *error)
{
    json_t *keys = with_text(&collection->client, json_pack("{sb}", "html", collection->output[0]));
    return collection_ask_each(collection, keys, show_review, collection, error);
}

static bool run(Invocation *invocation, Error *error)
{
    static const MatchStudy STUDY = {
        .request = "analyze",
        .title = "Output",
        .output_option = "html",
        .output_help = "FILE: also write a report with diagrams",
        .output_kind = FILE_PAGE,
        .work = analyse_files,
    };
    return study_matches(&STUDY, invocation, error);
}

const Command ANALYZE_COMMAND = {
    .name = "analyze",
    .operands = "FILE|FOLDER...",
    .summary =
        "Grade every play and cube action of a match, and rate the players." ABOUT_MATCH_FILES,
    .examples = "  shesh analyze last-night.mat\n  shesh analyze *.txt --html report.html\n",
    .fewest_operands = 1,
    .most_operands = MAX_ARGUMENTS,
    .run = run,
};
