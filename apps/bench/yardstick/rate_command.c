#include "apps/arena/bot_options.h"
#include "apps/arena/reference.h"
#include "apps/bench/commands.h"
#include "apps/bench/yardstick/yardstick.h"
#include "base/tally.h"
#include "eval/net/shipped.h"
#include "eval/search/search_work.h"
#include "study/analysis.h"

#include <inttypes.h>

enum { MAX_RATED_BOTS = 32 };

enum { HALF_REPORTING, HALF_TUNING, HALF_BOTH };
static const char *const HALF_NAMES[] = {"reporting", "tuning", "both", NULL};

enum { FOR_MONEY, AT_A_SCORE, ALL_DECISIONS, SECTIONS };
static const char *const SECTION_NAMES[] = {"money", "match", "all"};

typedef struct {
    char bot[MAX_FIELD_TEXT];
    int half, decisions;
} Options;

static const Field FIELDS[] = {
    {"bot", FIELD_TEXT, offsetof(Options, bot),
     .help = "BOT: as in 'shesh arena'; may be repeated"},
    {"half", FIELD_WORD, offsetof(Options, half), "which decisions to use", .words = HALF_NAMES},
    {"decisions", FIELD_INT, offsetof(Options, decisions), "use only so many, evenly spread",
     .low = 1, .high = 1e9},
    {0},
};

/* One bot's results. Its losses are in units of PR, with one for each decision. */
typedef struct {
    char name[MAX_FIELD_TEXT];
    double *losses;
    double seconds_per_decision;
} Sheet;

typedef struct {
    Yardstick yardstick; /* cut down to the decisions that are used */
    Options options;
    Position *positions;
    TimedAction *actions;
    int count; /* of the bots that have been rated */
    Sheet sheets[MAX_RATED_BOTS];
} Exam;

static void exam_free(Exam *exam)
{
    yardstick_free(&exam->yardstick);
    free(exam->positions);
    free(exam->actions);
    for (int i = 0; i < MAX_RATED_BOTS; i++)
        free(exam->sheets[i].losses);
}

static bool select_decisions(Exam *exam, Error *error)
{
    Yardstick *yardstick = &exam->yardstick;
    Options *options = &exam->options;
    int size = 0;
    for (int i = 0; i < decision_count(yardstick); i++) {
        const Decision *decision = decision_at(yardstick, i);
        if (decision->choice_count == 0)
            return bad_input(error, "the yardstick is not finished: give 'yardstick' more --time");
        if (options->half == HALF_BOTH || decision->is_for_tuning == (options->half == HALF_TUNING))
            *decision_at(yardstick, size++) = *decision;
    }
    int kept = options->decisions > 0 ? MIN(options->decisions, size) : size;
    exam->positions = allocate(kept, sizeof(Position));
    exam->actions = allocate(kept, sizeof(TimedAction));
    if (!exam->positions || !exam->actions)
        return out_of_memory(error);
    for (int i = 0; i < kept; i++) {
        *decision_at(yardstick, i) = *decision_at(yardstick, (int)((int64_t)i * size / kept));
        exam->positions[i] = decision_at(yardstick, i)->position;
    }
    buffer_truncate(&yardstick->decisions, kept * sizeof(Decision));
    return kept > 0 || bad_input(error, "that half has no decisions");
}

static void judge_action(void *context, int64_t index, Searcher *searcher, void *loss)
{
    const Exam *exam = context;
    *(double *)loss = loss_of_action(decision_at(&exam->yardstick, (int)index),
                                     &exam->actions[index].action, searcher);
}

static bool note_loss(void *context, int64_t index, void *loss)
{
    Exam *exam = context;
    Sheet *sheet = &exam->sheets[exam->count];
    sheet->losses[index] = performance_rating((LossTally){.decisions = 1, .loss = *(double *)loss});
    sheet->seconds_per_decision += exam->actions[index].seconds / decision_count(&exam->yardstick);
    return true;
}

/* The same judge serves whatever net the bot has. */
static bool examine(Exam *exam, const BotSpec *bot, const Engine *judge, int threads, Error *error)
{
    int size = decision_count(&exam->yardstick);
    Sheet *sheet = &exam->sheets[exam->count];
    memcpy(sheet->name, bot->name, sizeof bot->name);
    SearchWork work = {.end = size,
                       .result_size = sizeof(double),
                       .context = exam,
                       .produce = judge_action,
                       .consume = note_loss};
    return ((sheet->losses = allocate(size, sizeof(double))) || out_of_memory(error)) &&
           ask_about_each(bot, exam->positions, size, threads, exam->actions, error) &&
           search_in_order(judge, threads, &work, error);
}

typedef struct {
    Tally all, checker, cube;
} Ratings;

/* A bot's ratings, less those of `other` unless that is NULL. Taking the difference decision by
 * decision cancels all on which the two agree. */
static Ratings ratings_of(const Exam *exam, const Sheet *sheet, const Sheet *other, int section)
{
    Ratings ratings = {0};
    for (int i = 0; i < decision_count(&exam->yardstick); i++) {
        const Position *position = &exam->positions[i];
        double loss = sheet->losses[i] - (other ? other->losses[i] : 0);
        if (section != ALL_DECISIONS && is_match(position->score) != (section == AT_A_SCORE))
            continue;
        tally_add(&ratings.all, loss);
        tally_add(is_rolled(position->dice) ? &ratings.checker : &ratings.cube, loss);
    }
    return ratings;
}

static double mean_of(const Tally *tally)
{
    return tally->count > 0 ? tally->mean : NAN;
}

