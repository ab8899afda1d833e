/* Least squares through the origin: what a taker's cube is worth in a rollout, against what a
 * perfectly live cube would be. The slope is the cube's efficiency. */
#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/janowski.h"
#include "eval/search/search_work.h"
#include "train/sampler.h"

#include <math.h>

enum { CONTACT, LONG_RACE, SHORT_RACE, CLASSES };

static const char *const CLASS_NAMES[] = {"contact", "race of 50 pips or more",
                                          "race under 50 pips"};

typedef struct {
    int class;
    double live, rolled, assumed;
} Observation;

typedef struct {
    int count;
    double live_live, live_rolled, rolled_rolled, assumed;
} Sums;

typedef struct {
    int count, trials;
    Sampler sampler;
    BotOptions bot_options;
    Sums sums[CLASSES];
    Progress progress;
} Fit;

static const Field FIELDS[] = {
    {"count", FIELD_INT, offsetof(Fit, count), "positions", .low = 1, .high = 1e7},
    {"trials", FIELD_INT, offsetof(Fit, trials), "for each position", .low = 1, .high = 1e5},
    {0},
};

static int class_of(const Board *board)
{
    int length = MIN(pips(&board->own), pips(&board->opp));
    return has_contact(board) ? CONTACT : length >= 50 ? LONG_RACE : SHORT_RACE;
}

/* A position just after a take, near enough to the take point for the cube's worth to decide. */
static Position sample_take(const Fit *fit, Searcher *searcher, int64_t number)
{
    enum { TRIES = 1000 };
    for (int64_t attempt = number * TRIES;; attempt++) {
        Position position = sample_position(&fit->sampler, searcher, attempt);
        position.dice = (Dice){0};
        position.cube.owner = OWNER_OPP;
        float wins =
            win_chance(judge_cube(searcher, &position, &(SearchLimits){.plies = 0}).chances);
        if ((wins > 0.62F && wins < 0.85F && !is_two_sided(&position.board)) ||
            (attempt + 1) % TRIES == 0)
            return position;
    }
}

static void observe(void *context, int64_t number, Searcher *searcher, void *result)
{
    Fit *fit = context;
    Position position = sample_take(fit, searcher, number);
    int plies = fit->bot_options.settings.limits.plies;
    FREED_BY(rollout_free) Rollout rollout;
    rollout_begin(&rollout, &position,
                  (RolloutSettings){.seed = (int64_t)fit->sampler.seed ^ number,
                                    .plies = plies,
                                    .cube_plies = plies});
    CubefulValue value = {0};
    double equity = 0;
    for (int i = 0; i < fit->trials; i++) {
        Trial trial = play_trial(searcher, &rollout, CANDIDATE_NO_DOUBLE, i);
        chances_add(&value.chances, 1, trial.chances);
        equity += (double)trial.equity / fit->trials;
    }
    Stakes stakes;
    CubeState state = cube_state(0, position.cube.owner);
    stakes_of(&position, fit->bot_options.engine.met, &stakes);
    value.chances = chances_normalised(value.chances, ALL_RESULTS);
    value_by_formula(&stakes, 1U << state, value.chances, 1, &value);
    double dead = money_equity(value.chances);
    *(Observation *)result = (Observation){class_of(&position.board), value.equity[state] - dead,
                                           equity - dead, cube_efficiency(&position.board)};
}

static bool add_up(void *context, int64_t number, void *result)
{
    Fit *fit = context;
    const Observation *seen = result;
    progress_show(&fit->progress, (double)(number + 1) / fit->count, "rolling out");
    Sums *sums = &fit->sums[seen->class];
    sums->count++;
    sums->live_live += seen->live * seen->live;
    sums->live_rolled += seen->live * seen->rolled;
    sums->rolled_rolled += seen->rolled * seen->rolled;
    sums->assumed += seen->assumed;
    return true;
}

static void report(const Fit *fit, bool json)
{
    json_auto_t *classes = json_object();
    for (const Sums *sums = fit->sums; sums < fit->sums + CLASSES; sums++) {
        const char *name = CLASS_NAMES[sums - fit->sums];
        double slope = sums->live_rolled / sums->live_live;
        double ci95 = 1.96 * sqrt((sums->rolled_rolled - slope * sums->live_rolled) /
                                  (sums->count - 1) / sums->live_live);
        json_object_set_new(classes, name,
                            json_pack("{si so so so}", "positions", sums->count, "efficiency",
                                      json_rounded(slope), "efficiency_ci95", json_rounded(ci95),
                                      "assumed", json_rounded(sums->assumed / sums->count)));
        if (!json && sums->count > 1)
            printf("%.3f ± %.3f (the search assumes %.3f)  %5d positions  %s\n", slope, ci95,
                   sums->assumed / sums->count, sums->count, name);
    }
    if (json)
        print_json(json_incref(classes));
}

static bool run(Invocation *invocation, Error *error)
{
    Fit fit = {3000, THROWS, {rules_default()}, .progress = progress_begin(0)};
    FieldGroup groups[] = {{"Fit", FIELDS, &fit}, BOT_OPTION_GROUPS(&fit.bot_options, 0), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              bot_options_open(&fit.bot_options, invocation, error);
    fit.sampler.seed = (uint64_t)invocation->seed;
    SearchWork work = {0, fit.count, sizeof(Observation), &fit, observe, add_up, NULL};
    ok = ok && search_in_order(&fit.bot_options.engine, invocation->threads, &work, error);
    progress_clear(&fit.progress);
    if (ok)
        report(&fit, invocation->json);
    bot_options_close(&fit.bot_options);
    return ok;
}

const Command FIT_CUBE_COMMAND = {
    .name = "fit-cube",
    .operands = "",
    .summary = "Measure the cube's efficiency by rollouts of self-play positions.",
    .examples = "  shesh-bench fit-cube --count 3000\n",
    .run = run,
};
