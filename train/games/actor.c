#include "train/games/actor.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

static const Filter FOR_TARGETS = {.count = 3, .margin = 0.05F};
static const Filter FOR_ODD_TARGETS = {.count = 5, .margin = 0.12F};
/* The other heads' best plays are sought among those that are likely for money. */
static const Filter LIKELY = {.count = 10, .margin = 0.25F};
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

static bool is_candidate(const Actor *actor, const Play *play)
{
    for (int i = 0; i < actor->count; i++)
        if (memcmp(&actor->candidates[i], play, sizeof *play) == 0)
            return true;
    return false;
}

/* The candidates become every play that some head might choose. */
static void shortlist_for_every_head(Actor *actor, Filter filter)
{
    Evaluator *evaluator = actor->evaluator;
    PlayList *likely = &actor->likely;
    likely->count = shortlist_plays(evaluator, &actor->legal, LIKELY, MONEY_PRICES, likely->plays);
    actor->count = shortlist_plays(evaluator, likely, filter, MONEY_PRICES, actor->candidates);
    for (Head head = HEAD_MONEY + 1; head < BLENDED_HEADS && actor->count < likely->count; head++) {
        Play *found = actor->candidates + MAX_PLAYS;
        int count =
            shortlist_plays(evaluator, likely, FOR_OTHER_HEADS, prices_of_head(head), found);
        for (int i = 0; i < count; i++)
            if (!is_candidate(actor, &found[i]))
                actor->candidates[actor->count++] = found[i];
    }
}

Value mean_over_rolls(Actor *actor, const SidedBoard *at)
{
    Value mean = {0};
    Filter filter = actor->options.widens_filters ? FOR_ODD_TARGETS : FOR_TARGETS;
    evaluator_focus(actor->evaluator, &at->board);
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(&at->board, ROLLS[roll], &actor->legal);
        if (actor->stakes.heads > 1)
            shortlist_for_every_head(actor, filter);
        else
            actor->count = shortlist_plays(actor->evaluator, &actor->legal, filter, MONEY_PRICES,
                                           actor->candidates);
        evaluate_plays(actor->evaluator, actor->candidates, actor->count, actor->evaluations);
        Value best = value_of_best_plays(&actor->stakes, at, actor->candidates, actor->evaluations,
                                         actor->count);
        value_add(&mean, roll_chance(ROLLS[roll]), &best);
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
