#include "eval/search/ranking.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

/* Equities this close count as equal: the first in a decided race that a net has judged, and the
 * second in any other race. */
static const float NET_TIE = 3e-4F, TABLE_TIE = 1e-6F;
static const float DECIDED = 0.99F; /* one side's chance of winning */

/* Equities are equal if, say, both plays lead to a cash. The cubeless equity then decides. */
float gap_between_plays(const JudgedPlay *first, const JudgedPlay *second)
{
    float gap = first->equity - second->equity;
    return gap != 0 ? gap : money_equity(first->chances) - money_equity(second->chances);
}

static int better_first(const void *a, const void *b)
{
    const JudgedPlay *first = a;
    const JudgedPlay *second = b;
    float lead = gap_between_plays(first, second);
    if (lead == 0)
        return memcmp(first->play.steps, second->play.steps, sizeof first->play.steps);
    return lead > 0 ? -1 : 1;
}

/* Higher for the more natural play in a race: most checkers off, then fewest crossovers to get
 * home, then fewest pips to get home, then fewest pips. Each factor is larger than the term after
 * it. */
static int progress(const Board *board, const Play *play)
{
    Side own = board_after(board, play).own;
    int crossovers = 0;
    int pips_outside = 0;
    FOR_EACH_POINT (point, occupied(&own) & ~HOME) {
        crossovers += own.at[point] * ((point - 1) / HOME_POINTS);
        pips_outside += own.at[point] * (point - HOME_POINTS);
    }
    return ((own.at[OFF] * 64 - crossovers) * 512 - pips_outside) * 512 - pips(&own);
}

static void move_to(JudgedPlay *plays, int from, int to)
{
    assert(to <= from);
    JudgedPlay moved = plays[from];
    memmove(&plays[to + 1], &plays[to], (from - to) * sizeof *plays);
    plays[to] = moved;
}

/* Of the plays that tie for best in a race, puts the one that makes most progress first. It is
 * given the top equity, so that it shows no loss. */
static void break_tie(const Board *board, JudgedPlay *plays, int count)
{
    float wins = win_chance(plays[0].chances);
    bool is_decided = wins > DECIDED || wins < 1 - DECIDED;
    bool is_exact = is_two_sided(board) || plays[0].method == BY_EXACT_SOLUTION;
    float tie = is_decided && !is_exact ? NET_TIE : TABLE_TIE;
    int best = 0;
    for (int i = 1; i < count && plays[0].equity - plays[i].equity < tie; i++)
        if (money_equity(plays[0].chances) - money_equity(plays[i].chances) < 4 * tie &&
            progress(board, &plays[i].play) > progress(board, &plays[best].play))
            best = i;
    plays[best].equity = plays[0].equity;
    move_to(plays, best, 0);
}

void sort_plays(const Board *board, JudgedPlay *plays, int count)
{
    if (count < 2)
        return;
    qsort(plays, count, sizeof *plays, better_first);
    if (!has_contact(board))
        break_tie(board, plays, count);
}

int plays_passing(const JudgedPlay *plays, int count, Filter filter)
{
    int passing = 1;
    while (passing < MIN(count, filter.count) &&
           plays[0].equity - plays[passing].equity <= filter.margin)
        passing++;
    return passing;
}

bool is_named_play(const Board *board, NamedPlays named, const Play *play)
{
    for (int i = 0; i < named.count; i++)
        if (is_same_play(board, &named.plays[i], play))
            return true;
    return false;
}

int place_in_ranking(const Board *board, const Ranking *ranking, const Play *play)
{
    int place = 0;
    while (place < ranking->count - 1 && !is_same_play(board, &ranking->plays[place].play, play))
        place++;
    return place;
}

int include_play(const Board *board, Ranking *ranking, int count, const Play *play)
{
    int place = place_in_ranking(board, ranking, play);
    if (place < count)
        return count;
    move_to(ranking->plays, place, count);
    return count + 1;
}

float play_loss(const Ranking *ranking, int place)
{
    return MAX(ranking->plays[0].equity - ranking->plays[place].equity, 0);
}

bool is_loss_estimated(const Ranking *ranking, int place)
{
    const JudgedPlay *play = &ranking->plays[place];
    return play->plies < ranking->plays[0].plies || play->method != ranking->plays[0].method;
}
