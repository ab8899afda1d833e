/* A game against the bot. The server remembers nothing: each request brings the match's record,
 * and each answer returns it one action longer. */
#include "cli/shesh/serve/api.h"

#include "cli/shesh/sitting.h"
#include "cli/support/table_options.h"
#include "engine/notation.h"

typedef enum {
    DO_LOOK,
    DO_NEW,
    DO_STEP,
    DO_ROLL,
    DO_PLAY,
    DO_DOUBLE,
    DO_TAKE,
    DO_PASS,
    DO_BEAVER,
    DO_RESIGN,
    DO_UNDO,
    DO_NEXT
} Deed;

static const char *const DEED_NAMES[] = {"look",   "new",  "step", "roll",   "play",
                                         "double", "take", "pass", "beaver", "resign",
                                         "undo",   "next", NULL};

typedef struct {
    Deed deed;
    char play[MAX_FIELD_TEXT];
    int size, length, level;
    int64_t seed;
} Order;

static const Field ORDER_FIELDS[] = {
    {"action", FIELD_WORD, offsetof(Order, deed), .words = DEED_NAMES},
    {"play", FIELD_TEXT, .offset = offsetof(Order, play)},
    {"size", FIELD_INT, offsetof(Order, size), .low = SINGLE, .high = BACKGAMMON},
    {"match", FIELD_INT, offsetof(Order, length), .high = LONGEST_MATCH},
    {"level", FIELD_WORD, offsetof(Order, level), .words = LEVEL_NAMES},
    {"seed", FIELD_INT64, offsetof(Order, seed), .high = (double)INT64_MAX},
    {0},
};

static bool carry_out(const Order *order, Sitting *sitting, Searcher *searcher, Error *error)
{
    Game *game = sitting_game(sitting);
    Stage stage = sitting_stage(sitting);
    Deed deed = order->deed;
    Play play;
    if (deed == DO_LOOK || deed == DO_NEW || deed == DO_UNDO)
        return deed != DO_UNDO || person_undoes(sitting, error);
    if (deed == DO_NEXT && stage == STAGE_GAME_OVER)
        return sitting_next_game(sitting, error);
    if (game_is_over(game) || deed == DO_NEXT || (deed == DO_STEP) != is_automatic(sitting) ||
        (deed == DO_ROLL && stage != STAGE_CUBE) || (deed == DO_PLAY && stage != STAGE_PLAY))
        return bad_input(error, "'%s' is out of turn", DEED_NAMES[deed]);
    if (!can_judge(searcher_knowledge(searcher), &game->now, error))
        return false;

    if (deed == DO_RESIGN)
        return person_resigns(sitting, searcher, order->size, error);
    if (deed >= DO_DOUBLE)
        return person_cubes(sitting, (ActionKind)(ACTION_DOUBLE + deed - DO_DOUBLE), error);
    if (deed == DO_PLAY && !play_parse(order->play, &game->now.board, game->now.dice, &play, error))
        return false;
    if (deed == DO_PLAY)
        game_play(game, &play);
    else if (!bot_decides(sitting, searcher))
        sitting_roll(sitting);
    return true;
}

static json_t *describe_sitting(Sitting *sitting)
{
    static const char *const STAGES[] = {"roll", "cube",      "answer",
                                         "play", "game over", "match over"};
    const Game *game = sitting_game(sitting);
    const Position *now = &game->now;
    Position view = persons_view(sitting);
    json_t *log = json_array();
    for (int i = 0; i < game_length(game); i++)
        json_array_append_new(log, json_string(describe_action(game_action(game, i)).text));
    const Action *last = game_length(game) > 0 ? game_action(game, game_length(game) - 1) : NULL;
    Buffer record = {0};
    sitting_write(sitting, &record);

    json_t *answer = json_position(now);
    set_text(answer, "record", buffer_text(&record));
    set_text(answer, "phase", STAGES[sitting_stage(sitting)]);
    set_bool(answer, "automatic", is_automatic(sitting));
    set_bool(answer, "on_roll", now->seat == PERSON_SEAT);
    set_bool(answer, "can_beaver", may_beaver(now));
    set_text(answer, "result", game_is_over(game) ? describe_result(sitting).text : NULL);
    set_text(answer, "level", LEVEL_NAMES[sitting->level]);
    set_integer(answer, "seed", sitting->seed);
    json_object_set_new(answer, "table", json_table(&view));
    json_object_set_new(answer, "log", log);
    json_object_set_new(answer, "bot_steps",
                        last && last->seat == BOT_SEAT ? json_steps(&last->play) : json_array());
    buffer_free(&record);
    return answer;
}

static bool find_sitting(const Parameters *parameters, const Order *order, Rules rules,
                         Sitting *sitting, Error *error)
{
    const json_t *record = json_object_get(parameters->json, "record");
    *sitting = (Sitting){.seed = order->seed, .level = order->level};
    if (order->deed == DO_NEW)
        return check_rules(&parameters->options, &rules, order->length, error) &&
               sitting_begin(sitting, rules, order->length, error);
    if (!json_is_string(record))
        return bad_input(
            error, "'record' must be the one from the last answer, unless 'action' is \"new\"");
    return sitting_read(sitting, (Reader){json_string_value(record), json_string_length(record)},
                        error) ||
           failed_in(error, "the record");
}

json_t *answer_game(const Request *request, Error *error)
{
    Order order = {.size = SINGLE, .level = LEVEL_COUNT - 1, .seed = (int64_t)random_seed()};
    Rules rules;
    OptionGroup groups[] = {{"", ORDER_FIELDS, &order}, rules_options(&rules), {0}};
    Parameters parameters;
    Sitting sitting = {0};
    bool ok = read_parameters(request->body, groups, " record ", &parameters, error) &&
              find_sitting(&parameters, &order, rules, &sitting, error) &&
              carry_out(&order, &sitting, request->searcher, error);
    json_t *answer = ok ? describe_sitting(&sitting) : NULL;
    match_free(&sitting.match);
    parameters_free(&parameters);
    return answer;
}
