#include "apps/train/metrics.h"

#include "apps/arena/arena.h"
#include "base/common.h"
#include "eval/net/shipped.h"

static const double GAMES_PER_SECOND_TRAINED = 3; /* about 1% of the time */
static const double SECONDS_TRAINED_PER_GAP = 20; /* about 2% */

bool meter_open(Meter *meter, const char *reference_path, Error *error)
{
    *meter = (Meter){.opponent = default_model(error)};
    return meter->opponent &&
           (!*reference_path || reference_load(reference_path, &meter->reference, error));
}

void meter_close(Meter *meter)
{
    model_destroy(meter->opponent);
    reference_free(&meter->reference);
}

static BotSpec bot_of(const Model *model)
{
    return (BotSpec){BOT_NET, "net", .engine = {model, &KAZAROSS_XG2, backend_fastest()}};
}

static bool add_strength(json_t *metrics, const Meter *meter, const Trainer *trainer, Error *error)
{
    BotSpec bots[] = {bot_of(trainer->model), bot_of(meter->opponent)};
    double games = GAMES_PER_SECOND_TRAINED * (trainer->schedule.seconds - meter->last.seconds);
    Arena arena = {{trainer->recipe.rules, MONEY, 2 * (int64_t)CLAMP(games / 2, 4, 1000),
                    (uint64_t)trainer->schedule.games, pool_threads(trainer->pool),
                    .referee = bots[1].engine},
                   2,
                   .bots = bots};
    arena.plan.rules.cubeless = true;
    if (!arena_run(&arena, error))
        return false;
    set_number(metrics, "ppg", arena.duels[0].adjusted.mean);
    set_number(metrics, "ppg_ci95", tally_ci95(&arena.duels[0].adjusted));
    set_integer(metrics, "ppg_games", arena.duels[0].played);
    return true;
}

static bool add_score(json_t *metrics, const Meter *meter, const Trainer *trainer, Error *error)
{
    int count = reference_size(&meter->reference);
    BotSpec bot = bot_of(trainer->model);
    ProblemScore *marks = allocate(count, sizeof *marks);
    bool ok = (marks || out_of_memory(error)) &&
              reference_score(&meter->reference, &bot, 1, marks, error);
    Tally loss = {0};
    for (int i = 0; ok && i < count; i++)
        tally_add(&loss, 1000 * marks[i].loss);
    set_number(metrics, "score", loss.mean);
    set_number(metrics, "score_ci95", tally_ci95(&loss));
    free(marks);
    return ok;
}

static json_t *gaps_by_kind(const BlindSpots *blind_spots)
{
    enum { FEWEST_RETRIALS = 20 };
    json_t *gaps = json_object();
    for (int kind = 0; kind < POSITION_KINDS; kind++)
        if (blind_spots->retrials[kind] >= FEWEST_RETRIALS)
            set_number(gaps, POSITION_KIND_NAMES[kind], blind_spots->confirmed_gaps[kind]);
    return gaps;
}

static bool add_score_gaps(json_t *metrics, Meter *meter, const Trainer *trainer, Error *error)
{
    double seconds = trainer->schedule.seconds - meter->last.seconds;
    int positions = 1 + (int)MIN(seconds / SECONDS_TRAINED_PER_GAP, WATCHED_POSITIONS);
    BotSpec bot = bot_of(trainer->model);
    if (!measure_score_gaps(&meter->score_gaps, &bot.engine, pool_threads(trainer->pool), positions,
                            error))
        return false;
    json_object_set_new(metrics, "score_gaps", score_gaps_json(&meter->score_gaps));
    return true;
}

json_t *meter_read(Meter *meter, const Trainer *trainer, Error *error)
{
    const Schedule *schedule = &trainer->schedule;
    json_auto_t *metrics = json_object();
    set_integer(metrics, "games", schedule->games);
    set_number(metrics, "seconds", schedule->seconds);
    set_number(metrics, "cpu_seconds", schedule->cpu_seconds);
    set_integer(metrics, "positions", schedule->positions);
    set_integer(metrics, "steps", schedule->steps);
    set_number(metrics, "games_per_second",
               (double)(schedule->games - meter->last.games) /
                   (schedule->seconds - meter->last.seconds));
    set_number(metrics, "rate", trainer->recipe.rate * schedule_rate(schedule));
    set_number(metrics, "td_error", sqrt(trainer->error));
    set_number(metrics, "loss", trainer->loss);
    set_number(metrics, "density", learner_density(trainer->learner));
    json_object_set_new(metrics, "gaps", gaps_by_kind(&trainer->blind_spots));
    bool ok = add_strength(metrics, meter, trainer, error) &&
              (!knows_score(trainer->model) || add_score_gaps(metrics, meter, trainer, error)) &&
              (reference_size(&meter->reference) == 0 || add_score(metrics, meter, trainer, error));
    meter->last = *schedule;
    return ok ? json_incref(metrics) : NULL;
}
