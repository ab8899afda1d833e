#include "eval/play/level.h"

#include "base/common.h"
#include "eval/deep/deep.h"

#include <assert.h>
#include <math.h>

const char *const LEVEL_NAMES[] = {"beginner", "casual", "intermediate", "advanced", "expert",
                                   "master",   "full",   "deep",         NULL};

static const Strength LEVELS[LEVEL_COUNT] = {
    {.noise = 0.2F},   /* beginner */
    {.noise = 0.1F},   /* casual */
    {.noise = 0.055F}, /* intermediate */
    {.noise = 0.03F},  /* advanced */
    {.noise = 0},      /* expert: the net alone, at 0 plies like those above */
    [LEVEL_MASTER] = {.limits.plies = 2},
    [LEVEL_FULL] = {.limits.plies = 3},
    [LEVEL_DEEP] = {.limits = {.plies = DEEP_PLIES, .seconds = DEEP_SECONDS, .deep = true}},
};

Strength strength_of_level(int level, int64_t seed)
{
    assert(level >= 0 && level < LEVEL_COUNT);
    Strength strength = LEVELS[level];
    strength.seed = seed;
    return strength;
}

int64_t noise_seed(int64_t own_seed, Deal deal)
{
    /* 2^64 over the golden ratio. Without it, game 1 of seed 0 would be game 0 of seed 1. */
    const uint64_t GAME_STRIDE = 0x9e3779b97f4a7c15;
    return (int64_t)((uint64_t)own_seed + deal.seed + deal.game * GAME_STRIDE);
}

Random noise_stream(int64_t seed, const Position *position)
{
    /* The dice and the offer are packed into bits, so each decision on a board has its own stream.
     */
    uint64_t dice = (uint64_t)position->dice.high << 3 | (uint64_t)position->dice.low;
    return random_stream((uint64_t)seed,
                         board_hash(&position->board) + (dice << 2) + position->offer);
}

Play choose_noisy_play(Searcher *searcher, const Position *position, const Strength *strength)
{
    const SearchLimits *limits = &strength->limits;
    if (strength->noise == 0 && !limits->deep)
        return choose_play(searcher, position, limits);
    const Ranking *ranking =
        (limits->deep ? rank_plays_deeply : rank_plays)(searcher, position, limits, NONE_NAMED);
    if (strength->noise == 0)
        return ranking->plays[0].play;
    Random random = noise_stream(strength->seed, position);
    int chosen = 0;
    float best = -INFINITY;
    for (int i = 0; i < ranking->count; i++) {
        float equity = ranking->plays[i].equity + (float)strength->noise * random_normal(&random);
        if (equity > best) {
            best = equity;
            chosen = i;
        }
    }
    return ranking->plays[chosen].play;
}

CubeDecision choose_noisy_cube(Searcher *searcher, const Position *position,
                               const Strength *strength)
{
    enum { PLIES_BEFORE_DEEP = 2 }; /* a search that stops sooner has found the decision clear */
    bool is_answer = position_stage(position) == STAGE_ANSWER;
    CubeDecision decision = choose_cube(searcher, position, &strength->limits, is_answer);
    if (strength->limits.deep && decision.plies >= MIN(strength->limits.plies, PLIES_BEFORE_DEEP))
        decision = judge_cube_deeply(searcher, position, &strength->limits,
                                     is_answer ? ABOUT_TAKE : ABOUT_DOUBLE);
    if (strength->noise > 0) {
        Random random = noise_stream(strength->seed, position);
        float misjudgement = (float)strength->noise * random_normal(&random);
        decision.no_double += misjudgement;
        decision.double_take += 2 * misjudgement; /* the same error, at twice the stake */
    }
    return decision;
}

Action choose_action(Searcher *searcher, const Position *position, const Strength *strength)
{
    Stage stage = position_stage(position);
    Action action = {.kind = ACTION_PLAY};
    if (stage == STAGE_PLAY) {
        action.play = choose_noisy_play(searcher, position, strength);
        return action;
    }
    CubeDecision decision = choose_noisy_cube(searcher, position, strength);
    if (stage == STAGE_ANSWER)
        action.kind = best_answer(&decision);
    else if (should_double(&decision))
        action.kind = ACTION_DOUBLE;
    return action;
}
