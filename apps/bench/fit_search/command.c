/* Fits the errors in eval/search/parameters.c to a net, on half of a sample of its own games, and
 * tries the result on the other half. */
#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/bench/fit_search/fitting.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "eval/search/search_work.h"
#include "train/sampler.h"

enum { MATCH_LENGTH = 7 };
static const double SHARE_OF_CUBES = 0.25;

typedef struct {
    int count, judge_plies;
    bool fits_deep;
    char yardstick[MAX_FIELD_TEXT];
    BotOptions bot_options;

    uint64_t seed;
    Position *positions;
    SearchParameters fitted;
    int rolled_choices;
    Entrant entrants[MOST_ENTRANTS];
    int entrant_count;
} Fit;

static const Field FIELDS[] = {
    {"count", FIELD_INT, offsetof(Fit, count), "decisions: half to fit on, and half to try on",
     .low = 8, .high = 1e7},
    {"judge-plies", FIELD_INT, offsetof(Fit, judge_plies),
     "the depth that judges the trial; every smaller one is tried", .low = 2, .high = MAX_PLIES},
    {"fit-deep", FIELD_BOOL, offsetof(Fit, fits_deep),
     .help = "fit the errors of --deep too, to the tuning half of the yardstick"},
    {"yardstick", FIELD_TEXT, offsetof(Fit, yardstick),
     .help = "FILE: for --fit-deep, in place of the built-in one"},
    {0},
};

/* Every other one is for money. */
static void draw(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Fit *fit = context;
    Sampler sampler = {.rules = rules_default(),
                       .seed = fit->seed,
                       .cubes = SHARE_OF_CUBES,
                       .match_length = number % 2 ? MATCH_LENGTH : MONEY,
                       .turns_cube = true};
    *(Position *)result = sample_position(&sampler, searcher, number);
}

static bool keep(void *context, int64_t number, void *position)
{
    ((Fit *)context)->positions[number] = *(Position *)position;
    return true;
}

static json_t *model_json(ErrorModel model)
{
    return json_pack("{so so so so}", "contact", json_precise(model.contact), "race",
                     json_precise(model.race), "volatility", json_precise(model.volatility),
                     "surprise", json_precise(model.surprise));
}

/* Its keys are the members' names. */
static json_t *table_json(const Fit *fit)
{
    const NetErrors *net = &fit->fitted.errors;
    const DeepErrors *deep = &fit->fitted.deep_errors;
    json_t *table = json_pack(
        "{s{so so so so so so so so}}", "errors", "pruner", json_precise(net->pruner), "first_ply",
        model_json(net->first_ply), "second_ply", model_json(net->second_ply), "later_ply",
        model_json(net->later_ply), "feared_surprise", json_precise(net->feared_surprise),
        "unchanged_rolls", json_precise(net->unchanged_rolls), "shared_change",
        json_precise(net->shared_change), "doubling", json_precise(net->doubling));
    if (fit->fits_deep)
        json_object_set_new(table, "deep_errors",
                            json_pack("{so so so}", "gap", model_json(deep->gap), "equity",
                                      model_json(deep->equity), "truncation",
                                      json_precise(deep->truncation)));
    return table;
}

static json_t *entrant_json(const Entrant *entrant)
{
    const Tally *losses = entrant->losses;
    return json_pack("{ss si so so so so so so}", "table", entrant->name, "plies", entrant->plies,
                     "evaluations", json_precise(entrant->evaluations), "seconds",
                     json_precise(entrant->seconds), "play_loss", json_rounded(losses[0].mean),
                     "play_loss_ci95", json_rounded(tally_ci95(&losses[0])), "double_loss",
                     json_rounded(losses[1].mean), "double_loss_ci95",
                     json_rounded(tally_ci95(&losses[1])));
}

static void print_model(json_t *model)
{
    const char *symptom = NULL;
    const char *separator = "{";
    json_t *weight = NULL;
    json_object_foreach (model, symptom, weight) {
        if (json_number_value(weight) > 0) {
            printf("%s.%s = %#.3gF", separator, symptom, json_number_value(weight));
            separator = ", ";
        }
    }
    printf("}");
}

