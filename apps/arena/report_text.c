#include "apps/arena/report.h"

#include "apps/support/console.h"
#include "base/common.h"
#include "base/text.h"

#include <inttypes.h>

static void print_tally(const char *label, const Tally *tally, bool is_share, Style emphasis)
{
    double scale = is_share ? 100 : 1;
    printf("  %-28s%s", label, style(emphasis));
    printf(is_share ? "%6.2f%%" : "%+.4f", scale * tally->mean);
    if (tally->count > 1)
        printf(is_share ? " ± %.2f%%" : " ± %.4f", scale * tally_ci95(tally));
    printf("%s\n", style(STYLE_PLAIN));
}

static void print_stats(const Arena *arena, const Duel *duel)
{
    int width =
        (int)MAX(strlen(arena->bots[duel->bots[0]].name), strlen(arena->bots[duel->bots[1]].name));
    printf("\n  %s%-*s  Wins%%  Gammon%%  Backg.%%  Doubles   Takes  Passes  Per decision%s\n",
           style(STYLE_DIM), width, "", style(STYLE_PLAIN));
    for (int bot = 0; bot < 2; bot++) {
        const BotStats *stats = &duel->stats[bot];
        double percent = 100 / (double)duel->games;
        printf("  %-*s  %5.1f  %7.1f  %7.2f %8" PRId64 " %7" PRId64 " %7" PRId64 "  %12s\n", width,
               arena->bots[duel->bots[bot]].name, percent * (double)wins_of_at_least(stats, SINGLE),
               percent * (double)wins_of_at_least(stats, GAMMON),
               percent * (double)wins_of_at_least(stats, BACKGAMMON), stats->doubles, stats->takes,
               stats->passes, duration_text(seconds_per_decision(stats->clock)).text);
    }
}

static void print_differences(const Duel *duel)
{
    Differences found = duel->differences;
    Rating overall = gain_per_decision(duel, found.decisions);
    Rating each = gain_per_decision(duel, found.differing);
    printf("\n  They differ on %" PRId64 " of %" PRId64
           " decisions. By rollouts the first gains %+.2f ± %.2f\n"
           "  millipoints on each of those, or %+.3f ± %.3f a decision.\n",
           found.differing, found.decisions, 1000 * each.edge, 1000 * each.ci95,
           1000 * overall.edge, 1000 * overall.ci95);
}

static void print_verdict(const Arena *arena)
{
    Hypotheses hypotheses = arena->plan.hypotheses;
    SprtVerdict verdict = duel_verdict(arena->duels, hypotheses);
    bool is_high = verdict == VERDICT_HIGH;
    printf("\n  Sequential test: ");
    if (verdict == VERDICT_OPEN || verdict == VERDICT_IDENTICAL)
        printf(verdict == VERDICT_OPEN ? "undecided.\n" : "the two play alike.\n");
    else
        printf("the edge of %s is nearer %+g than %+g.\n", arena->bots[0].name,
               is_high ? hypotheses.high : hypotheses.low,
               is_high ? hypotheses.low : hypotheses.high);
}

static void print_duel(const Arena *arena, const Duel *duel)
{
    const ArenaPlan *plan = &arena->plan;
    bool is_match = duel->is_match;
    printf("%s against %s: %" PRId64, arena->bots[duel->bots[0]].name,
           arena->bots[duel->bots[1]].name, duel->played);
    if (is_match)
        printf(" matches to %d\n", plan->match_length);
    else
        printf(" %s games\n", plan->rules.cubeless ? "cubeless" : "money");
    if (duel->played == 0)
        return;
    printf("\n");
    if (!plan->no_luck)
        print_tally(is_match ? "Matches won, less luck" : "Points a game, less luck",
                    &duel->adjusted, is_match, STYLE_BOLD);
    print_tally(is_match ? "Matches won" : "Points a game", duel_raw(duel), is_match, STYLE_PLAIN);
    for (int i = 0; plan->starts && i < plan->starts->kind_count; i++) {
        char label[2 * LONGEST_KIND];
        snprintf(label, sizeof label, "  %s (%" PRId64 ") ", plan->starts->kinds[i],
                 duel->kinds[i].played);
        if (duel->kinds[i].played > 0)
            print_tally(label, &duel->kinds[i].adjusted, is_match, STYLE_PLAIN);
    }
    print_stats(arena, duel);
    if (plan->difference_trials > 0)
        print_differences(duel);
    if (plan->stops_at_verdict)
        print_verdict(arena);
    printf("\n");
}

static void print_cell(const Arena *arena, int row, int column)
{
    for (const Duel *duel = arena->duels; duel < arena->duels + arena->duel_count; duel++) {
        if (duel->bots[0] != MIN(row, column) || duel->bots[1] != MAX(row, column))
            continue;
        double mean = duel->adjusted.mean;
        if (duel->is_match)
            printf("%7.1f%%", 100 * (row < column ? mean : 1 - mean));
        else
            printf("%+8.3f", row < column ? mean : -mean);
        return;
    }
    printf("%8s", "-");
}

static void print_cross_table(const Arena *arena)
{
    bool is_match = arena->plan.match_length != MONEY;
    printf(
        "Each row's %s against each column; a rating is the edge over the field's average.\n\n   ",
        is_match ? "matches won" : "points a game");
    for (int column = 0; column < arena->bot_count; column++)
        printf("%8d", column + 1);
    printf("   Rating\n");
    for (int row = 0; row < arena->bot_count; row++) {
        Rating rating = rate_bot(arena->duels, arena->duel_count, arena->bot_count, row);
        printf("%3d", row + 1);
        for (int column = 0; column < arena->bot_count; column++)
            print_cell(arena, row, column);
        printf("   %+.3f ± %.3f  %s\n", rating.edge, rating.ci95, arena->bots[row].name);
    }
    printf("\n");
}

void print_arena(const Arena *arena)
{
    for (int i = 0; i < arena->duel_count; i++)
        print_duel(arena, &arena->duels[i]);
    if (arena->bot_count > 2 && arena->duels[arena->duel_count - 1].played > 0)
        print_cross_table(arena);
    for (const BotSpec *bot = arena->bots; bot < arena->bots + arena->bot_count; bot++)
        if (bot->kind == BOT_NET)
            printf("%s plays with the net '%s'.\n", bot->name, printable(bot->weights).text);
    printf("Seed %" PRIu64 "; ± is a 95%% interval.\n", arena->plan.seed);
    if (arena->plan.part.count > 0)
        printf("This is part %d/%d. Only with --json can it be merged.\n", arena->plan.part.number,
               arena->plan.part.count);
}
