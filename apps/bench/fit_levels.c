/* Fits the size of each level's misjudgements, so that it plays at its PR and loses where people of
 * that PR do. */
#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/bench/level_games.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "eval/search/search_work.h"

#include <math.h>
#include <stdio.h>

/* The shares of the equity that people lose, in 700 online matches of Lasse Hjorth Madsen's bglab,
 * model-labelled at 1 ply. The rest is lost in other plays with contact. */
static const struct {
    double pr, shares[AREAS];
} PEOPLE[] = {
    {3.0, {[AREA_CUBE] = 0.09, [AREA_OPENING] = 0.09, [AREA_RACE] = 0.02}},
    {5.6, {[AREA_CUBE] = 0.16, [AREA_OPENING] = 0.12, [AREA_RACE] = 0.01}},
    {9.0, {[AREA_CUBE] = 0.25, [AREA_OPENING] = 0.12, [AREA_RACE] = 0.01}},
    {13.1, {[AREA_CUBE] = 0.32, [AREA_OPENING] = 0.10, [AREA_RACE] = 0.01}},
    {20.7, {[AREA_CUBE] = 0.33, [AREA_OPENING] = 0.09, [AREA_RACE] = 0.01}},
};

enum { MATCH_LENGTH = 5, ROUNDS = 3 };
static const float SMALLEST_SIZE = 0.001F, LARGEST_SIZE = 2;
static const float LARGEST_CUBE_SIZE =
    0.5F; /* a larger one is only more erratic, and loses no more */

typedef struct {
    FittedLevel level;
    Losses losses;
} LevelFit;

typedef struct {
    int matches, times;
    uint64_t seed;
    BotOptions bot_options;
    Buffer records[FITTED_LEVEL_COUNT];
    LevelFit fits[FITTED_LEVEL_COUNT];
    Progress progress;
    bool has_failed;
    Error *error;
} Fit;

static const Field FIELDS[] = {
    {"matches", FIELD_INT, offsetof(Fit, matches), "to record at each level", .low = 1,
     .high = 1000},
    {"times", FIELD_INT, offsetof(Fit, times), "how often a level faces each decision", .low = 1,
     .high = 100},
    {0},
};

typedef struct {
    Buffer record;
    bool ok;
    Error error;
} PlayedMatch;

static void play_match(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Fit *fit = context;
    PlayedMatch *played = result;
    Strength player = {.fallibility = FITTED_LEVELS[number % FITTED_LEVEL_COUNT].fallibility};
    Deal deal = {.seed = fit->seed, .game = (uint64_t)number};
    played->ok = record_match(searcher, &fit->bot_options.settings.limits, &player, MATCH_LENGTH,
                              deal, &played->record, &played->error);
}

static void discard_match(void *result)
{
    buffer_free(&((PlayedMatch *)result)->record);
}

static bool keep_match(void *context, int64_t number, void *result)
{
    Fit *fit = context;
    PlayedMatch *played = result;
    Buffer *record = &fit->records[number % FITTED_LEVEL_COUNT];
    buffer_write(record, played->record.data, played->record.size);
    buffer_free(&played->record);
    if (!played->ok)
        *fit->error = played->error;
    fit->has_failed = !played->ok || (record->exhausted && !out_of_memory(fit->error));
    progress_show(&fit->progress, (double)(number + 1) / (fit->matches * FITTED_LEVEL_COUNT),
                  "recording matches");
    return !fit->has_failed;
}

static double peoples_share(double pr, Area area)
{
    int above = 1;
    while (above < COUNT_OF(PEOPLE) - 1 && PEOPLE[above].pr < pr)
        above++;
    double part = (pr - PEOPLE[above - 1].pr) / (PEOPLE[above].pr - PEOPLE[above - 1].pr);
    double low = PEOPLE[above - 1].shares[area];
    return low + CLAMP(part, 0, 1) * (PEOPLE[above].shares[area] - low);
}

/* A weak player meets other positions than a strong one, such as those after a missed double. So a
 * level is tried only on its own matches and its neighbours'. */
static Losses losses_of(const Fit *fit, Searcher *searcher, int row, const Fallibility *fallibility)
{
    Losses losses = {0};
    for (int near = MAX(row - 1, 0); near <= MIN(row + 1, FITTED_LEVEL_COUNT - 1); near++)
        add_losses(searcher, (Strength){.fallibility = *fallibility}, &fit->records[near],
                   fit->times, &losses);
    return losses;
}

/* An area's loss depends on its own size alone, and grows as some power of it. The last two tries
 * show which power, if they are far enough apart. */
static double growth_between(const LevelFit *before, const LevelFit *now, Area area)
{
    const double usual = 1.4;
    double wider =
        log((double)now->level.fallibility.size[area] / before->level.fallibility.size[area]);
    double more = log(now->losses.by_area[area] / before->losses.by_area[area]);
    return fabs(wider) > 0.02 && isfinite(more) ? CLAMP(more / wider, 0.4, 2) : usual;
}

/* Plays with contact make up whatever the other areas leave of the PR. */
static FittedLevel next_try(const LevelFit *before, const LevelFit *now)
{
    static const Area ORDER[AREAS] = {AREA_CUBE, AREA_OPENING, AREA_RACE, AREA_CONTACT};
    FittedLevel level = now->level;
    double whole = now->losses.whole.loss * level.pr / performance_rating(now->losses.whole);
    double left = whole;
    for (int i = 0; i < AREAS; i++) {
        Area area = ORDER[i];
        double lost = MAX(now->losses.by_area[area], 1e-9);
        double wanted = area == AREA_CONTACT ? left : whole * peoples_share(level.pr, area);
        double factor = pow(CLAMP(wanted / lost, 0.5, 2), 1 / growth_between(before, now, area));
        float size = level.fallibility.size[area] * (float)factor;
        level.fallibility.size[area] =
            CLAMP(size, SMALLEST_SIZE, area == AREA_CUBE ? LARGEST_CUBE_SIZE : LARGEST_SIZE);
        left -= level.fallibility.size[area] == size ? wanted : lost;
    }
    return level;
}

