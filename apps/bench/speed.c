#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "base/os/clock.h"
#include "train/sampler.h"

#include <inttypes.h>

enum { POSITIONS = 1000 };

typedef struct {
    Position positions[POSITIONS];
    double seconds; /* for each measurement */
    PlayList legal;
    Evaluation evaluations[MAX_PLAYS];
    Evaluator *evaluator;
    Searcher *searcher;
    SearchLimits limits;
} Bench;

/* Works on one position, and returns how many things it did. */
typedef int Job(Bench *bench, const Position *position);

static int generate(Bench *bench, const Position *position)
{
    int plays = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(&position->board, ROLLS[roll], &bench->legal);
        plays += bench->legal.plays[0].count > 0 ? bench->legal.count : 0;
    }
    return plays;
}

static int evaluate(Bench *bench, const Position *position)
{
    generate_plays(&position->board, position->dice, &bench->legal);
    bench->evaluator->reset(bench->evaluator,
                            (Conditions){.triple = position->rules.triple, .use_tables = true});
    evaluator_focus(bench->evaluator, &position->board);
    evaluate_plays(bench->evaluator, bench->legal.plays, bench->legal.count, bench->evaluations);
    return bench->legal.count;
}

static int decide(Bench *bench, const Position *position)
{
    choose_play(bench->searcher, position, &bench->limits);
    return 1;
}

static double per_second(Bench *bench, Job *job)
{
    double began = wall_seconds();
    double done = 0;
    for (int i = 0; wall_seconds() - began < bench->seconds; i++)
        done += job(bench, &bench->positions[i % POSITIONS]);
    return done / (wall_seconds() - began);
}

static json_t *time_backend(Bench *bench, Engine engine, int plies, int threads, Error *error)
{
    json_t *result = NULL;
    bench->searcher = NULL;
    if ((bench->evaluator = evaluator_create(engine.model, engine.backend, error)) &&
        (bench->searcher = searcher_create(&engine, threads, error))) {
        json_t *decisions = json_array();
        for (bench->limits.plies = 0; bench->limits.plies <= plies; bench->limits.plies++)
            json_array_append_new(decisions, json_precise(per_second(bench, decide)));
        result =
            json_pack("{ss so so}", "backend", engine.backend.name, "evaluations_per_second",
                      json_precise(per_second(bench, evaluate)), "decisions_per_second", decisions);
    }
    evaluator_destroy(bench->evaluator);
    searcher_destroy(bench->searcher);
    return result;
}

/* The signature changes if any choice does, so a change meant only for speed must keep it. */
static bool gather_positions(Bench *bench, const BotOptions *bot_options, uint32_t *signature,
                             Error *error)
{
    Engine engine = {bot_options->model, bot_options->engine.met, backend_fastest()};
    Searcher *searcher = searcher_create(&engine, 1, error);
    for (int i = 0; searcher && i < POSITIONS; i++) {
        Position *position = &bench->positions[i];
        *position = sample_position(&(Sampler){.rules = rules_default()}, searcher, i);
        Play play = choose_play(searcher, position, &(SearchLimits){.plies = i % 20 ? 0 : 2});
        Board after = board_after(&position->board, &play);
        *signature = *signature * 31 + (uint32_t)board_hash(&after);
    }
    bool ok = searcher;
    searcher_destroy(searcher);
    return ok;
}

static void print_speeds(const json_t *report, int plies)
{
    printf("%d self-play positions, %d thread(s), signature %s\n\n", POSITIONS,
           count_in(report, "threads"), text_in(report, "signature"));
    printf("Move generation: %.1f million plays a second\n\nBack end  Evaluations/s",
           number_in(report, "plays_per_second") / 1e6);
    for (int ply = 0; ply <= plies; ply++)
        printf("  %d-ply play", ply);
    FOR_EACH_ITEM (backend, json_object_get(report, "backends")) {
        printf("\n%-8s  %13.0f", text_in(backend, "backend"),
               number_in(backend, "evaluations_per_second"));
        FOR_EACH_ITEM (rate, json_object_get(backend, "decisions_per_second"))
            printf("  %10s", duration_text(1 / json_number_value(rate)).text);
    }
    printf("\n");
}

static bool measure(const Invocation *invocation, const BotOptions *bot_options, Bench *bench,
                    Error *error)
{
    uint32_t signature = 0;
    if (!gather_positions(bench, bot_options, &signature, error))
        return false;
    const SearchLimits *given = &bot_options->settings.limits;
    int threads = was_given(invocation, "threads") ? invocation->threads : 1;
    int plies = was_given(invocation, "plies") ? given->plies : 2;
    bench->seconds = given->seconds > 0 ? given->seconds : 0.5;
    bench->limits = (SearchLimits){.breadth = given->breadth, .no_tables = given->no_tables};

    json_t *backends = json_array();
    json_auto_t *report = json_pack(
        "{si so so so}", "threads", threads, "signature", json_sprintf("%08" PRIx32, signature),
        "plays_per_second", json_precise(per_second(bench, generate)), "backends", backends);
    Backend list[MAX_BACKENDS] = {bot_options->engine.backend};
    int count = was_given(invocation, "backend") ? 1 : backends_available(list);
    for (int i = 0; i < count; i++) {
        Engine engine = {bot_options->model, bot_options->engine.met, list[i]};
        json_t *result = time_backend(bench, engine, plies, threads, error);
        if (!result)
            return false;
        json_array_append_new(backends, result);
    }
    if (invocation->json)
        print_json(json_incref(report));
    else
        print_speeds(report, plies);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    static Bench bench;
    FREED_BY(bot_options_close) BotOptions bot_options;
    FieldGroup groups[] = {BOT_OPTION_GROUPS(&bot_options, 2), {0}};
    return read_arguments(invocation, groups, error) &&
           bot_options_open(&bot_options, invocation, error) &&
           measure(invocation, &bot_options, &bench, error);
}

const Command SPEED_COMMAND = {
    .name = "speed",
    .operands = "",
    .summary = "Time move generation, evaluation, and decisions up to --plies, for each back end.\n"
               "It uses one thread unless given --threads, and --time is for each figure.",
    .examples =
        "  shesh-bench speed\n  shesh-bench speed --backend auto --plies 3 --threads 2 --time 5s\n",
    .run = run,
};
