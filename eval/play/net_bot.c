#include "eval/play/bot.h"

#include "base/common.h"

typedef struct {
    Bot bot;
    Searcher *searcher;
    Strength strength;
} NetBot;

static bool play(Bot *bot, const Position *position, Play *play, Error *error)
{
    NetBot *self = (NetBot *)bot;
    if (!can_judge(searcher_engine(self->searcher), position, error))
        return false;
    *play = choose_noisy_play(self->searcher, position, &self->strength);
    return true;
}

static bool decide(Bot *bot, const Position *position, CubeDecision *decision, Error *error)
{
    NetBot *self = (NetBot *)bot;
    if (!can_judge(searcher_engine(self->searcher), position, error))
        return false;
    *decision = choose_noisy_cube(self->searcher, position, &self->strength);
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

Bot *net_bot_create(const Engine *engine, const Strength *strength, int threads, Error *error)
{
    NetBot *self = allocate(1, sizeof *self);
    if (!self) {
        out_of_memory(error);
        return NULL;
    }
    *self = (NetBot){
        {play, doubles, answer, destroy}, searcher_create(engine, threads, error), *strength};
    if (self->searcher)
        return &self->bot;
    free(self);
    return NULL;
}
