/* A player: our nets, the baselines and outside programs all look like this to a game. */
#pragma once

#include "eval/play/level.h"

typedef struct Bot Bot;

/* A bot serves one thread. */
struct Bot {
    /* Sets the action's kind, and any play, for the decision that position_stage() names. Before
     * the roll, ACTION_PLAY means "no double". The game's `deal` seeds any random choice. Returns
     * false if the bot has failed. */
    bool (*decide)(Bot *bot, const Position *position, Deal deal, Action *action, Error *error);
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
