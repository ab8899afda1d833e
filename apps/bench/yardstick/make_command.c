#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/bench/yardstick/making.h"
#include "eval/rollout/rollout_file.h"
#include "study/analysis.h"

#include <math.h>
#include <pthread.h>

enum { SECONDS_BETWEEN_SAVES = 30 };

typedef struct {
    double seconds, within;
    int count, plies;
} Options;

static const Field FIELDS[] = {
    {"time", FIELD_DURATION, offsetof(Options, seconds),
     .help = "the processor time to spend on the file, over all threads and all runs"},
    {"within", FIELD_REAL, offsetof(Options, within),
     "stop sooner if the labels' noise in a strong bot's PR falls to this", .high = 100},
    {"count", FIELD_INT, offsetof(Options, count), "how many decisions", .low = 2, .high = 100000},
    {"plies", FIELD_INT, offsetof(Options, plies), "of the search that settles the clear ones",
     .high = MAX_PLIES},
    {0},
};

/* What is kept about each decision, so that choosing the next is quick. */
typedef struct {
    double urgency; /* 0 while a thread has it */
    double doubt;
} Need;

/* The threads take decisions out and put them back under the lock. */
typedef struct {
    Yardstick yardstick;
    Options options;
    const char *path;
    Lock file_lock;
    Searcher *const *searchers;
    const atomic_bool *interrupted;
    pthread_mutex_t lock;
    Need *needs;
    double spent_before, saved_at;
    Progress progress;
    Error *error; /* of kind ERROR_NONE until something fails */
} Maker;

static void note_need(Maker *maker, int index)
{
    const Decision *decision = decision_at(&maker->yardstick, index);
    maker->needs[index] = decision->choice_count == 0
                              ? (Need){INFINITY, INFINITY}
                              : (Need){urgency_of(decision), doubt_of(decision)};
}

/* The 95% interval that the labels' errors alone give a strong bot's PR on all the decisions. */
static double noise_in_pr(const Maker *maker)
{
    int count = decision_count(&maker->yardstick);
    double doubt = 0;
    for (int i = 0; i < count; i++)
        doubt += maker->needs[i].doubt;
    return performance_rating((LossTally){.decisions = count, .loss = 1.96 * sqrt(doubt)});
}

static double spent(const Maker *maker)
{
    return maker->spent_before + cpu_seconds();
}

static bool hold_file(Maker *maker)
{
    file_unlock(&maker->file_lock);
    return file_lock(maker->path, &maker->file_lock) ||
           bad_input(maker->error, "another run is making %.300s", maker->path);
}

static bool save(Maker *maker)
{
    maker->saved_at = wall_seconds();
    maker->yardstick.cpu_seconds = spent(maker);
    return yardstick_save(&maker->yardstick, maker->path, maker->error) && hold_file(maker);
}

/* Returns the most urgent decision, or -1 if this thread is to stop. */
static int take_next(Maker *maker)
{
    int next = 0;
    for (int i = 1; i < decision_count(&maker->yardstick); i++)
        next = maker->needs[i].urgency > maker->needs[next].urgency ? i : next;
    double noise = noise_in_pr(maker);
    progress_show(&maker->progress, spent(maker) / maker->options.seconds,
                  isinf(noise) ? "searching" : "rolling out; noise in PR %.4f", noise);
    if (maker->needs[next].urgency == 0 || noise <= maker->options.within || *maker->interrupted ||
        spent(maker) >= maker->options.seconds || maker->error->kind != ERROR_NONE)
        return -1;
    maker->needs[next].urgency = 0;
    return next;
}

static void work(void *context, int task, int thread)
{
    (void)task;
    Maker *maker = context;
    Searcher *searcher = maker->searchers[thread];
    pthread_mutex_lock(&maker->lock);
    for (int index; (index = take_next(maker)) >= 0;) {
        Decision decision = *decision_at(&maker->yardstick, index);
        Random seeds = random_stream(~(uint64_t)maker->yardstick.seed, 1 + (uint64_t)index);
        pthread_mutex_unlock(&maker->lock);
        bool is_done = true;
        if (decision.choice_count == 0)
            search_choices(&decision, maker->yardstick.plies, searcher);
        else
            is_done = roll_out_batch(&decision, random_bits(&seeds), searcher, maker->interrupted);
        pthread_mutex_lock(&maker->lock);
        *decision_at(&maker->yardstick, index) = decision;
        note_need(maker, index);
        if (!is_done && !*maker->interrupted)
            out_of_memory(maker->error);
        if (wall_seconds() - maker->saved_at >= SECONDS_BETWEEN_SAVES)
            save(maker);
    }
    pthread_mutex_unlock(&maker->lock);
}

