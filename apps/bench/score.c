#include "apps/arena/bot_options.h"
#include "apps/arena/reference.h"
#include "apps/bench/commands.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "base/tally.h"
#include "eval/position_kind.h"

#include <inttypes.h>

enum { MAX_SCORED_BOTS = 16 };

typedef struct {
    char bot[MAX_FIELD_TEXT];
    int lines;
    bool by_kind, cubeful;
} Options;

static const Field FIELDS[] = {
    {"bot", FIELD_TEXT, offsetof(Options, bot),
     .help = "BOT: as in 'shesh arena'; may be repeated"},
    {"lines", FIELD_INT, offsetof(Options, lines), "use only so many lines, evenly spread",
     .low = 1, .high = 1e9},
    {"by-kind", FIELD_BOOL, offsetof(Options, by_kind),
     .help = "split the loss by kind of position"},
    {"cubeful", FIELD_BOOL, offsetof(Options, cubeful),
     .help = "choose plays with a centred cube, whatever the file's equities"},
    {0},
};

/* In millipoints. */
typedef struct {
    char name[MAX_FIELD_TEXT];
    Tally loss, by_kind[POSITION_KINDS];
    Tally first_minus_this; /* line by line, which cancels most of the noise */
    Tally seconds;
} Sheet;

static void select_problems(Reference *reference, const Options *options)
{
    int size = reference_size(reference);
    int kept = options->lines > 0 ? MIN(options->lines, size) : size;
    for (int i = 0; i < kept; i++) {
        Problem *problem = reference_problem(reference, i);
        *problem = *reference_problem(reference, (int)((int64_t)i * size / kept));
        problem->position.rules.cubeless &= !options->cubeful;
    }
    buffer_truncate(&reference->problems, kept * sizeof(Problem));
}

static void add_up(const Reference *reference, const ProblemScore *first, const ProblemScore *marks,
                   Sheet *sheet)
{
    for (int i = 0; i < reference_size(reference); i++) {
        tally_add(&sheet->loss, 1000 * marks[i].loss);
        tally_add(&sheet->by_kind[position_kind(&reference_problem(reference, i)->position.board)],
                  1000 * marks[i].loss);
        tally_add(&sheet->first_minus_this, 1000 * (first[i].loss - marks[i].loss));
        tally_add(&sheet->seconds, marks[i].seconds);
    }
}

static json_t *loss_json(const Tally *loss)
{
    return json_pack("{sI so so}", "lines", (json_int_t)loss->count, "loss",
                     json_rounded(loss->mean), "loss_ci95", json_rounded(tally_ci95(loss)));
}

static json_t *sheet_json(const Sheet *sheet)
{
    json_t *object = loss_json(&sheet->loss);
    json_t *kinds = json_object();
    for (int kind = 0; kind < POSITION_KINDS; kind++)
        if (sheet->by_kind[kind].count > 0)
            json_object_set_new(kinds, POSITION_KIND_NAMES[kind], loss_json(&sheet->by_kind[kind]));
    set_text(object, "bot", sheet->name);
    json_object_set_new(object, "seconds_per_decision", json_precise(sheet->seconds.mean));
    json_object_set_new(object, "kinds", kinds);
    return object;
}

static void print_sheets_json(const Sheet *sheets, int count)
{
    json_t *object = loss_json(&sheets[0].loss);
    json_object_set_new(object, "bots", JSON_LIST(i, count, sheet_json(&sheets[i])));
    if (count == 2) {
        set_number(object, "difference", sheets[1].first_minus_this.mean);
        set_number(object, "difference_ci95", tally_ci95(&sheets[1].first_minus_this));
    }
    print_json(object);
}

static void print_sheets(const Sheet *sheets, int count, bool by_kind)
{
    printf("Mean loss in millipoints over %" PRId64 " decisions, with 95%% intervals:\n\n",
           sheets[0].loss.count);
    for (const Sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        printf("  %7.3f ± %.3f  %10s each  %s\n", sheet->loss.mean, tally_ci95(&sheet->loss),
               duration_text(sheet->seconds.mean).text, sheet->name);
        for (const Tally *kind = sheet->by_kind; by_kind && kind < sheet->by_kind + POSITION_KINDS;
             kind++)
            if (kind->count > 1)
                printf("    %7.3f ± %.3f  %6" PRId64 "  %s\n", kind->mean, tally_ci95(kind),
                       kind->count, POSITION_KIND_NAMES[kind - sheet->by_kind]);
    }
    for (int i = 1; i < count; i++)
        printf("%s  %+7.3f ± %.3f  the first's loss less that of %s\n", i == 1 ? "\n" : "",
               sheets[i].first_minus_this.mean, tally_ci95(&sheets[i].first_minus_this),
               sheets[i].name);
}

static bool score_bots(const Invocation *invocation, const Options *options,
                       const BotOptions *bot_options, const Reference *reference, Error *error)
{
    Sheet sheets[MAX_SCORED_BOTS] = {0};
    int size = reference_size(reference);
    ProblemScore *first = allocate(2 * (size_t)size, sizeof *first);
    bool ok = first || out_of_memory(error);
    int count = 0;
    for (; ok && (count == 0 || given_value(invocation, "bot", count)); count++) {
        const char *text = given_value(invocation, "bot", count);
        ProblemScore *marks = count == 0 ? first : first + size;
        BotSpec defaults = default_bot(bot_options, invocation);
        FREED_BY(bot_spec_free) BotSpec bot = {0};
        ok = (count < MAX_SCORED_BOTS ||
              bad_input(error, "at most %d bots can be scored", MAX_SCORED_BOTS)) &&
             bot_spec_parse(text ? text : "shesh", &defaults, &bot, error) &&
             reference_score(reference, &bot, invocation->threads, marks, error);
        if (ok) {
            memcpy(sheets[count].name, bot.name, sizeof bot.name);
            add_up(reference, first, marks, &sheets[count]);
        }
    }
    if (ok && invocation->json)
        print_sheets_json(sheets, count);
    else if (ok)
        print_sheets(sheets, count, options->by_kind);
    free(first);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {0};
    FREED_BY(bot_options_close) BotOptions bot_options;
    FREED_BY(reference_free) Reference reference = {0};
    FieldGroup groups[] = {{"Scoring", FIELDS, &options}, BOT_OPTION_GROUPS(&bot_options, 2), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              bot_options_open(&bot_options, invocation, error) &&
              reference_load(invocation->operands[0], &reference, error);
    if (ok)
        select_problems(&reference, &options);
    return ok && score_bots(invocation, &options, &bot_options, &reference, error);
}

const Command SCORE_COMMAND = {
    "score",
    "FILE",
    "Give each bot's mean loss on a reference file of plays or cube decisions.",
    "  shesh-bench score plays.jsonl.gz --plies 0 --by-kind\n"
    "  shesh-bench score plays.jsonl.gz --bot new.net,plies=0 --bot shesh,plies=0\n",
    1,
    1,
    run};
