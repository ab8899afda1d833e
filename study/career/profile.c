#include "study/career/profile.h"

#include "base/common.h"
#include "base/tally.h"
#include "study/ordering.h"

#include <assert.h>

enum { TREND_WINDOWS = 10, SHORTEST_TREND_WINDOW = 3 };
/* Much of a player's loss comes from rare blunders. Fewer games than this may well have none, and
 * their interval is then too narrow. */
enum { FEWEST_GAMES_TO_COMPARE = 15 };

static LossTally own_tally(const PlayedMatch *matches, int count)
{
    LossTally total = {0};
    for (int i = 0; i < count; i++)
        total = tally_sum(total, player_tally(matches[i].own));
    return total;
}

double trend_at(const Career *career, int index)
{
    assert(index >= 0 && index < career->match_count);
    int window = MAX(career->match_count / TREND_WINDOWS, SHORTEST_TREND_WINDOW);
    int first = MAX(index + 1 - window, 0);
    return performance_rating(own_tally(career->matches + first, index + 1 - first));
}

/* What `loss` adds to the PR of all these decisions. */
static double share_of_pr(double loss, LossTally whole)
{
    return performance_rating((LossTally){.decisions = whole.decisions, .loss = loss});
}

/* The decisions of one game are not independent, so the interval comes from the spread between
 * games: that of each game's loss, less its decisions times the mean loss of a decision. */
static Rating rate(const PlayedMatch *matches, int count)
{
    LossTally total = own_tally(matches, count);
    Tally excess = {0};
    for (int i = 0; total.decisions > 0 && i < count; i++) {
        const PlayerSummary *own = matches[i].own;
        for (const LossTally *game = own->games; game < own->games + own->game_count; game++)
            if (game->decisions > 0)
                tally_add(&excess, game->loss - game->decisions * total.loss / total.decisions);
    }
    return (Rating){.pr = performance_rating(total),
                    .margin = share_of_pr(tally_ci95(&excess) * (double)excess.count, total),
                    .games = (int)excess.count};
}

static RatingChange change_between(Rating earlier, Rating later)
{
    double margin = hypot(earlier.margin, later.margin);
    if (isnan(margin))
        return CHANGE_UNKNOWN;
    if (fabs(later.pr - earlier.pr) <= margin ||
        MIN(earlier.games, later.games) < FEWEST_GAMES_TO_COMPARE)
        return CHANGE_UNCLEAR;
    return later.pr < earlier.pr ? CHANGE_BETTER : CHANGE_WORSE;
}

static void add_to_groups(LossGroup *groups, const LossTally *tallies, int count)
{
    for (int kind = 0; kind < count; kind++)
        groups[kind].tally = tally_sum(groups[kind].tally, tallies[kind]);
}

static int costlier_first(const void *a, const void *b)
{
    const LossGroup *first = a;
    const LossGroup *second = b;
    return larger_first(first->tally.loss, second->tally.loss, first->kind - second->kind);
}

static void rank_groups(LossGroup *groups, const char *const *names, int count, LossTally whole)
{
    for (int kind = 0; kind < count; kind++) {
        groups[kind].kind = kind;
        groups[kind].name = names[kind];
        groups[kind].share_of_pr = share_of_pr(groups[kind].tally.loss, whole);
    }
    qsort(groups, count, sizeof *groups, costlier_first);
}

static int most_matches_first(const void *a, const void *b)
{
    const Opponent *first = a;
    const Opponent *second = b;
    return larger_first(first->matches, second->matches, first->player - second->player);
}

static void list_opponents(const Career *career, Profile *profile)
{
    for (int i = 0; i < career->player_count; i++) {
        Opponent opponent = {.player = &career->players[i]};
        for (int number = 0; number < career->match_count; number++) {
            const PlayedMatch *match = &career->matches[number];
            if (!is_same_name(match->opp->name, opponent.player->name))
                continue;
            opponent.own = tally_sum(opponent.own, player_tally(match->own));
            opponent.opp = tally_sum(opponent.opp, player_tally(match->opp));
            opponent.matches++;
        }
        if (opponent.matches > 0)
            profile->opponents[profile->opponent_count++] = opponent;
    }
    qsort(profile->opponents, profile->opponent_count, sizeof(Opponent), most_matches_first);
}

bool profile_make(const Career *career, Profile *profile, Error *error)
{
    int count = career->match_count;
    *profile = (Profile){.career = career,
                         .whole = own_tally(career->matches, count),
                         .rating = rate(career->matches, count),
                         .earlier = rate(career->matches, count / 2),
                         .later = rate(career->matches + count / 2, count - count / 2),
                         .opponents = allocate(career->player_count, sizeof(Opponent))};
    if (!profile->opponents)
        return out_of_memory(error);
    profile->change = change_between(profile->earlier, profile->later);
    for (int i = 0; i < count; i++) {
        const PlayerSummary *own = career->matches[i].own;
        profile->checker = tally_sum(profile->checker, own->checker);
        profile->cube = tally_sum(profile->cube, own->cube);
        add_to_groups(profile->kinds, own->kinds, GAME_TYPES);
        add_to_groups(profile->cube_errors, own->cube_errors, CUBE_ERRORS);
    }
    rank_groups(profile->kinds, GAME_TYPE_NAMES, GAME_TYPES, profile->whole);
    rank_groups(profile->cube_errors, VERDICT_NAMES, CUBE_ERRORS, profile->whole);
    list_opponents(career, profile);
    return find_habits(career->mistakes, career->mistake_count, &profile->habits, error);
}

void profile_free(Profile *profile)
{
    free(profile->opponents);
}
