/* How far the search's cubeful equity is from our own rollouts, at one score. */
#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/support/console.h"
#include "base/tally.h"
#include "eval/search/search_work.h"
#include "train/sampler.h"

#include <math.h>

typedef struct {
    int count, trials;
    double gammons;
    char away[MAX_FIELD_TEXT];
    Score score;
    Sampler sampler;
    BotOptions bot_options;
    Tally gaps, sizes;
    Progress progress;
} Check;

static const Field FIELDS[] = {
    {"away", FIELD_TEXT, offsetof(Check, away),
     .help = "A-B: points needed, the side on roll first"},
    {"gammons", FIELD_REAL, offsetof(Check, gammons), "its least chance of winning a gammon",
     .high = 0.9},
    {"count", FIELD_INT, offsetof(Check, count), "positions", .low = 2, .high = 1e7},
    {"trials", FIELD_INT, offsetof(Check, trials), "for each position", .low = 1, .high = 1e5},
    {0},
};

static Position sample_gammonish(const Check *check, Searcher *searcher, int64_t number)
{
    enum { TRIES = 10000 };
    for (int64_t attempt = number * TRIES;; attempt++) {
        Position position = sample_position(&check->sampler, searcher, attempt);
        position.dice = (Dice){0};
        position.score = check->score;
        Chances chances = judge_cube(searcher, &position, &(SearchLimits){.plies = 0}).chances;
        if (chance_of(chances, PROB_RESULTS[PROB_WIN_GAMMON]) >= check->gammons ||
            (attempt + 1) % TRIES == 0)
            return position;
    }
}

static void measure_gap(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Check *check = context;
    Position position = sample_gammonish(check, searcher, number);
    FREED_BY(rollout_free) Rollout rollout;
    rollout_begin(&rollout, &position, (RolloutSettings){(int64_t)check->sampler.seed ^ number});
    double gap = judge_cube(searcher, &position, &check->bot_options.settings.limits).no_double;
    for (int i = 0; i < check->trials; i++)
        gap -=
            (double)play_trial(searcher, &rollout, CANDIDATE_NO_DOUBLE, i).equity / check->trials;
    *(double *)result = gap;
}

static bool add_up(void *context, int64_t number, void *result)
{
    Check *check = context;
    progress_show(&check->progress, (double)(number + 1) / check->count, "rolling out");
    tally_add(&check->gaps, *(double *)result);
    tally_add(&check->sizes, fabs(*(double *)result));
    return true;
}

static void report(const Check *check, bool json)
{
    if (json)
        print_json(json_pack(
            "{si so so so so}", "positions", check->count, "gap", json_rounded(check->gaps.mean),
            "gap_ci95", json_rounded(tally_ci95(&check->gaps)), "size",
            json_rounded(check->sizes.mean), "size_ci95", json_rounded(tally_ci95(&check->sizes))));
    else
        printf("Search less rollout, over %d positions: %+.3f ± %.3f, and %.3f ± %.3f in size.\n",
               check->count, check->gaps.mean, tally_ci95(&check->gaps), check->sizes.mean,
               tally_ci95(&check->sizes));
}

static bool run(Invocation *invocation, Error *error)
{
    Check check = {
        100, 2 * THROWS, 0.45, "2-4", .sampler = {rules_default()}, .progress = progress_begin(0)};
    FieldGroup groups[] = {
        {"Check", FIELDS, &check}, BOT_OPTION_GROUPS(&check.bot_options, 2), {0}};
    Board start = board_start();
    Position scored = position_of(&start);
    bool ok = read_arguments(invocation, groups, error) &&
              bot_options_open(&check.bot_options, invocation, error) &&
              (position_set(&scored, "away", check.away, error) || failed_in(error, "--away")) &&
              can_judge(&check.bot_options.engine, &scored, error);
    check.score = scored.score;
    check.sampler.seed = (uint64_t)invocation->seed;
    SearchWork work = {0, check.count, sizeof(double), &check, measure_gap, add_up, NULL};
    ok = ok && search_in_order(&check.bot_options.engine, invocation->threads, &work, error);
    progress_clear(&check.progress);
    if (ok)
        report(&check, invocation->json);
    bot_options_close(&check.bot_options);
    return ok;
}

const Command CHECK_CUBE_COMMAND = {
    .name = "check-cube",
    .operands = "",
    .summary = "Compare no-double equities at a score with rollouts of self-play positions.",
    .examples = "  shesh-bench check-cube --away 2-4 --gammons 0.45\n",
    .run = run,
};
