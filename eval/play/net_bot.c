#include "eval/play/bot.h"

#include "base/common.h"

typedef struct {
    Bot bot;
    Searcher *searcher;
    Strength strength;
} NetBot;

static bool decide(Bot *bot, const Position *position, Deal deal, Action *action, Error *error)
{
    NetBot *self = (NetBot *)bot;
    Strength strength = self->strength;
    strength.seed = noise_seed(strength.seed, deal);
    if (!can_judge(searcher_engine(self->searcher), position, error))
        return false;
    *action = choose_action(self->searcher, position, &strength);
    return true;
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
    self->bot = (Bot){.decide = decide, .destroy = destroy};
    self->strength = *strength;
    self->searcher = searcher_create(engine, threads, error);
    if (self->searcher)
        return &self->bot;
    free(self);
    return NULL;
}
