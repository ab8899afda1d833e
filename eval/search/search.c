/* The search for the best play.
 *
 * It has one rule: spend evaluations where they most reduce the expected loss. Each play has an
 * estimate of its equity, and a spread that shrinks as more of its rolls are searched (subtree.h).
 * A rival to the leader is searched on for as long as the expected gain, should it turn out to be
 * the better, pays for the next step (error_model.h). Below the root the same rule picks the
 * replies to evaluate, and a node that weighs less in the answer gets a larger tolerance.
 *
 * Plies and breadths only set the price and the tolerance (parameters.h). Where both are 0, this is
 * plain expectimax. No answer depends on the threads, or on what was asked before. */
#include "eval/search/searcher.h"

#include "base/common.h"

#include <assert.h>

static const Filter EVERY_PLAY = {.count = MAX_PLAYS, .margin = INFINITY};
static const Filter ALL_BUT_THE_HOPELESS = {.count = 24, .margin = 0.3F};

/* The contest between the best plays. */
typedef struct {
    Searcher *searcher;
    int plies; /* the depth that it is being settled at */
    int count;
    Contender *leader; /* the best of those that have gone deepest */
} Contest;

/* A play that might yet beat the leader. */
typedef struct {
    Contender *contender;
    float gap;
} Rival;

/* A shallower play is expected to change with depth as the leader did, in part. */
static float gap_to_leader(const Contest *contest, const Contender *rival)
{
    const Contender *leader = contest->leader;
    float change = leader->latest.equity - leader->equities[rival->subtree.plies];
    return gap_between_plays(&leader->latest, &rival->latest) -
           contest->searcher->search.parameters->errors.shared_change * change;
}

/* A play at 0 plies has shown no symptoms of its own, so the leader's stand in. */
static float spread_of_gap(const Contest *contest, const Contender *rival)
{
    const Search *search = &contest->searcher->search;
    const Subtree *lead = &contest->leader->subtree;
    if (rival->subtree.plies == 0)
        return predicted_spread(&search->parameters->errors.first_ply, lead->symptoms);
    float own = spread_of(search, &rival->subtree, contest->plies);
    float leaders = spread_of(search, lead, contest->plies);
    return sqrtf(own * own + leaders * leaders);
}

/* Lists the rivals that are worth another step, closest first, and returns how many. */
static int find_rivals(const Contest *contest, Contender **worthy)
{
    Searcher *searcher = contest->searcher;
    Rival rivals[MOST_CONTENDERS];
    int count = 0;
    for (Contender *other = searcher->contenders; other < searcher->contenders + contest->count;
         other++) {
        if (other == contest->leader)
            continue;
        Rival rival = {other, gap_to_leader(contest, other)};
        int place = count++;
        for (; place > 0 && rivals[place - 1].gap > rival.gap; place--) /* an insertion sort */
            rivals[place] = rivals[place - 1];
        rivals[place] = rival;
    }

    int found = 0;
    for (int i = 0; i < count; i++) {
        int ply = MIN(rivals[i].contender->subtree.plies + 1, contest->plies);
        float price = searcher->effort.price * searcher->search.parameters->step_costs[ply];
        float spread = searcher->effort.caution * spread_of_gap(contest, rivals[i].contender);
        if (is_worth_a_look(rivals[i].gap, spread, i + 1, price))
            worthy[found++] = rivals[i].contender;
    }
    return found;
}

/* Takes a step in each of these plays. Returns false if time ran out. */
static bool advance(Searcher *searcher, Contender *const *contenders, int count)
{
    Subtree *subtrees[MOST_CONTENDERS];
    for (int i = 0; i < count; i++)
        subtrees[i] = &contenders[i]->subtree;
    if (!take_steps(searcher, subtrees, count))
        return false;
    for (int i = 0; i < count; i++) {
        JudgedPlay *latest = &contenders[i]->latest;
        *latest = judged_by_value(searcher, &latest->play, subtrees[i]->value, subtrees[i]->plies);
        contenders[i]->equities[latest->plies] = latest->equity;
    }
    return true;
}

/* Successive elimination: searches the leader and its rivals at the contest's depth, round by
 * round, until no rival is worth another step. A play that was dropped comes back if the leader
 * falls. Returns false if time ran out. */
