/* Bots as the command line names them. */
#pragma once

#include "eval/play/bot.h"

typedef enum {
    BOT_NET,
    BOT_RANDOM,
    BOT_HEURISTIC,
    BOT_GNUBG,
    BOT_EXTERNAL,
    BOT_EXEC,
    BOT_UBGI
} BotKind;

/* How to make a bot, read from NAME[,key=value...]. */
typedef struct {
    BotKind kind;
    char name[MAX_FIELD_TEXT];
    char target[MAX_FIELD_TEXT];  /* an address or a command */
    char weights[MAX_FIELD_TEXT]; /* the net's name or path */
    char backend[MAX_FIELD_TEXT];
    Strength strength;
    Level level;
    bool has_plies, has_depth, has_level; /* among its own keys; a depth may be a time */
    double timeout;                       /* for an outside program's answer */
    Engine engine;
    Model *own_model; /* if it names a net; otherwise NULL, and `engine` has the default one */
} BotSpec;

extern const Field BOT_KEYS[]; /* of a BotSpec */

/* `defaults` gives the net that "shesh" means, and the values of keys that are left out. */
bool bot_spec_parse(const char *text, const BotSpec *defaults, BotSpec *spec, Error *error);
void bot_spec_free(BotSpec *spec);

/* Whether both are the same net with the same settings, and so always choose alike. */
bool bots_play_alike(const BotSpec *a, const BotSpec *b);

Bot *bot_create(const BotSpec *spec, Rules rules, Error *error);

/* The kinds of outside program, among which bot_create() chooses. */
Bot *socket_bot_create(const BotSpec *spec, Rules rules, Error *error);
Bot *exec_bot_create(const BotSpec *spec, Error *error);
Bot *ubgi_bot_create(const BotSpec *spec, Error *error);
