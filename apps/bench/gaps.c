/* How far the search is from our own rollouts, over a file of positions. */
#include "apps/arena/bot_options.h"
#include "apps/arena/starts.h"
#include "apps/bench/commands.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "eval/rollout/gap.h"
#include "eval/search/search_work.h"

#include <inttypes.h>

/* The score bends the cube more, the nearer the side on roll is to winning the match. */
typedef enum {
    ALL_LINES,
    CUBE_DEAD,
    FOR_MONEY,
    TAKE_IS_FOR_MATCH,
    GAMMON_IS_FOR_MATCH,
    LONGER,
    GROUPS
} Group;

static const char *const GROUP_NAMES[GROUPS] = {
    [ALL_LINES] = "all",
    [CUBE_DEAD] = "cannot double",
    [FOR_MONEY] = "money",
    [TAKE_IS_FOR_MATCH] = "needs the new cube",
    [GAMMON_IS_FOR_MATCH] = "needs up to twice that",
    [LONGER] = "needs more",
};
static const char *const FIGURE_KEYS[GAP_FIGURES] = {"win", "no_double", "double_take"};

typedef struct {
    int lines, trials;
    char away[MAX_FIELD_TEXT];
    Rules rules;
    BotOptions bot_options;
    int64_t seed;
    StartList list;
    GapSummary summaries[GROUPS][GAP_FIGURES];
    Progress progress;
} Survey;

static const Field FIELDS[] = {
    {"lines", FIELD_INT, offsetof(Survey, lines), "use only so many lines, evenly spread", .low = 2,
     .high = 1e9},
    {"trials", FIELD_INT, offsetof(Survey, trials), "for each position", .low = 2,
     .high = MAX_TRIALS},
    {"away", FIELD_TEXT, offsetof(Survey, away),
     .help = "A-B, dmp, gammon-go or gammon-save: a score for every line, with a new cube"},
    {0},
};

static Position *line_position(const Survey *survey, int64_t number)
{
    ListedStart *starts = (ListedStart *)survey->list.starts.data;
    return &starts[number * start_count(&survey->list) / survey->lines].position;
}

static bool prepare_lines(Survey *survey, Error *error)
{
    survey->lines = MIN(survey->lines, start_count(&survey->list));
    for (int i = 0; i < survey->lines; i++) {
        Position *position = line_position(survey, i);
        if (survey->away[0] || survey->rules.cubeless)
            *position = position_of(&position->board);
        position->rules = survey->rules;
        if (survey->away[0] && !position_set(position, "away", survey->away, error))
            return failed_in(error, "--away");
        if (!can_judge(&survey->bot_options.engine, position, error))
            return false;
    }
    return true;
}

static void measure_line(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Survey *survey = context;
    *(PositionGaps *)result = measure_position_gaps(
        searcher, line_position(survey, number), &survey->bot_options.settings.limits,
        (RolloutSettings){.seed = survey->seed ^ number}, survey->trials);
}

static Group group_of(const Position *position)
{
    int needed = position->score.length - position->score.own;
    int new_cube = 2 * position->cube.value;
    if (why_no_double(position))
        return CUBE_DEAD;
    if (!is_match(position->score))
        return FOR_MONEY;
    return needed <= new_cube       ? TAKE_IS_FOR_MATCH
           : needed <= 2 * new_cube ? GAMMON_IS_FOR_MATCH
                                    : LONGER;
}

static bool add_line(void *context, int64_t number, void *result)
{
    Survey *survey = context;
    const PositionGaps *gaps = result;
    Group group = group_of(line_position(survey, number));
    progress_show(&survey->progress, (double)(number + 1) / survey->lines, "rolling out");
    for (int figure = 0; figure < GAP_FIGURES; figure++) {
        gap_summary_add(&survey->summaries[ALL_LINES][figure], &gaps->trials[figure]);
        gap_summary_add(&survey->summaries[group][figure], &gaps->trials[figure]);
    }
    return true;
}

static int64_t lines_in(const Survey *survey, Group group)
{
    return survey->summaries[group][GAP_IN_WINS].gaps.count;
}

static void print_survey_json(const Survey *survey)
{
    json_t *groups = json_array();
    for (Group group = 0; group < GROUPS; group++) {
        if (lines_in(survey, group) < 2)
            continue;
        json_t *object = json_object();
        set_text(object, "group", GROUP_NAMES[group]);
        set_integer(object, "lines", lines_in(survey, group));
        for (int figure = 0; figure < GAP_FIGURES; figure++) {
            const GapSummary *summary = &survey->summaries[group][figure];
            GapSize gap = gap_size(summary);
            if (summary->gaps.count > 1)
                json_object_set_new(object, FIGURE_KEYS[figure],
                                    json_pack("{so s[oo] so}", "gap", json_rounded(gap.size),
                                              "gap_interval", json_rounded(gap.low),
                                              json_rounded(gap.high), "bias",
                                              json_rounded(summary->gaps.mean)));
        }
        json_array_append_new(groups, object);
    }
    print_json(json_pack("{si so}", "trials", survey->trials, "groups", groups));
}

static void print_survey(const Survey *survey)
{
    static const char *const LABELS[GAP_FIGURES] = {"wins", "no double", "double, take"};
    printf("The root mean square gap to rollouts of %d trials, less their noise, with its 95%% "
           "interval.\nThe bias is the mean of search less rollout.\n",
           survey->trials);
    for (Group group = 0; group < GROUPS; group++) {
        int64_t lines = lines_in(survey, group);
        if (lines < 2 || (group != ALL_LINES && lines == survey->lines))
            continue;
        printf("\n%s: %" PRId64 " positions\n", GROUP_NAMES[group], lines);
        for (int figure = 0; figure < GAP_FIGURES; figure++) {
            const GapSummary *summary = &survey->summaries[group][figure];
            GapSize gap = gap_size(summary);
            if (summary->gaps.count > 1)
                printf("  %-13s %.4f  (%.4f to %.4f)  bias %+.4f\n", LABELS[figure], gap.size,
                       gap.low, gap.high, summary->gaps.mean);
        }
    }
}

static bool run(Invocation *invocation, Error *error)
{
    Survey survey = {.lines = 200, .trials = 9 * THROWS, .progress = progress_begin(0)};
    FieldGroup groups[] = {{"Gaps", FIELDS, &survey},
                           BOT_OPTION_GROUPS(&survey.bot_options, 2),
                           rules_options(&survey.rules),
                           {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              check_given_rules(invocation, &survey.rules, MONEY, error) &&
              bot_options_open(&survey.bot_options, invocation, error) &&
              starts_load(invocation->operands[0], &survey.list, error) &&
              prepare_lines(&survey, error);
    survey.seed = invocation->seed;
    SearchWork work = {.end = survey.lines,
                       .result_size = sizeof(PositionGaps),
                       .context = &survey,
                       .produce = measure_line,
                       .consume = add_line};
    ok = ok && search_in_order(&survey.bot_options.engine, invocation->threads, &work, error);
    progress_clear(&survey.progress);
    if (ok)
        (invocation->json ? print_survey_json : print_survey)(&survey);
    starts_free(&survey.list);
    bot_options_close(&survey.bot_options);
    return ok;
}

const Command GAPS_COMMAND = {
    "gaps",
    "FILE",
    "Compare the search's chances and cube equities with the same net's rollouts.",
    "  shesh-bench gaps cubes.jsonl.gz --lines 200\n"
    "  shesh-bench gaps cubes.jsonl.gz --away dmp --weights run/latest.net\n",
    1,
    1,
    run};
