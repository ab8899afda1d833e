#include "apps/arena/ubgi.h"

#include "base/common.h"
#include "base/fields.h"
#include "base/os/socket.h"
#include "base/pool.h"
#include "base/text.h"
#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"
#include "eval/search/search.h"

#include <stdio.h>

static const char *const VARIANTS[] = {
    [VARIANT_STANDARD] = "backgammon", [VARIANT_NACKGAMMON] = "nackgammon", NULL};

/* A description that starts with "!" marks a key that does not change the engine's strength. */
static const Field KEYS[] = {
    {"engine.ply", FIELD_INT, offsetof(UbgiKeys, ply), "depth; 1 is no look-ahead", .low = 1,
     .high = MAX_PLIES + 1},
    {"engine.threads", FIELD_INT, offsetof(UbgiKeys, threads), "! threads of one search", .low = 1,
     .high = MAX_THREADS},
    {"engine.seed", FIELD_INT64, offsetof(UbgiKeys, seed), "! the answers do not depend on it",
     .high = (double)INT64_MAX},
    {"game.variant", FIELD_WORD, offsetof(UbgiKeys, rules.variant), "where a new game starts",
     .words = VARIANTS},
    {"game.cubeless", FIELD_BOOL, offsetof(UbgiKeys, rules.cubeless),
     .help = "play as if there were no cube"},
    {0},
};

/* One line, and what becomes of it. */
typedef struct {
    UbgiState *state;
    char *rest; /* the words that have not been read */
    Buffer *reply;
    Position *question;
    bool needs_search;
} Exchange;

void ubgi_complain(const char *code, const char *detail, Buffer *reply)
{
    buffer_print(reply, "error %s %s\n", code, printable(detail).text);
}

/* Empty at the end of the line. */
static const char *next_word(Exchange *exchange)
{
    char *word = exchange->rest;
    char *end = word + strcspn(word, " \t");
    exchange->rest = end + strspn(end, " \t");
    *end = '\0';
    return word;
}

static void print_value(const Field *key, const UbgiKeys *keys, Buffer *reply)
{
    if (key->type == FIELD_BOOL)
        buffer_print(reply, "%s", field_equals(key, keys, &(UbgiKeys){0}) ? "false" : "true");
    else
        field_print(key, keys, reply);
}

static void list_keys(Exchange *exchange)
{
    Buffer *reply = exchange->reply;
    for (const Field *key = KEYS; key->name; key++) {
        buffer_print(reply, "key %s %s", key->name,
                     key->type == FIELD_BOOL   ? "bool"
                     : key->type == FIELD_WORD ? "enum"
                                               : "int");
        if (key->type == FIELD_INT)
            buffer_print(reply, " %d..%d", (int)key->low, (int)key->high);
        for (int i = 0; key->words && key->words[i]; i++)
            buffer_print(reply, "%c%s", i ? '|' : ' ', key->words[i]);
        buffer_print(reply, " ");
        print_value(key, &exchange->state->defaults, reply);
        buffer_print(reply, " %s\n", key->help);
    }
}

/* Some controllers look for the keys here, and never send `keys`. */
static void introduce(Exchange *exchange)
{
    buffer_print(exchange->reply, "id name shesh %s\nid author the shesh project\nproto 0.2\n",
                 SHESH_VERSION);
    list_keys(exchange);
    buffer_print(exchange->reply, "ubgiok\n");
}

static void confirm_ready(Exchange *exchange)
{
    buffer_print(exchange->reply, "readyok\n");
}

static void quit(Exchange *exchange)
{
    exchange->state->has_quit = true;
}

static const Field *find_key(Exchange *exchange, const char *name)
{
    const Field *key = field_find(KEYS, name);
    if (!key)
        buffer_print(exchange->reply, "error unsupported key %s\n", printable(name).text);
    return key;
}

static void get_key(Exchange *exchange)
{
    if (!*exchange->rest) {
        ubgi_complain("bad_command", "expected: get KEY", exchange->reply);
        return;
    }
    const Field *key = find_key(exchange, exchange->rest);
    if (!key)
        return;
    buffer_print(exchange->reply, "value %s ", key->name);
    print_value(key, &exchange->state->keys, exchange->reply);
    buffer_print(exchange->reply, "\n");
}

static void set_value(Exchange *exchange, const char *name)
{
    const Field *key = find_key(exchange, name);
    Error error;
    if (key && !field_parse(key, exchange->rest, &exchange->state->keys, &error)) {
        error_prefix(&error, "%s", name);
        ubgi_complain("bad_value", error.message, exchange->reply);
    }
}

static void set_key(Exchange *exchange)
{
    const char *name = next_word(exchange);
    if (*exchange->rest)
        set_value(exchange, name);
    else
        ubgi_complain("bad_command", "expected: set KEY VALUE", exchange->reply);
}

/* The form of version 0.1. */
static void set_option(Exchange *exchange)
{
    const char *name = strcmp(next_word(exchange), "name") == 0 ? next_word(exchange) : "";
    if (*name && strcmp(next_word(exchange), "value") == 0)
        set_value(exchange, name);
    else
        ubgi_complain("bad_command", "expected: setoption name KEY value VALUE", exchange->reply);
}