static bool settle_contest(Contest *contest)
{
    Searcher *searcher = contest->searcher;
    for (;;) {
        const Subtree *lead = &contest->leader->subtree;
        Contender *rivals[MOST_CONTENDERS];
        Contender *movers[MOST_CONTENDERS];
        int rival_count = find_rivals(contest, rivals);
        int count = 0;
        bool has_begun = lead->plies == contest->plies;

        /* The leader begins a ply alone, as what it shows may settle the matter. After that, a
         * rival that is behind it in steps catches up, and one that is level steps with it. */
        bool moves_leader = !has_begun && rival_count > 0;
        for (int i = 0; has_begun && i < rival_count; i++) {
            const Subtree *rival = &rivals[i]->subtree;
            if (progress_of(rival) <= progress_of(lead) && !has_finished_ply(rival, contest->plies))
                movers[count++] = rivals[i];
            moves_leader |= progress_of(rival) >= progress_of(lead);
        }
        if (moves_leader && !has_finished_ply(lead, contest->plies))
            movers[count++] = contest->leader;

        /* A leader that has begun the ply must become precise, and may fall as it does. */
        if (count == 0 && has_begun && !is_precise(&searcher->search, lead, contest->plies))
            movers[count++] = contest->leader;
        if (count == 0)
            return true;
        if (!advance(searcher, movers, count))
            return false;

        for (Contender *other = searcher->contenders; other < searcher->contenders + contest->count;
             other++)
            if (other->subtree.plies == contest->plies &&
                other->latest.equity > contest->leader->latest.equity)
                contest->leader = other;
    }
}

/* Whether the play has been judged as well as the leader has, or as the tolerance asks. */
static bool is_finalist(const Contest *contest, const Contender *contender)
{
    const Subtree *lead = &contest->leader->subtree;
    return progress_of(&contender->subtree) >= progress_of(lead) ||
           is_precise(&contest->searcher->search, &contender->subtree, lead->plies);
}

/* Lists the plays that fell short of the leader's depth, deepest first. Each is shifted by as much
 * as the leader has changed since its depth, so that its loss is a gap at that depth. A ply that
 * was begun and not finished improves the equity, but does not count in the depth. */
static void list_the_rest(const Contest *contest, const bool *is_listed, Ranking *ranking)
{
    const Searcher *searcher = contest->searcher;
    const Contender *leader = contest->leader;
    int first = ranking->count;
    for (int i = 0; i < searcher->at_first.count; i++) {
        if (is_listed[i])
            continue;
        const Contender *contender = i < contest->count ? &searcher->contenders[i] : NULL;
        JudgedPlay play = contender ? contender->latest : searcher->at_first.plays[i];
        play.equity += leader->latest.equity - leader->equities[play.plies];
        play.equity = MIN(play.equity, ranking->plays[0].equity);
        play.plies = MIN(play.plies, leader->latest.plies - 1);

        int place = ranking->count++;
        for (; place > first && is_listed_before(&play, &ranking->plays[place - 1]); place--)
            ranking->plays[place] = ranking->plays[place - 1];
        ranking->plays[place] = play;
    }
    assert(ranking->count == searcher->at_first.count);
}

/* Replaces the ranking with one at the leader's depth, unless time runs out. */
static bool publish(Contest *contest, NamedPlays named)
{
    Searcher *searcher = contest->searcher;
    const Board *board = &searcher->root.board;
    const Ranking *at_first = &searcher->at_first;
    Ranking *deeper = &searcher->deeper;
    bool is_listed[MAX_PLAYS] = {0};

    /* The finalists. The best of them leads from now on, as ties in races are broken here. */
    deeper->count = 0;
    for (int i = 0; i < at_first->count; i++) {
        is_listed[i] = i < contest->count && is_finalist(contest, &searcher->contenders[i]);
        if (is_listed[i])
            deeper->plays[deeper->count++] = searcher->contenders[i].latest;
    }
    sort_plays(board, deeper->plays, deeper->count);
    for (int i = 0; i < contest->count; i++)
        if (is_listed[i] && is_same_play(board, &at_first->plays[i].play, &deeper->plays[0].play))
            contest->leader = &searcher->contenders[i];

    /* The plays that are owed the full depth. They take no part in the contest, so that naming one
     * play does not change the equity of another. */
    int finalists = deeper->count;
    for (int i = 0; i < at_first->count; i++) {
        const JudgedPlay *play = &at_first->plays[i];
        if (!is_listed[i] &&
            (searcher->effort.price == 0 || is_named_play(board, named, &play->play))) {
            is_listed[i] = true;
            deeper->plays[deeper->count++] = *play;
        }
    }
    if (deeper->count > finalists) {
        if (!search_each_play(searcher, deeper->plays + finalists, deeper->count - finalists,
                              contest->plies))
            return false;
        sort_plays(board, deeper->plays, deeper->count);
    }

    list_the_rest(contest, is_listed, deeper);
    copy_ranking(&searcher->ranking, deeper);
    return true;
}

