#include "arena/bot.h"

#include "base/common.h"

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
    if (!can_judge(searcher_knowledge(self->searcher), position, error))
        return false;
    *play = choose_noisy_play(self->searcher, position, &self->effort, self->noise, self->seed);
    return true;
}

static bool decide(Bot *bot, const Position *position, CubeDecision *decision, Error *error)
{
    NetBot *self = (NetBot *)bot;
    if (!can_judge(searcher_knowledge(self->searcher), position, error))
        return false;
    *decision = choose_noisy_cube(self->searcher, position, &self->effort, self->noise, self->seed);
    return true;
}

static bool doubles(Bot *bot, const Position *position, bool *doubles, Error *error)
{
    CubeDecision decision = {0};
    bool ok = decide(bot, position, &decision, error);
    *doubles = should_double(&decision);
    return ok;
}

static bool answer(Bot *bot, const Position *position, ActionKind *answer, Error *error)
{
    CubeDecision decision = {0};
    bool ok = decide(bot, position, &decision, error);
    *answer = best_answer(&decision);
    return ok;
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
