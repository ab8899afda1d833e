/* Our own bot. Noise on its equities makes the weaker levels. */
#include "arena/bot.h"

#include "base/common.h"

#include <math.h>

typedef struct {
    Bot bot;
    Searcher *searcher;
    Effort effort;
    float noise;
    int64_t seed;
} NetBot;

static bool play(Bot *bot, const Position *position, Play *play, Error *error)
{
    NetBot *self = (NetBot *)bot;
    if (!searcher_can_judge(self->searcher, position, error))
        return false;
    if (self->noise == 0) {
        *play = choose_play(self->searcher, position, &self->effort);
        return true;
    }
    const Ranking *ranking = rank_plays(self->searcher, position, &self->effort, NULL);
    Random random = whims(self->seed, position);
    float best = -INFINITY;
    for (int i = 0; i < ranking->count; i++) {
        float equity = ranking->plays[i].equity + self->noise * random_normal(&random);
        if (equity > best) {
            best = equity;
            *play = ranking->plays[i].play;
        }
    }
    return true;
}

static bool decide(NetBot *self, const Position *position, bool answering, CubeDecision *decision,
                   Error *error)
{
    if (!searcher_can_judge(self->searcher, position, error))
        return false;
    Random random = whims(self->seed, position);
    *decision = choose_cube(self->searcher, position, &self->effort, answering);
    float misjudgement = self->noise > 0 ? self->noise * random_normal(&random) : 0;
    decision->no_double += misjudgement;
    decision->double_take += 2 * misjudgement;
    return true;
}

static bool doubles(Bot *bot, const Position *position, bool *doubles, Error *error)
{
    CubeDecision decision;
    if (!decide((NetBot *)bot, position, false, &decision, error))
        return false;
    *doubles = should_double(&decision);
    return true;
}

static bool answer(Bot *bot, const Position *position, ActionKind *answer, Error *error)
{
    CubeDecision decision;
    if (!decide((NetBot *)bot, position, true, &decision, error))
        return false;
    *answer = should_beaver(&decision) ? ACTION_BEAVER
              : should_take(&decision) ? ACTION_TAKE
                                       : ACTION_PASS;
    return true;
}

static void destroy(Bot *bot)
{
    searcher_destroy(((NetBot *)bot)->searcher);
    free(bot);
}

Bot *net_bot_create(const BotSpec *spec, int threads, Error *error)
{
    NetBot *self = allocate(1, sizeof *self);
    if (!self) {
        out_of_memory(error);
        return NULL;
    }
    *self = (NetBot){{play, doubles, answer, destroy},
                     searcher_create(&spec->knowledge, threads, error),
                     spec->effort,
                     (float)spec->noise,
                     spec->seed};
    if (self->searcher)
        return &self->bot;
    free(self);
    return NULL;
}
