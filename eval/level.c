#include "eval/level.h"

#include <math.h>

const char *const LEVEL_NAMES[] = {"beginner", "casual", "intermediate", "advanced",
                                   "expert",   "master", "full",         NULL};
const Level LEVELS[] = {{0, 0.2F}, {0, 0.1F}, {0, 0.055F}, {0, 0.03F}, {0, 0}, {2, 0}, {3, 0}};

Random whims(int64_t seed, const Position *position)
{
    uint64_t dice = (uint64_t)position->dice.high * 8 + (uint64_t)position->dice.low;
    return random_stream((uint64_t)seed, board_hash(&position->board) + dice * 4 + position->offer);
}

Play choose_noisy_play(Searcher *searcher, const Position *position, const Effort *effort,
                       float noise, int64_t seed)
{
    if (noise == 0)
        return choose_play(searcher, position, effort);
    const Ranking *ranking = rank_plays(searcher, position, effort, NULL);
    Random random = whims(seed, position);
    int chosen = 0;
    float best = -INFINITY;
    for (int i = 0; i < ranking->count; i++) {
        float equity = ranking->plays[i].equity + noise * random_normal(&random);
        if (equity > best) {
            best = equity;
            chosen = i;
        }
    }
    return ranking->plays[chosen].play;
}

CubeDecision choose_noisy_cube(Searcher *searcher, const Position *position, const Effort *effort,
                               float noise, int64_t seed)
{
    CubeDecision decision = choose_cube(searcher, position, effort, position->offer != OFFER_NONE);
    if (noise > 0) {
        Random random = whims(seed, position);
        float misjudgement = noise * random_normal(&random);
        decision.no_double += misjudgement;
        decision.double_take += 2 * misjudgement;
    }
    return decision;
}
