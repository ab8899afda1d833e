/* A player: our nets, the baselines and outside programs all look like this to a game. */
#pragma once

#include "eval/play/level.h"

typedef struct Bot Bot;

/* A bot serves one thread. Each function returns false if the bot has failed. */
struct Bot {
    bool (*play)(Bot *bot, const Position *position, Play *play, Error *error);
    bool (*doubles)(Bot *bot, const Position *position, bool *doubles, Error *error);
    /* ACTION_TAKE, ACTION_PASS or ACTION_BEAVER. The doubler is on roll. */
    bool (*answer)(Bot *bot, const Position *position, ActionKind *answer, Error *error);
    void (*destroy)(Bot *bot);
};

Bot *net_bot_create(const Engine *engine, const Strength *strength, int threads, Error *error);
Bot *random_bot_create(int64_t seed, Error *error);
Bot *heuristic_bot_create(Error *error);

static inline void bot_destroy(Bot *bot)
{
    if (bot)
        bot->destroy(bot);
}
