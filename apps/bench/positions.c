#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/bench/labels.h"
#include "apps/support/console.h"
#include "engine/formats/output.h"
#include "eval/search/search_work.h"
#include "train/sampler.h"

typedef struct {
    Sampler sampler;
    int64_t count;
    int top;
    char arrays[MAX_FIELD_TEXT];
    bool overwrite, prints_lines;
    BotOptions bot_options;
    Buffer records;
    Progress progress;
} Export;

#define AT(member) offsetof(Export, member)

static const Field FIELDS[] = {
    {"count", FIELD_INT64, AT(count), "how many positions", .low = 1, .high = 1e12},
    {"top", FIELD_INT, AT(top), "how many plays to list for each", .low = 1, .high = MAX_PLAYS},
    {"varied", FIELD_REAL, AT(sampler.varied), "share of games from made-up positions", .high = 1},
    {"cubes", FIELD_REAL, AT(sampler.cubes), "share of the positions that are cube decisions",
     .high = 1},
    {"match", FIELD_INT, AT(sampler.match_length),
     "play each game at a random score of a match to this length", .high = LONGEST_MATCH},
    {"arrays", FIELD_TEXT, AT(arrays),
     .help = "FILE: write a .npy file of records, and print lines only with --json"},
    {"overwrite", FIELD_BOOL, AT(overwrite), .help = "let --arrays replace any file"},
    {0},
};

static void label_position(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Export *export = context;
    Label *label = result;
    label->position = sample_position(&export->sampler, searcher, number);
    label_judge(label, searcher, &export->bot_options.settings.limits, export->top);
}

static bool put_out(void *context, int64_t number, void *label)
{
    Export *export = context;
    if (export->prints_lines)
        print_json(label_json(label, &export->bot_options.met));
    if (export->arrays[0])
        write_record(label, export->top, &export->records);
    progress_show(&export->progress, (double)(number + 1) / (double)export->count, "positions");
    return !ferror(stdout);
}

static bool settle_sampler(const Invocation *invocation, Sampler *sampler, Error *error)
{
    sampler->seed = (uint64_t)invocation->seed;
    sampler->turns_cube = was_given(invocation, "cubes") || sampler->match_length != MONEY;
    if (!check_given_rules(invocation, &sampler->rules, sampler->match_length, error))
        return false;
    Position start = game_begin(sampler->rules, (Score){.length = sampler->match_length}).now;
    const char *refusal = sampler->cubes > 0 ? why_no_double(&start) : NULL;
    return !refusal || bad_input(error, "--cubes finds no cube decisions: %s", refusal);
}

/* The file is written in one step at the end, so its place and its memory are made sure of first.
 */
static bool prepare_arrays(Export *export, Error *error)
{
    Buffer *records = &export->records;
    Output output = {
        .path = export->arrays, .kind = FILE_ARRAY, .may_overwrite = export->overwrite};
    if (!output_check(&output, error))
        return false;
    write_records_header(export->count, export->top, records);
    size_t header = records->size;
    size_t size = (size_t) export->count * record_size(export->top);
    if (!buffer_extend(records, size))
        return bad_input(error, "the arrays need %.0f GB of memory: lower --count or --top",
                         (double)size / 1e9);
    buffer_truncate(records, header);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    Export export = {.count = 1000, .top = 8, .progress = progress_begin(0)};
    FieldGroup groups[] = {{"Positions", FIELDS, &export},
                           rules_options(&export.sampler.rules),
                           BOT_OPTION_GROUPS(&export.bot_options, DEFAULT_BOT_PLIES),
                           {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              settle_sampler(invocation, &export.sampler, error) &&
              bot_options_open(&export.bot_options, invocation, error) &&
              met_covers(&export.bot_options.met, (Score){.length = export.sampler.match_length},
                         error) &&
              (!export.arrays[0] || prepare_arrays(&export, error));
    export.prints_lines = !export.arrays[0] || invocation->json;
    SearchWork work = {.end = export.count,
                       .result_size = label_size(export.top),
                       .context = &export,
                       .produce = label_position,
                       .consume = put_out};
    ok = ok && search_in_order(&export.bot_options.engine, invocation->threads, &work, error) &&
         flush_output(error) &&
         (!export.arrays[0] || file_write(export.arrays, &export.records, error));
    progress_clear(&export.progress);
    buffer_free(&export.records);
    bot_options_close(&export.bot_options);
    return ok;
}

const Command POSITIONS_COMMAND = {
    .name = "positions",
    .operands = "",
    .summary = "Print self-play positions with the values of their plays, as JSON lines.\n"
               "Each comes from a game of its own. 'shesh-bench score' reads the result.\n"
               "With --cubes or --match the players double; otherwise the cube stays centred.",
    .examples = "  shesh-bench positions --count 10000 --cubeless --plies 1 > positions.jsonl\n"
                "  shesh-bench positions --match 7 --cubes 0.25 --plies 1 --arrays data.npy\n",
    .run = run,
};