static json_t *ratings_json(const Exam *exam, const Sheet *sheet, const Sheet *other)
{
    json_t *object = json_pack("{so}", "bot", json_text(sheet->name));
    if (other)
        set_text(object, "less", other->name);
    else
        json_object_set_new(object, "seconds_per_decision",
                            json_precise(sheet->seconds_per_decision));
    for (int section = 0; section < SECTIONS; section++) {
        Ratings ratings = ratings_of(exam, sheet, other, section);
        json_t *figures = json_object();
        set_integer(figures, "decisions", ratings.all.count);
        set_number(figures, "pr", mean_of(&ratings.all));
        set_number(figures, "pr_ci95", tally_ci95(&ratings.all));
        set_number(figures, "checker_pr", mean_of(&ratings.checker));
        set_number(figures, "cube_pr", mean_of(&ratings.cube));
        json_object_set_new(object, SECTION_NAMES[section], figures);
    }
    return object;
}

static json_t *exam_json(const Exam *exam)
{
    json_t *differences = json_array();
    for (int first = 0; first < exam->count; first++)
        for (int second = first + 1; second < exam->count; second++)
            json_array_append_new(differences,
                                  ratings_json(exam, &exam->sheets[first], &exam->sheets[second]));
    return json_pack("{ss si so so so}", "half", HALF_NAMES[exam->options.half], "decisions",
                     decision_count(&exam->yardstick), "label_cpu_seconds",
                     json_rounded(exam->yardstick.cpu_seconds), "bots",
                     JSON_LIST(i, exam->count, ratings_json(exam, &exam->sheets[i], NULL)),
                     "differences", differences);
}

static void print_ratings(const Exam *exam, const Sheet *sheet, const Sheet *other)
{
    printf("\n%s%s%s%s%s", style(STYLE_BOLD), sheet->name, other ? " less " : "",
           other ? other->name : "", style(STYLE_PLAIN));
    printf(other ? "\n" : ", %s a decision\n", duration_text(sheet->seconds_per_decision).text);
    for (int section = 0; section < SECTIONS; section++) {
        Ratings ratings = ratings_of(exam, sheet, other, section);
        if (ratings.all.count < 2)
            continue;
        printf("  %-5s %7.3f ± %.3f", SECTION_NAMES[section], ratings.all.mean,
               tally_ci95(&ratings.all));
        if (ratings.checker.count > 0 && ratings.cube.count > 0)
            printf("   checkers %7.3f   cube %7.3f", ratings.checker.mean, ratings.cube.mean);
        printf("\n");
    }
}

static void print_exam(const Exam *exam)
{
    printf("PR on %d decisions (--half %s), with 95%% intervals.\n"
           "They are model-labelled, in %s of processor time, and lean our way.\n",
           decision_count(&exam->yardstick), HALF_NAMES[exam->options.half],
           duration_text(exam->yardstick.cpu_seconds).text);
    for (int i = 0; i < exam->count; i++)
        print_ratings(exam, &exam->sheets[i], NULL);
    for (int i = 1; i < exam->count; i++)
        print_ratings(exam, &exam->sheets[i - 1], &exam->sheets[i]);
}

/* Every bot is read first, so that a slip in the last does not waste the others' time. */
static bool rate_bots(Exam *exam, const Invocation *invocation, const BotOptions *bot_options,
                      Error *error)
{
    if (given_value(invocation, "bot", MAX_RATED_BOTS))
        return bad_input(error, "at most %d bots can be rated together", MAX_RATED_BOTS);
    BotSpec defaults = default_bot(bot_options, invocation);
    BotSpec bots[MAX_RATED_BOTS] = {0};
    Model *net = default_model(error);
    Engine judge = {.model = net, .met = &KAZAROSS_XG2, .backend = backend_fastest()};
    bool ok = net;
    int count = 0;
    for (; ok && (count == 0 || given_value(invocation, "bot", count)); count++) {
        const char *text = given_value(invocation, "bot", count);
        ok = bot_spec_parse(text ? text : "shesh", &defaults, &bots[count], error);
    }
    for (; ok && exam->count < count; exam->count++)
        ok = examine(exam, &bots[exam->count], &judge, invocation->threads, error);
    for (int i = 0; i < count; i++)
        bot_spec_free(&bots[i]);
    model_destroy(net);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    FREED_BY(exam_free) Exam exam = {0};
    FREED_BY(bot_options_close) BotOptions bot_options;
    FieldGroup groups[] = {
        {"Rating", FIELDS, &exam.options}, BOT_OPTION_GROUPS(&bot_options, DEFAULT_BOT_PLIES), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              bot_options_open(&bot_options, invocation, error) &&
              yardstick_load(invocation->operand_count > 0 ? invocation->operands[0] : NULL,
                             &exam.yardstick, error) &&
              select_decisions(&exam, error) && rate_bots(&exam, invocation, &bot_options, error);
    if (ok && invocation->json)
        print_json(exam_json(&exam));
    else if (ok)
        print_exam(&exam);
    return ok;
}

const Command RATE_COMMAND = {
    .name = "rate",
    .operands = "[FILE]",
    .summary =
        "Give each bot's PR on our own rolled-out decisions, for money and in matches.\n"
        "They are built in, unless FILE is another yardstick. Give --threads 1 to time bots.",
    .examples = "  shesh-bench rate --bot shesh,plies=1 --bot gnubg,plies=0\n"
                "  shesh-bench rate --half tuning --bot new.net,plies=2 --bot shesh,plies=2\n",
    .most_operands = 1,
    .run = run,
};
