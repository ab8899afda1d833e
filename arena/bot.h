/* A player: our nets, the baselines and outside programs all look like this to a game. */
#pragma once

#include "engine/game.h"
#include "eval/level.h"

typedef struct Bot Bot;

/* A bot serves one thread. Each function returns false if the bot has failed. */
struct Bot {
    bool (*play)(Bot *bot, const Position *position, Play *play, Error *error);
    bool (*doubles)(Bot *bot, const Position *position, bool *doubles, Error *error);
    /* ACTION_TAKE, ACTION_PASS or ACTION_BEAVER. The doubler is on roll. */
    bool (*answer)(Bot *bot, const Position *position, ActionKind *answer, Error *error);
    void (*destroy)(Bot *bot);
};

typedef enum { BOT_NET, BOT_RANDOM, BOT_HEURISTIC, BOT_GNUBG, BOT_EXTERNAL, BOT_EXEC } BotKind;

/* How to make a bot, read from NAME[,key=value...]. */
typedef struct {
    BotKind kind;
    char name[MAX_FIELD_TEXT];
    char target[MAX_FIELD_TEXT]; /* a weight file, an address or a command */
    char backend[MAX_FIELD_TEXT];
    Effort effort;
    double noise;   /* on a net's equities, to weaken it */
    double timeout; /* for an outside program's answer */
    int64_t seed;
    Knowledge knowledge;
    Model *own_model;
} BotSpec;

extern const Field BOT_KEYS[];

/* `defaults` gives the net that "shesh" means, and the values of keys that are left out. */
bool bot_spec_parse(const char *text, const BotSpec *defaults, BotSpec *spec, Error *error);
void bot_spec_free(BotSpec *spec);

Bot *bot_create(const BotSpec *spec, Rules rules, Error *error);
void bot_destroy(Bot *bot);

/* For bot_create(). */
Bot *net_bot_create(const BotSpec *spec, int threads, Error *error);
Bot *baseline_bot_create(const BotSpec *spec, Error *error);
Bot *socket_bot_create(const BotSpec *spec, Rules rules, Error *error);
Bot *exec_bot_create(const BotSpec *spec, Error *error);