/* As C's designated initialisers. */
static void print_table(json_t *table)
{
    const char *part = NULL;
    json_t *figures = NULL;
    json_object_foreach (table, part, figures) {
        const char *name = NULL;
        json_t *figure = NULL;
        printf("    .%s = {\n", part);
        json_object_foreach (figures, name, figure) {
            printf("        .%s = ", name);
            if (json_is_object(figure))
                print_model(figure);
            else
                printf("%#.3gF", json_number_value(figure));
            printf(",\n");
        }
        printf("    },\n");
    }
}

static void report(const Fit *fit, bool json)
{
    json_auto_t *table = table_json(fit);
    if (json) {
        json_object_set_new(table, "trial",
                            JSON_LIST(i, fit->entrant_count, entrant_json(&fit->entrants[i])));
        print_json(json_incref(table));
        return;
    }
    printf("For eval/search/parameters.c, from %d decisions", fit->count / 2);
    if (fit->fits_deep)
        printf(" and %d rolled-out choices", fit->rolled_choices);
    printf(":\n\n");
    print_table(table);
    printf("\nOn %d others, with millipoints lost by a search of %d plies:\n\n"
           "Plies  Table     Evaluations      Time          A play        A double\n",
           fit->count / 2, fit->judge_plies);
    for (const Entrant *row = fit->entrants; row < fit->entrants + fit->entrant_count; row++)
        printf("%5d  %-8s  %11.0f  %8s   %.3f ± %.3f   %.3f ± %.3f\n", row->plies, row->name,
               row->evaluations, duration_text(row->seconds).text, row->losses[0].mean,
               tally_ci95(&row->losses[0]), row->losses[1].mean, tally_ci95(&row->losses[1]));
}

static bool fit_and_try(Fit *fit, Searcher *searcher, Error *error)
{
    for (int plies = 1; plies < fit->judge_plies; plies++) {
        fit->entrants[fit->entrant_count++] = (Entrant){"built-in", &SEARCH_PARAMETERS, plies};
        fit->entrants[fit->entrant_count++] = (Entrant){"fitted", &fit->fitted, plies};
    }
    int half = fit->count / 2;
    SearchWork work = {.end = fit->count,
                       .result_size = sizeof(Position),
                       .context = fit,
                       .produce = draw,
                       .consume = keep};
    return (!fit->fits_deep ||
            fit_deep_errors(searcher, fit->yardstick[0] ? fit->yardstick : NULL,
                            &fit->fitted.deep_errors, &fit->rolled_choices, error)) &&
           ((fit->positions = allocate(fit->count, sizeof(Position))) || out_of_memory(error)) &&
           share_out_searches(searcher, &work, error) &&
           fit_net_errors(searcher, fit->positions, half, &fit->fitted.errors, error) &&
           try_entrants(searcher, fit->judge_plies, fit->positions + half, half, fit->entrants,
                        fit->entrant_count, error);
}

static bool run(Invocation *invocation, Error *error)
{
    Fit fit = {.count = 10000, .judge_plies = 3, .fitted = SEARCH_PARAMETERS};
    BotOptions *options = bot_options_begin(&fit.bot_options, DEFAULT_BOT_PLIES);
    FieldGroup groups[] = {{"Fit", FIELDS, &fit},
                           {"Judgement", ENGINE_PART_SETTINGS, &options->settings},
                           {"Judgement", WEIGHTS_FIELDS, options->weights},
                           {0}};
    Searcher *searcher = NULL;
    bool ok = read_arguments(invocation, groups, error) &&
              (fit.fits_deep || !fit.yardstick[0] ||
               bad_input(error, "--yardstick is only read with --fit-deep")) &&
              bot_options_open(options, invocation, error) &&
              met_covers(&options->met, (Score){.length = MATCH_LENGTH}, error) &&
              (searcher = searcher_create(&options->engine, invocation->threads, error));
    fit.seed = (uint64_t)invocation->seed;
    ok = ok && fit_and_try(&fit, searcher, error);
    if (ok)
        report(&fit, invocation->json);
    free(fit.positions);
    searcher_destroy(searcher);
    bot_options_close(options);
    return ok;
}

const Command FIT_SEARCH_COMMAND = {
    .name = "fit-search",
    .operands = "",
    .summary = "Measure how a net errs, for the search's table of parameters.\n"
               "It then shows the cost and the loss of the built-in table and of the fitted one.",
    .examples = "  shesh-bench fit-search --weights new.net --seed 1\n"
                "  shesh-bench fit-search --fit-deep\n",
    .run = run,
};
