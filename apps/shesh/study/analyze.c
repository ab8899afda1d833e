#include "apps/shesh/commands.h"
#include "apps/shesh/study/collection.h"

typedef struct {
    MatchCollection *collection;
    Buffer sgf;
} Reviews;

static void show_review(json_t *answer, void *context)
{
    Reviews *reviews = context;
    MatchCollection *collection = reviews->collection;
    if (collection->analysed + collection->failures > 1 && !collection->client.invocation->json)
        printf("\n");
    buffer_print(&reviews->sgf, "%s", text_in(answer, "sgf"));
    json_object_del(answer, "sgf");
    collection_show(collection, answer);
    fflush(stdout);
}

static bool analyse_files(MatchCollection *collection, Error *error)
{
    Reviews reviews = {.collection = collection};
    json_t *keys = json_pack("{sb sb}", "html", collection->output[0], "sgf", collection->sgf[0]);
    bool ok = collection_ask_each(collection, with_text(&collection->client, keys), show_review,
                                  &reviews, error) &&
              (reviews.sgf.size == 0 || file_write(collection->sgf, &reviews.sgf, error));
    buffer_free(&reviews.sgf);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    static const MatchStudy STUDY = {
        .request = "analyze",
        .title = "Output",
        .output_option = "html",
        .output_help = "FILE: also write a report with diagrams",
        .output_kind = FILE_PAGE,
        .offers_sgf = true,
        .work = analyse_files,
    };
    return study_matches(&STUDY, invocation, error);
}

const Command ANALYZE_COMMAND = {
    .name = "analyze",
    .operands = "FILE|FOLDER...",
    .summary =
        "Grade every play and cube action of a match, and rate the players." ABOUT_MATCH_FILES,
    .examples = "  shesh analyze last-night.mat\n  shesh analyze *.txt --html report.html\n"
                "  shesh analyze final.xg --sgf for-my-coach.sgf\n",
    .fewest_operands = 1,
    .most_operands = MAX_ARGUMENTS,
    .run = run,
};
