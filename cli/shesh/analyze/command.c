#include "base/file.h"
#include "cli/shesh/analyze/review.h"
#include "cli/shesh/commands.h"
#include "cli/support/console.h"
#include "cli/support/engine_options.h"
#include "cli/support/html.h"
#include "records/match_file.h"

typedef struct {
    char html[MAX_FIELD_TEXT];
    int top;
    Engine engine;
    Buffer page;
} Options;

static const Field FIELDS[] = {
    {"html", FIELD_TEXT, offsetof(Options, html),
     .help = "FILE: also write a report with diagrams"},
    {"top", FIELD_INT, offsetof(Options, top), "how many mistakes to list", .high = 1e6},
    {0},
};

static bool show_progress(void *context, double share)
{
    progress_show(context, share, "analysing");
    return true;
}

static bool analyse_file(const Invocation *invocation, Options *options, const char *path,
                         Error *error)
{
    Engine *engine = &options->engine;
    Progress progress = progress_begin(0);
    Review review = {path, .plies = engine->effort.plies};
    AnalysisPlan plan = {engine->effort, invocation->threads, show_progress, &progress};
    bool ok = match_load(path, &review.match, error) &&
              (analyse_match(&review.match, &engine->knowledge, &plan, &review.analysis, error) ||
               failed_in(error, "%.200s", path));
    progress_clear(&progress);
    if (ok) {
        engine_check_rules(engine, review.match.rules);
        if (invocation->json)
            print_json(review_json(&review));
        else
            print_review(&review, options->top);
        if (options->html[0])
            write_review_html(&review, &options->page);
    }
    analysis_free(&review.analysis);
    match_free(&review.match);
    return ok;
}

/* One bad file does not stop the others. */
static bool analyse_files(const Invocation *invocation, Options *options, Error *error)
{
    int count = invocation->operand_count;
    int failures = 0;
    html_begin(&options->page, "Match analysis");
    for (int i = 0; i < count; i++) {
        if (count > 1 && !invocation->json)
            printf("%s", i > 0 ? "\n" : "");
        if (analyse_file(invocation, options, invocation->operands[i], error))
            continue;
        if (count == 1)
            return false;
        fprintf(stderr, "shesh: %s\n", error->message);
        if (invocation->json)
            print_json(json_pack("{so so}", "file", json_text(invocation->operands[i]), "error",
                                 json_text(error->message)));
        failures++;
    }
    html_end(&options->page);
    if (options->html[0] && failures < count && !file_write(options->html, &options->page, error))
        return false;
    return failures == 0 ||
           bad_input(error, "%d of the %d files could not be analysed", failures, count);
}

static bool spares_the_matches(const Invocation *invocation, const char *report, Error *error)
{
    for (int i = 0; i < invocation->operand_count; i++)
        if (is_same_file(report, invocation->operands[i]))
            return bad_input(error, "--html would replace the match %.200s", report);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.top = 10};
    OptionGroup groups[] = {{"Output", FIELDS, &options}, engine_options(&options.engine, 2), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              spares_the_matches(invocation, options.html, error) &&
              engine_open(&options.engine, invocation, error) &&
              analyse_files(invocation, &options, error);
    buffer_free(&options.page);
    engine_close(&options.engine);
    return ok;
}

const Command ANALYZE_COMMAND = {
    "analyze",
    "FILE...",
    "Grade every play and cube action of a match, and rate the players.\n"
    "FILE is a .mat, .txt or .sgf match, perhaps gzipped, or '-' for standard input.",
    "  shesh analyze last-night.mat\n  shesh analyze *.txt --html report.html\n",
    1,
    MAX_ARGUMENTS,
    run};
