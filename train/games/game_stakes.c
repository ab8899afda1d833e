#include "train/games/game_stakes.h"

#include "base/common.h"

/* Each head needs the positions that its own play leads to. */
static const float SHARE_PLAYED_FOR[HEADS] = {
    [HEAD_MONEY] = 0.4F,        [HEAD_DOUBLE_MATCH_POINT] = 0.2F, [HEAD_GAMMON_GO] = 0.12F,
    [HEAD_GAMMON_SAVE] = 0.12F, [HEAD_GAMMONS_DECIDE] = 0.04F,    [HEAD_ANYWHERE] = 0.12F,
};

/* Real matches are mostly short, and short ones are least like money. */
static const int MATCH_LENGTHS[] = {3, 4, 5, 5, 5, 5, 7, 7, 7, 7, 9, 11, 13, 17, LONGEST_MATCH};
static const float ANYWHERE_SHARE = 0.12F, NO_TRIPLE_SHARE = 0.02F;
static const float MONEY_SHARE = 0.03F, MONEY_SHARE_UNDER_ANYWHERE = 0.4F;
static const float AFTER_CRAWFORD_SHARE = 0.05F;
enum { FEWEST_DOUBLES = 1, MOST_LIMITED_DOUBLES = 3 }; /* under a limit that shows */

static Head draw_head(Random *random)
{
    float draw = random_uniform(random);
    Head head = 0;
    while (head < HEADS - 1 && (draw -= SHARE_PLAYED_FOR[head]) >= 0)
        head++;
    return head;
}

/* One at which the cube is in play. */
static Score draw_score(Random *random)
{
    int length = MATCH_LENGTHS[random_below(random, COUNT_OF(MATCH_LENGTHS))];
    Score score = {.length = length};
    score.own = random_below(random, length - 1);
    score.opp = random_below(random, length - 1);
    if (random_uniform(random) < AFTER_CRAWFORD_SHARE)
        *(random_below(random, 2) ? &score.own : &score.opp) = length - 1;
    return score;
}

/* Any stakes but plain money's: a match, or money with a low limit or another triple rule. */
static void draw_table(Random *random, Position *position)
{
    Rules *rules = &position->rules;
    float draw = random_uniform(random);
    rules->triple = draw < ANYWHERE_SHARE                     ? TRIPLE_ANYWHERE
                    : draw < ANYWHERE_SHARE + NO_TRIPLE_SHARE ? TRIPLE_OFF
                                                              : TRIPLE_STANDARD;
    bool is_anywhere = rules->triple == TRIPLE_ANYWHERE;
    if (random_uniform(random) >= (is_anywhere ? MONEY_SHARE_UNDER_ANYWHERE : MONEY_SHARE)) {
        position->score = draw_score(random);
        return;
    }
    rules->jacoby = random_below(random, 2);
    if (!is_anywhere || random_below(random, 4) == 0)
        rules->max_cube = 1 << (FEWEST_DOUBLES + random_below(random, MOST_LIMITED_DOUBLES));
}

static void value_table(const Position *position, const Model *model, Valuation *valuation)
{
    Stakes stakes;
    stakes_of(position, &KAZAROSS_XG2, &stakes);
    valuation_init(valuation, &stakes, model);
}

void draw_stakes(const Model *player, const Model *student, Random *random, GameStakes *stakes)
{
    Architecture architecture = model_architecture(student);
    stakes->heads = architecture.learns_score ? HEADS : 1;
    stakes->valuation_count = architecture.learns_score  ? MAX_VALUATIONS
                              : architecture.learns_cube ? AT_SCORE
                                                         : 0;
    stakes->played_for = HEAD_MONEY;
    if (!architecture.learns_cube)
        return;

    Position position = position_of(&(Board){0});
    value_table(&position, player, &stakes->valuations[AT_MONEY]);
    position.rules.jacoby = true;
    value_table(&position, player, &stakes->valuations[AT_JACOBY]);
    if (!architecture.learns_score)
        return;

    stakes->played_for = draw_head(random);
    position.rules.jacoby = false;
    draw_table(random, &position);
    value_table(&position, player, &stakes->valuations[AT_SCORE]);
    value_table(&position, student, &stakes->student_valuation);
}