static Contest begin_contest(Searcher *searcher)
{
    const Search *search = &searcher->search;
    copy_ranking(&searcher->at_first, &searcher->ranking);
    Contest contest = {.searcher = searcher,
                       .count = MIN(searcher->ranking.count, MOST_CONTENDERS),
                       .leader = searcher->contenders};
    for (int i = 0; i < contest.count; i++) {
        Contender *contender = &searcher->contenders[i];
        contender->latest = searcher->ranking.plays[i];
        contender->equities[0] = contender->latest.equity;
        Node node = node_after(search, &searcher->root, &contender->latest.play);
        subtree_begin(&contender->subtree, &node,
                      (Sampling){.tolerance = searcher->effort.tolerance});
    }
    Subtree *lead = &contest.leader->subtree;
    lead->symptoms =
        first_symptoms(search, &lead->node, chances_flipped(contest.leader->latest.chances));
    return contest;
}

/* With `choice_only`, only the best play is wanted, and not the equities. */
static Ranking *search_plays(Searcher *searcher, const Position *position,
                             const SearchLimits *limits, NamedPlays named, bool choice_only)
{
    /* Step 1. Static evaluation and move ordering. Forward pruning at the root saves too little for
     * its risk, unless nothing deeper follows. */
    bool prunes = choice_only && limits->plies == 0 && limits->breadth == BREADTH_NORMAL;
    Ranking *ranking =
        rank_shortlist(searcher, position, limits, prunes ? ALL_BUT_THE_HOPELESS : EVERY_PLAY);
    if (limits->plies == 0)
        return ranking;

    /* Step 2. Iterative deepening. Each ply goes on from where the last one stopped. */
    Contest contest = begin_contest(searcher);
    bool is_decided = false;
    for (contest.plies = 1; contest.plies <= limits->plies; contest.plies++) {
        /* Step 3. Search the plays that may be best. If time runs out, the last whole ply stands.
         */
        if (!is_decided && !settle_contest(&contest))
            break;

        /* Step 4. Easy move: no rival was worth this ply, so none will be worth a dearer one. */
        is_decided |= contest.leader->subtree.plies < contest.plies;
        if (is_decided && choice_only)
            break;

        /* Step 5. The best play gets the full depth, even if it has no rival. */
        while (!is_precise(&searcher->search, &contest.leader->subtree, contest.plies))
            if (!advance(searcher, &contest.leader, 1))
                return ranking;

        /* Step 6. So do the named plays. Then all are put in order. */
        if (!publish(&contest, named))
            break;
        assert(ranking->plays[0].plies == contest.plies);
    }
    return ranking;
}

Ranking *rank_shortlist(Searcher *searcher, const Position *position, const SearchLimits *limits,
                        Filter filter)
{
    assert(is_rolled(position->dice));
    begin_question(searcher, position, limits);
    Ranking *ranking = &searcher->ranking;
    ranking->count =
        judge_plays(searcher->trees[0], &searcher->root, position->dice, filter, ranking->plays);
    sort_plays(&position->board, ranking->plays, ranking->count);
    return ranking;
}

Ranking *rank_plays(Searcher *searcher, const Position *position, const SearchLimits *limits,
                    NamedPlays named)
{
    return search_plays(searcher, position, limits, named, false);
}

Play choose_play(Searcher *searcher, const Position *position, const SearchLimits *limits)
{
    return search_plays(searcher, position, limits, NONE_NAMED, true)->plays[0].play;
}
