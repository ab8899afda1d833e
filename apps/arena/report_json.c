#include "apps/arena/report.h"

static void set_tally(json_t *object, const char *key, const char *interval_key, const Tally *tally)
{
    set_number(object, key, tally->count > 0 ? tally->mean : NAN);
    set_number(object, interval_key, tally_ci95(tally));
}

static void append(json_t *object, const char *key, json_t *value)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), value);
}

static void add_stats(json_t *object, const Duel *duel, const BotStats *stats)
{
    double games = (double)duel->games;
    append(object, "gammon_rate", json_rounded((double)wins_of_at_least(stats, GAMMON) / games));
    append(object, "backgammon_rate",
           json_rounded((double)wins_of_at_least(stats, BACKGAMMON) / games));
    append(object, "doubles", json_integer(stats->doubles));
    append(object, "takes", json_integer(stats->takes));
    append(object, "passes", json_integer(stats->passes));
    append(object, "decisions", json_integer(stats->clock.decisions));
    append(object, "seconds_per_decision", json_precise(seconds_per_decision(stats->clock)));
}

static json_t *differences_json(const Duel *duel)
{
    Differences found = duel->differences;
    Rating overall = gain_per_decision(duel, found.decisions);
    Rating each = gain_per_decision(duel, found.differing);
    return json_pack("{sI sI so so so so}", "decisions", (json_int_t)found.decisions, "differing",
                     (json_int_t)found.differing, "gain_per_decision", json_precise(overall.edge),
                     "gain_per_decision_ci95", json_precise(overall.ci95), "gain_per_difference",
                     json_precise(each.edge), "gain_per_difference_ci95", json_precise(each.ci95));
}

static json_t *kinds_json(const Arena *arena, const Duel *duel)
{
    bool is_money = !duel->is_match;
    json_t *kinds = json_array();
    for (int i = 0; i < arena->plan.starts->kind_count; i++) {
        if (duel->kinds[i].played == 0)
            continue;
        json_t *kind = json_pack("{so sI}", "kind", json_text(arena->plan.starts->kinds[i]),
                                 "games", (json_int_t)duel->kinds[i].played);
        set_tally(kind, "ppg", "ppg_ci95",
                  is_money ? &duel->kinds[i].adjusted : &duel->kinds[i].points_raw);
        if (!is_money)
            set_tally(kind, "win_rate", "win_rate_ci95", &duel->kinds[i].adjusted);
        json_array_append_new(kinds, kind);
    }
    return kinds;
}

static json_t *duel_json(const Arena *arena, const Duel *duel)
{
    bool is_money = !duel->is_match;
    json_t *object = json_object();
    for (int bot = 0; bot < 2; bot++)
        append(object, "bots", json_text(arena->bots[duel->bots[bot]].name));
    set_integer(object, "games", duel->played);
    set_tally(object, "ppg", "ppg_ci95", is_money ? &duel->adjusted : &duel->points_raw);
    set_tally(object, "ppg_raw", "ppg_raw_ci95", &duel->points_raw);
    set_tally(object, "win_rate", "win_rate_ci95", is_money ? &duel->wins_raw : &duel->adjusted);
    set_tally(object, "win_rate_raw", "win_rate_raw_ci95", &duel->wins_raw);
    if (!is_money)
        set_integer(object, "games_in_matches", duel->games);
    for (int bot = 0; bot < 2; bot++)
        add_stats(object, duel, &duel->stats[bot]);
    if (arena->plan.starts)
        json_object_set_new(object, "kinds", kinds_json(arena, duel));
    if (arena->plan.difference_trials > 0)
        json_object_set_new(object, "differences", differences_json(duel));
    return object;
}

static json_t *round_robin_json(const Arena *arena)
{
    json_t *object = json_object();
    set_integer(object, "games", arena_played(arena));
    for (int bot = 0; bot < arena->bot_count; bot++) {
        Rating rating = rate_bot(arena->duels, arena->duel_count, arena->bot_count, bot);
        append(object, "bots", json_text(arena->bots[bot].name));
        append(object, "ratings",
               json_pack("{so so so}", "bot", json_text(arena->bots[bot].name), "rating",
                         json_rounded(rating.edge), "rating_ci95", json_rounded(rating.ci95)));
    }
    for (int i = 0; i < arena->duel_count; i++)
        append(object, "duels", duel_json(arena, &arena->duels[i]));
    return object;
}

json_t *arena_json(const Arena *arena, const char *fault)
{
    const ArenaPlan *plan = &arena->plan;
    json_t *object =
        arena->bot_count == 2 ? duel_json(arena, arena->duels) : round_robin_json(arena);
    for (const BotSpec *bot = arena->bots; bot < arena->bots + arena->bot_count; bot++)
        append(object, "nets", bot->kind == BOT_NET ? json_text(bot->weights) : json_null());
    set_integer(object, "match_length", plan->match_length);
    set_integer(object, "seed", (int64_t)plan->seed);
    set_bool(object, "luck_adjusted", !plan->no_luck);
    if (plan->stops_at_verdict) {
        static const char *const VERDICTS[] = {"open", "low", "high", "identical"};
        json_object_set_new(
            object, "sprt",
            json_pack("{ss sf sf so}", "verdict",
                      VERDICTS[duel_verdict(arena->duels, plan->hypotheses)], "low",
                      plan->hypotheses.low, "high", plan->hypotheses.high, "llr",
                      json_rounded(log_likelihood_ratio(arena->duels, plan->hypotheses))));
    }
    if (plan->cancelled && *plan->cancelled)
        set_bool(object, "interrupted", true);
    if (fault)
        set_text(object, "error", fault);
    return object;
}
