#include "train/games/actor.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

/* The other heads' best plays are sought among those that are likely for money. */
static const Filter LIKELY = {.count = 10, .margin = 0.25F};
enum { MOST_LIKELY = 32 }; /* in a race, more pass a filter than its count */
static const Filter FOR_OTHER_HEADS = {.count = 2, .margin = 0.03F};

static const float RACE_SHARE = 0.4F, BEAROFF_SHARE = 0.15F;
static const float WILD_TURNS = 0.1F, WILD_NOISE = 7; /* now and then, explore much further */

void actor_begin_game(Actor *actor, const GameOptions *options, Random random)
{
    actor->options = *options;
    actor->random = random;
    draw_stakes(options->player, options->student, &actor->random, &actor->stakes);
    if (options->plays_for_money)
        actor->stakes.played_for = HEAD_MONEY;
}

static GammonPrices prices_of_head(Head head)
{
    return prices_of_payoffs(HEAD_PAYOFFS[head], TRIPLE_STANDARD);
}

static int32_t mirrored_score(int32_t score, int32_t centre)
{
    return (int32_t)(2 * (int64_t)centre - score);
}

/* Lists every play that some head might choose, and returns how many. */
static int shortlist_for_every_head(Actor *actor, Filter filter, Play *chosen)
{
    Evaluator *evaluator = actor->evaluator;
    const PlayList *legal = &actor->legal;
    int32_t for_money[MAX_PLAYS];
    if (legal->count == 1 || !evaluator->score(evaluator, legal, MONEY_PRICES, for_money))
        return shortlist_plays(evaluator, legal, filter, MONEY_PRICES, chosen);

    PlayList *likely = &actor->likely;
    int passed[MAX_PLAYS];
    int32_t scores[BLENDED_HEADS][MOST_LIKELY];
    likely->count = filter_scores(&evaluator->board, for_money, legal->count, LIKELY, passed);
    assert(likely->count <= MOST_LIKELY);
    for (int i = 0; i < likely->count; i++) {
        likely->plays[i] = legal->plays[passed[i]];
        scores[HEAD_MONEY][i] = for_money[passed[i]];
    }

    /* A score is linear in the prices, and money's lie midway between opposite corners. */
    static const Head OPPOSITES[][2] = {{HEAD_DOUBLE_MATCH_POINT, HEAD_GAMMONS_DECIDE},
                                        {HEAD_GAMMON_GO, HEAD_GAMMON_SAVE}};
    for (int pair = 0; pair < COUNT_OF(OPPOSITES); pair++) {
        const Head *heads = OPPOSITES[pair];
        evaluator->score(evaluator, likely, prices_of_head(heads[0]), scores[heads[0]]);
        for (int i = 0; i < likely->count; i++)
            scores[heads[1]][i] = mirrored_score(scores[heads[0]][i], scores[HEAD_MONEY][i]);
    }

    uint32_t wanted = 0; /* a bit for each likely play */
    for (Head head = 0; head < BLENDED_HEADS; head++) {
        int count = filter_scores(&evaluator->board, scores[head], likely->count,
                                  head == HEAD_MONEY ? filter : FOR_OTHER_HEADS, passed);
        for (int i = 0; i < count; i++)
            wanted |= 1U << passed[i];
    }
    int count = 0;
    for (; wanted; wanted &= wanted - 1)
        chosen[count++] = likely->plays[__builtin_ctz(wanted)];
    return count;
}

static int shortlist_roll(Actor *actor, Dice dice, Play *chosen)
{
    Filter filter = actor->options.filter;
    generate_plays(&actor->evaluator->board, dice, &actor->legal);
    return actor->stakes.heads > 1
               ? shortlist_for_every_head(actor, filter, chosen)
               : shortlist_plays(actor->evaluator, &actor->legal, filter, MONEY_PRICES, chosen);
}

/* The plays of all the rolls are evaluated together, or of as many as there is room for. */
Value mean_over_rolls(Actor *actor, const SidedBoard *at)
{
    Value mean = {0};
    evaluator_focus(actor->evaluator, &at->board);
    for (int roll = 0, end = 0; roll < DISTINCT_ROLLS;) {
        int counts[DISTINCT_ROLLS];
        for (actor->count = 0; end < DISTINCT_ROLLS && actor->count <= GATHERED_PLAYS; end++) {
            counts[end] = shortlist_roll(actor, ROLLS[end], actor->candidates + actor->count);
            actor->count += counts[end];
        }
        evaluate_plays(actor->evaluator, actor->candidates, actor->count, actor->evaluations);
        for (int first = 0; roll < end; first += counts[roll++]) {
            Value best = value_of_best_plays(&actor->stakes, at, actor->candidates + first,
                                             actor->evaluations + first, counts[roll]);
            value_add(&mean, roll_chance(ROLLS[roll]), &best);
        }
    }
    return mean;
}

void judge_candidates(Actor *actor, const SidedBoard *at, Dice dice, Filter filter)
{
    const PlayList *legal = &actor->legal;
    GammonPrices prices = prices_of_head(head_of_side(&actor->stakes, at->side));
    generate_plays(&at->board, dice, &actor->legal);
    actor->count = shortlist_plays(actor->evaluator, legal, filter, prices, actor->candidates);
    actor->candidates[actor->count++] = legal->plays[random_below(&actor->random, legal->count)];
    evaluate_plays(actor->evaluator, actor->candidates, actor->count, actor->evaluations);
}

int best_candidate(const Actor *actor, int side)
{
    return best_evaluation(actor->evaluations, actor->count, head_of_side(&actor->stakes, side), 0,
                           NULL);
}

int exploring_candidate(Actor *actor, int side)
{
    bool is_wild = random_uniform(&actor->random) < WILD_TURNS;
    return best_evaluation(actor->evaluations, actor->count, head_of_side(&actor->stakes, side),
                           actor->options.explore * (is_wild ? WILD_NOISE : 1), &actor->random);
}

float share_taught(const Board *board, const Board *start)
{
    if (is_bearoff(board))
        return BEAROFF_SHARE;
    return has_contact(board) || !has_contact(start) ? 1 : RACE_SHARE;
}
