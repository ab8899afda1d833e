#include "eval/play/duel.h"

#include "base/common.h"
#include "eval/luck.h"

#include <assert.h>

enum { ROUNDS_BEFORE_VERDICT = 100 }; /* the test takes the variance from the games so far */
static const double WRONG_VERDICT_CHANCE = 0.05; /* for each of the two kinds */
static const double NO_VARIANCE = 1e-12;         /* all that rounding leaves between equal bots */

double luck_of_match(Searcher *referee, const Match *match, int plies)
{
    double luck = 0;
    for (int i = 0; i < match_game_count(match); i++)
        luck += luck_of_game(referee, match_game(match, i), plies);
    return luck;
}

static void count_game(Round *round, const Game *game, int first_seat)
{
    assert(game_is_over(game));
    round->games++;
    round->points += game->winner == first_seat ? game->points : -game->points;
    round->stats[game->winner != first_seat].wins[game->size - SINGLE]++;
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        BotStats *stats = &round->stats[action->seat != first_seat];
        stats->doubles += action->kind == ACTION_DOUBLE;
        stats->takes += action->kind == ACTION_TAKE || action->kind == ACTION_BEAVER;
        stats->passes += action->kind == ACTION_PASS;
    }
}

void round_add(Round *round, const Match *match, Searcher *referee, int luck_plies)
{
    assert(round->played < ROUND_LENGTH);
    int first_seat = round->played++;
    for (int i = 0; i < match_game_count(match); i++)
        count_game(round, match_game(match, i), first_seat);
    round->wins += match_last_game(match)->winner == first_seat;
    if (referee)
        round->luck += (first_seat == 0 ? 1 : -1) * luck_of_match(referee, match, luck_plies);
}

static void add_stats(BotStats *total, const BotStats *more)
{
    for (int size = 0; size < WIN_SIZES; size++)
        total->wins[size] += more->wins[size];
    total->doubles += more->doubles;
    total->takes += more->takes;
    total->passes += more->passes;
    clock_add(&total->clock, more->clock);
}

void duel_add(Duel *duel, const Round *round)
{
    assert(round->played > 0 && round->kind < MAX_START_KINDS);
    double points = round->points / round->games;
    double adjusted =
        ((duel->is_match ? round->wins : round->points) - round->luck) / round->played;
    duel->played += round->played;
    duel->games += round->games;
    tally_add(&duel->points_raw, points);
    tally_add(&duel->wins_raw, round->wins / round->played);
    tally_add(&duel->adjusted, adjusted);
    if (round->kind != NO_KIND) {
        duel->kinds[round->kind].played += round->played;
        tally_add(&duel->kinds[round->kind].adjusted, adjusted);
        tally_add(&duel->kinds[round->kind].points_raw, points);
    }
    for (int player = 0; player < 2; player++)
        add_stats(&duel->stats[player], &round->stats[player]);
    duel->differences.decisions += round->differences.decisions;
    duel->differences.differing += round->differences.differing;
    duel->differences.gain += round->differences.gain;
    tally_add(&duel->gain, round->differences.gain);
}

static double edge_of(const Duel *duel)
{
    return duel->adjusted.mean - (duel->is_match ? 0.5 : 0);
}

/* For n normal values: n * (high - low) * (edge - (low + high) / 2) / variance. */
double log_likelihood_ratio(const Duel *duel, Hypotheses hypotheses)
{
    double middle = (hypotheses.low + hypotheses.high) / 2;
    return (double)duel->adjusted.count * (hypotheses.high - hypotheses.low) *
           (edge_of(duel) - middle) / tally_variance(&duel->adjusted);
}

SprtVerdict duel_verdict(const Duel *duel, Hypotheses hypotheses)
{
    if (duel->adjusted.count < ROUNDS_BEFORE_VERDICT)
        return VERDICT_OPEN;
    if (tally_variance(&duel->adjusted) < NO_VARIANCE)
        return VERDICT_IDENTICAL;
    double ratio = log_likelihood_ratio(duel, hypotheses);
    double bound = log((1 - WRONG_VERDICT_CHANCE) / WRONG_VERDICT_CHANCE);
    return ratio >= bound ? VERDICT_HIGH : ratio <= -bound ? VERDICT_LOW : VERDICT_OPEN;
}

/* The fit is the mean of the bot's edges over every bot, with 0 over itself. */
Rating rate_bot(const Duel *duels, int duel_count, int bot_count, int bot)
{
    double total = 0;
    double squared_width = 0;
    for (const Duel *duel = duels; duel < duels + duel_count; duel++) {
        if (duel->bots[0] != bot && duel->bots[1] != bot)
            continue;
        total += (duel->bots[0] == bot ? 1 : -1) * edge_of(duel);
        squared_width += pow(tally_ci95(&duel->adjusted), 2);
    }
    return (Rating){.edge = total / bot_count, .ci95 = sqrt(squared_width) / bot_count};
}

Rating gain_per_decision(const Duel *duel, int64_t decisions)
{
    double rounds_per_decision = (double)duel->gain.count / (double)MAX(decisions, 1);
    return (Rating){.edge = duel->gain.mean * rounds_per_decision,
                    .ci95 = tally_ci95(&duel->gain) * rounds_per_decision};
}