static void begin_game(Exchange *exchange)
{
    UbgiState *state = exchange->state;
    Board board = starting_board(state->keys.rules.variant);
    state->position = position_of(&board);
    state->has_position = true;
}

/* A bad position leaves none, and so do bad dice, so that `go` cannot answer an older question. */
static void set_position(Exchange *exchange)
{
    UbgiState *state = exchange->state;
    const char *format = next_word(exchange);
    bool is_xgid = strcmp(format, "xgid") == 0;
    Error error;
    state->has_position = false;
    if (!*exchange->rest)
        ubgi_complain("bad_command", "expected: position gnubgid|xgid ID", exchange->reply);
    else if (!is_xgid && strcmp(format, "gnubgid") != 0)
        ubgi_complain("unsupported", "the formats are gnubgid and xgid", exchange->reply);
    else if (!(is_xgid ? xgid_parse : gnubg_id_parse)(exchange->rest, &state->position, &error))
        ubgi_complain("bad_value", error.message, exchange->reply);
    else
        state->has_position = true;
}

static void set_dice(Exchange *exchange)
{
    Position *position = &exchange->state->position;
    Dice dice;
    Error error;
    position->dice = (Dice){0};
    if (dice_parse(exchange->rest, &dice, &error))
        position->dice = dice;
    else
        ubgi_complain("bad_value", error.message, exchange->reply);
}

/* The engine's own rules add to those of the ID. */
static Position under_rules(const Position *sent, Rules rules)
{
    Position position = *sent;
    position.rules.cubeless = rules.cubeless;
    position.rules.triple = rules.triple;
    position.rules.jacoby |= rules.jacoby;
    position.rules.beavers |= rules.beavers;
    if (rules.max_cube_stated)
        position.rules.max_cube = rules.max_cube;
    return position;
}

static void go(Exchange *exchange)
{
    const UbgiState *state = exchange->state;
    const char *subject = exchange->rest;
    bool is_cube = strcmp(subject, "cube") == 0;
    Position *question = exchange->question;
    Buffer *reply = exchange->reply;
    Error error;
    *question = under_rules(&state->position, state->keys.rules);
    if (is_cube)
        question->dice = (Dice){0};

    if (!is_cube && *subject && strcmp(subject, "chequer") != 0)
        ubgi_complain(strcmp(subject, "turn") == 0 ? "unsupported" : "bad_command",
                      "expected: go, go chequer or go cube", reply);
    else if (!state->has_position)
        ubgi_complain("bad_state", "missing position", reply);
    else if (!position_check_playable(question, &error))
        ubgi_complain("bad_state", error.message, reply);
    else if (question->offer != OFFER_NONE)
        ubgi_complain("unsupported", "a double is on offer, and UBGI has no question for a take",
                      reply);
    else if (!is_cube && !is_rolled(question->dice))
        ubgi_complain("bad_state", "missing dice", reply);
    else if (is_cube && why_no_double(question))
        ubgi_answer(question, &(Action){.kind = ACTION_PLAY}, reply);
    else
        exchange->needs_search = true;
}

static const struct {
    const char *name;
    void (*obey)(Exchange *exchange);
} COMMANDS[] = {
    {"ubgi", introduce},
    {"isready", confirm_ready},
    {"quit", quit},
    {"keys", list_keys},
    {"get", get_key},
    {"set", set_key},
    {"setoption", set_option},
    {"newgame", begin_game},
    {"position", set_position},
    {"dice", set_dice},
    {"go", go},
};

bool ubgi_obey(UbgiState *state, const char *line, Position *question, Buffer *reply)
{
    char copy[MAX_LINE];
    snprintf(copy, sizeof copy, "%s", line);
    Exchange exchange = {
        .state = state, .rest = text_trim(copy), .reply = reply, .question = question};
    const char *name = next_word(&exchange);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) {
            COMMANDS[i].obey(&exchange);
            return exchange.needs_search;
        }
    }
    if (*name)
        ubgi_complain("bad_command", name, reply);
    return false;
}

static void print_place(char before, int place, Buffer *reply)
{
    if (place == BAR || place == OFF)
        buffer_print(reply, "%c%s", before, place == BAR ? "bar" : "off");
    else
        buffer_print(reply, "%c%d", before, place);
}

void ubgi_answer(const Position *question, const Action *action, Buffer *reply)
{
    if (!is_rolled(question->dice)) {
        buffer_print(reply, "bestcube %s\n", action->kind == ACTION_DOUBLE ? "double" : "nodouble");
        return;
    }
    Play play = play_in_order(&action->play);
    buffer_print(reply, "bestmove%s", play.count == 0 ? " pass" : "");
    for (int i = 0; i < play.count; i++) {
        print_place(' ', play.steps[i].from, reply);
        print_place('/', play.steps[i].to, reply);
    }
    buffer_print(reply, "\n");
}