static bool begin(Maker *maker, const Invocation *invocation, Searcher *searcher)
{
    maker->yardstick = (Yardstick){.seed = invocation->seed,
                                   .plies = maker->options.plies,
                                   .judge = engine_fingerprint(searcher_engine(searcher))};
    return file_probe(maker->path, maker->error) &&
           draw_decisions(&maker->yardstick, maker->options.count, searcher, maker->error) &&
           save(maker);
}

static bool resume(Maker *maker, const Invocation *invocation, Searcher *searcher)
{
    const Yardstick *yardstick = &maker->yardstick;
    if (!hold_file(maker) || !yardstick_load(maker->path, &maker->yardstick, maker->error))
        return false;
    maker->spent_before = yardstick->cpu_seconds;
    const char *other = NULL;
    if (was_given(invocation, "seed") && invocation->seed != yardstick->seed)
        other = "--seed";
    if (was_given(invocation, "plies") && maker->options.plies != yardstick->plies)
        other = "--plies";
    if (was_given(invocation, "count") && maker->options.count != decision_count(yardstick))
        other = "--count";
    if (yardstick->judge != engine_fingerprint(searcher_engine(searcher)))
        other = "net";
    return !other || bad_input(maker->error,
                               "%.300s was made with another %s: give the same, or remove the file "
                               "to begin again",
                               maker->path, other);
}

static void report(const Maker *maker, bool as_json)
{
    int count = decision_count(&maker->yardstick);
    int searched = 0;
    int rolled_out = 0;
    int64_t batches = 0;
    for (int i = 0; i < count; i++) {
        const Decision *decision = decision_at(&maker->yardstick, i);
        searched += decision->choice_count > 0;
        rolled_out += decision->batches > 0;
        batches += decision->batches;
    }
    if (as_json) {
        print_json(json_pack("{si si si sI so so}", "decisions", count, "searched", searched,
                             "rolled_out", rolled_out, "batches", (json_int_t)batches,
                             "cpu_seconds", json_rounded(spent(maker)), "noise",
                             json_rounded(noise_in_pr(maker))));
        return;
    }
    printf("Of %d decisions, %d are searched and %d rolled out, in %s of processor time.\n", count,
           searched, rolled_out, duration_text(spent(maker)).text);
    if (searched == count)
        printf("The labels' noise adds about ±%.4f to a strong bot's PR on all of them.\n",
               noise_in_pr(maker));
}

static bool make(Maker *maker, const Invocation *invocation, Searcher *searcher)
{
    if (!(maker->searchers = searcher_helpers(searcher, maker->error)) ||
        !(file_exists(maker->path) ? resume : begin)(maker, invocation, maker->searchers[0]))
        return false;
    if (!(maker->needs = allocate(decision_count(&maker->yardstick), sizeof(Need))))
        return out_of_memory(maker->error);
    for (int i = 0; i < decision_count(&maker->yardstick); i++)
        note_need(maker, i);
    maker->interrupted = catch_interrupts();
    maker->saved_at = wall_seconds();
    maker->progress = progress_begin(spent(maker) / maker->options.seconds);
    bool has_time = spent(maker) < maker->options.seconds;
    pool_run(searcher_pool(searcher), invocation->threads, work, maker);
    progress_clear(&maker->progress);
    if ((has_time && !save(maker)) || maker->error->kind != ERROR_NONE)
        return false;
    report(maker, invocation->json);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    Maker maker = {.options = {.seconds = 10 * 3600, .within = 0.002, .count = 16000, .plies = 3},
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .error = error};
    FREED_BY(bot_options_close) BotOptions bot_options;
    FieldGroup groups[] = {
        {"Yardstick", FIELDS, &maker.options},
        {"Yardstick", WEIGHTS_FIELDS, bot_options_begin(&bot_options, 0)->weights},
        {0}};
    Searcher *searcher = NULL;
    bool ok = read_arguments(invocation, groups, error) &&
              bot_options_open(&bot_options, invocation, error) &&
              (searcher = searcher_create(&bot_options.engine, invocation->threads, error));
    maker.path = invocation->operands[0];
    error->kind = ok ? ERROR_NONE : error->kind;
    ok = ok && make(&maker, invocation, searcher);
    searcher_destroy(searcher);
    file_unlock(&maker.file_lock);
    yardstick_free(&maker.yardstick);
    free(maker.needs);
    return ok;
}

const Command YARDSTICK_COMMAND = {
    .name = "yardstick",
    .operands = "FILE",
    .summary =
        "Make the decisions that 'rate' uses, from self-play, or improve their labels.\n"
        "FILE is saved every 30 seconds and at Ctrl-C. If it exists, the work goes on from it.",
    .examples = "  shesh-bench yardstick mine.jsonl.gz --weights new.net --time 10h\n"
                "  shesh-bench rate mine.jsonl.gz --bot shesh,plies=2 --bot shesh,plies=3\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
