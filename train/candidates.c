#include "train/candidates.h"

#include "train/cube_backup.h"

#include <math.h>

static const float WILD_TURNS = 0.1F, WILD_NOISE = 7; /* now and then, explore much further */

static int best_of(const Candidates *candidates, float noise, Random *random)
{
    int best = 0;
    float best_equity = -INFINITY;
    for (int i = 0; candidates->count > 1 && i < candidates->count; i++) {
        float equity = money_equity(candidates->evaluations[i].chances) +
                       (noise > 0 ? noise * random_normal(random) : 0);
        if (equity > best_equity) {
            best = i;
            best_equity = equity;
        }
    }
    return best;
}

int best_candidate(const Candidates *candidates)
{
    return best_of(candidates, 0, NULL);
}

int explore(const Candidates *candidates, float noise, Random *random)
{
    noise *= random_uniform(random) < WILD_TURNS ? WILD_NOISE : 1;
    return best_of(candidates, noise, random);
}

int choose_rival(const Candidates *candidates, int best, Random *random)
{
    if (random_below(random, 2) && candidates->favourite != best)
        return candidates->favourite;
    return (best + 1 + random_below(random, candidates->count - 1)) % candidates->count;
}

MoneyValue value_of_best(const Board *board, const Candidates *candidates, bool wants_cubeful,
                         bool use_tables)
{
    MoneyValue worth = {candidates->evaluations[best_candidate(candidates)].chances};
    if (wants_cubeful)
        worth.cubeful = best_equities(board, candidates->plays, candidates->evaluations,
                                      candidates->count, use_tables);
    return worth;
}
