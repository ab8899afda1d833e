#include "apps/arena/duel.h"

enum { ROUNDS_BEFORE_VERDICT = 100 }; /* the test takes the variance from the games so far */

static void count_actions(Duel *duel, const Game *game, int first_seat)
{
    duel->stats[game->winner != first_seat].wins[game->size - SINGLE]++;
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        BotStats *stats = &duel->stats[action->seat != first_seat];
        stats->doubles += action->kind == ACTION_DOUBLE;
        stats->takes += action->kind == ACTION_TAKE || action->kind == ACTION_BEAVER;
        stats->passes += action->kind == ACTION_PASS;
    }
}

void duel_add(Duel *duel, const Round *round)
{
    double points = 0;
    double wins = 0;
    double luck = 0;
    int games = 0;
    for (int seat = 0; seat < round->count; seat++) {
        const Match *match = &round->matches[seat];
        for (int i = 0; i < match_game_count(match); i++, games++) {
            const Game *game = match_game(match, i);
            points += game->winner == seat ? game->points : -game->points;
            count_actions(duel, game, seat);
        }
        wins += match_last_game(match)->winner == seat;
        luck += round->luck[seat];
    }
    bool is_money = round->matches[0].length == MONEY;
    tally_add(&duel->points_raw, points / games);
    tally_add(&duel->wins_raw, wins / round->count);
    double adjusted = ((is_money ? points : wins) - luck) / round->count;
    tally_add(&duel->adjusted, adjusted);
    if (round->kind != NO_KIND) {
        duel->kinds[round->kind].played += round->count;
        tally_add(&duel->kinds[round->kind].adjusted, adjusted);
        tally_add(&duel->kinds[round->kind].points_raw, points / games);
    }
    duel->played += round->count;
    duel->games += games;

    for (int bot = 0; bot < 2; bot++) {
        duel->stats[bot].clock.seconds += round->clocks[bot].seconds;
        duel->stats[bot].clock.decisions += round->clocks[bot].decisions;
    }
    duel->differences.decisions += round->differences.decisions;
    duel->differences.differing += round->differences.differing;
    duel->differences.gain += round->differences.gain;
    tally_add(&duel->gain, round->differences.gain);
}

void round_free(Round *round)
{
    match_free(&round->matches[0]);
    match_free(&round->matches[1]);
}

static double edge_of(const Duel *duel, bool is_match)
{
    return duel->adjusted.mean - (is_match ? 0.5 : 0);
}

double log_likelihood_ratio(const Duel *duel, bool is_match, Hypotheses hypotheses)
{
    double middle = (hypotheses.low + hypotheses.high) / 2;
    return (double)duel->adjusted.count * (hypotheses.high - hypotheses.low) *
           (edge_of(duel, is_match) - middle) / tally_variance(&duel->adjusted);
}

SprtVerdict duel_verdict(const Duel *duel, bool is_match, Hypotheses hypotheses)
{
    if (duel->adjusted.count < ROUNDS_BEFORE_VERDICT)
        return VERDICT_OPEN;
    if (tally_variance(&duel->adjusted) < 1e-12)
        return VERDICT_IDENTICAL;
    double ratio = log_likelihood_ratio(duel, is_match, hypotheses);
    double bound = log(0.95 / 0.05);
    return ratio >= bound ? VERDICT_HIGH : ratio <= -bound ? VERDICT_LOW : VERDICT_OPEN;
}

Rating rate_bot(const Duel *duels, int duel_count, int bots, int bot, bool is_match)
{
    double total = 0;
    double squared_width = 0;
    for (const Duel *duel = duels; duel < duels + duel_count; duel++) {
        if (duel->bots[0] != bot && duel->bots[1] != bot)
            continue;
        total += (duel->bots[0] == bot ? 1 : -1) * edge_of(duel, is_match);
        squared_width += pow(tally_ci95(&duel->adjusted), 2);
    }
    return (Rating){total / bots, sqrt(squared_width) / bots};
}
