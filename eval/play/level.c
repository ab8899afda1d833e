#include "eval/play/level.h"

#include "base/common.h"
#include "eval/deep/deep.h"

#include <math.h>

const char *const LEVEL_NAMES[] = {"beginner", "casual", "intermediate", "advanced", "expert",
                                   "master",   "full",   "deep",         NULL};

Strength strength_of_level(int level, int64_t seed)
{
    if (level == LEVEL_DEEP)
        return (Strength){{DEEP_PLIES, DEEP_SECONDS, .deep = true}, 0, seed};
    static const struct {
        int plies;
        float noise;
    } LEVELS[LEVEL_DEEP] = {{0, 0.2F}, {0, 0.1F}, {0, 0.055F}, {0, 0.03F}, {0, 0}, {2, 0}, {3, 0}};
    return (Strength){{.plies = LEVELS[level].plies}, LEVELS[level].noise, seed};
}

int64_t noise_seed(Deal deal)
{
    const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15; /* sets the games of nearby seeds far apart */
    return (int64_t)(deal.seed + deal.game * GOLDEN_RATIO);
}

Random noise_stream(int64_t seed, const Position *position)
{
    uint64_t dice = (uint64_t)position->dice.high * 8 + (uint64_t)position->dice.low;
    return random_stream((uint64_t)seed, board_hash(&position->board) + dice * 4 + position->offer);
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
    bool is_answer = position->offer != OFFER_NONE;
    CubeDecision decision = choose_cube(searcher, position, &strength->limits, is_answer);
    if (strength->limits.deep && decision.plies >= MIN(strength->limits.plies, 2))
        decision = judge_cube_deeply(searcher, position, &strength->limits,
                                     is_answer ? ABOUT_TAKE : ABOUT_DOUBLE);
    if (strength->noise > 0) {
        Random random = noise_stream(strength->seed, position);
        float misjudgement = (float)strength->noise * random_normal(&random);
        decision.no_double += misjudgement;
        decision.double_take += 2 * misjudgement;
    }
    return decision;
}