static void fit_level(void *context, int64_t row, Searcher *searcher, void *result)
{
    LevelFit now = {.level = FITTED_LEVELS[row]};
    now.losses = losses_of(context, searcher, (int)row, &now.level.fallibility);
    LevelFit before = now;
    for (int round = 0; round < ROUNDS; round++) {
        FittedLevel level = next_try(&before, &now);
        before = now;
        now = (LevelFit){level, losses_of(context, searcher, (int)row, &level.fallibility)};
    }
    *(LevelFit *)result = now;
}

static bool keep_fit(void *context, int64_t row, void *result)
{
    Fit *fit = context;
    fit->fits[row] = *(LevelFit *)result;
    progress_show(&fit->progress, (double)(row + 1) / FITTED_LEVEL_COUNT, "fitting");
    return true;
}

static json_t *fit_json(const LevelFit *fit)
{
    const Losses *losses = &fit->losses;
    json_t *row = json_object();
    set_number(row, "level", fit->level.pr);
    set_number(row, "pr", performance_rating(losses->whole));
    set_number(row, "cube", losses->by_area[AREA_CUBE] / losses->whole.loss);
    set_number(row, "opening", losses->by_area[AREA_OPENING] / losses->whole.loss);
    set_number(row, "race", losses->by_area[AREA_RACE] / losses->whole.loss);
    set_number(row, "slight", losses->slight / losses->whole.loss);
    set_number(row, "blunders", losses->blunders / losses->whole.loss);
    set_number(row, "gross", losses->gross / losses->whole.loss);
    json_object_set_new(row, "sizes",
                        JSON_LIST(i, AREAS, json_rounded(fit->level.fallibility.size[i])));
    return row;
}

/* The text of eval/play/fitted_levels.inc. */
static void print_source(const Fit *fit, const json_t *rows)
{
    static const char *const SHARES[] = {"cube", "opening", "race", "slight", "blunders", "gross"};
    printf("/* Written by `shesh-bench fit-levels`. On the decisions that it recorded, each level "
           "has this PR,\n * and these shares of its loss:\n *\n"
           " *   Level     PR     Cube  Opening     Race    <0.02   >=0.08    >=0.3\n");
    FOR_EACH_ITEM (row, rows) {
        printf(" *   %5g %6.2f", number_in(row, "level"), number_in(row, "pr"));
        for (int i = 0; i < COUNT_OF(SHARES); i++)
            printf(" %7.0f%%", 100 * number_in(row, SHARES[i]));
        printf("\n");
    }
    printf(" *\n * The sizes are for the opening, other contact, races and the cube. */\n"
           "const FittedLevel FITTED_LEVELS[FITTED_LEVEL_COUNT] = {\n");
    for (int row = 0; row < FITTED_LEVEL_COUNT; row++) {
        const float *size = fit->fits[row].level.fallibility.size;
        printf("    {.pr = %g, .fallibility.size = {%.4fF, %.4fF, %.4fF, %.4fF}},\n",
               fit->fits[row].level.pr, size[AREA_OPENING], size[AREA_CONTACT], size[AREA_RACE],
               size[AREA_CUBE]);
    }
    printf("};\n");
}

static bool run(Invocation *invocation, Error *error)
{
    Fit fit = {.matches = 14, .times = 2, .progress = progress_begin(0), .error = error};
    FieldGroup groups[] = {{"Fit", FIELDS, &fit}, BOT_OPTION_GROUPS(&fit.bot_options, 2), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              bot_options_open(&fit.bot_options, invocation, error) &&
              met_covers(&fit.bot_options.met, (Score){.length = MATCH_LENGTH}, error);
    fit.seed = (uint64_t)invocation->seed;
    SearchWork recording = {.end = (int64_t)fit.matches * FITTED_LEVEL_COUNT,
                            .result_size = sizeof(PlayedMatch),
                            .context = &fit,
                            .produce = play_match,
                            .consume = keep_match,
                            .discard = discard_match};
    SearchWork fitting = {.end = FITTED_LEVEL_COUNT,
                          .result_size = sizeof(LevelFit),
                          .context = &fit,
                          .produce = fit_level,
                          .consume = keep_fit};
    const Engine *engine = &fit.bot_options.engine;
    ok = ok && search_in_order(engine, invocation->threads, &recording, error) && !fit.has_failed &&
         search_in_order(engine, invocation->threads, &fitting, error);
    progress_clear(&fit.progress);
    if (ok) {
        json_auto_t *rows = JSON_LIST(row, FITTED_LEVEL_COUNT, fit_json(&fit.fits[row]));
        if (invocation->json)
            print_json(json_pack("{sO}", "levels", rows));
        else
            print_source(&fit, rows);
    }
    for (int row = 0; row < FITTED_LEVEL_COUNT; row++)
        buffer_free(&fit.records[row]);
    bot_options_close(&fit.bot_options);
    return ok;
}

const Command FIT_LEVELS_COMMAND = {
    .name = "fit-levels",
    .operands = "",
    .summary = "Fit the errors of the numbered levels to their PRs, and print them as C.",
    .examples = "  shesh-bench fit-levels --seed 1 > fitted_levels.inc\n",
    .run = run,
};
