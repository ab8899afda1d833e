/* A game against the bot. Nothing is remembered: each request brings the match's record, and each
 * answer returns it one action longer. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "api/views/session.h"
#include "base/common.h"
#include "engine/formats/position_text.h"
#include "study/choices.h"
#include "study/reasons/answer.h"
#include "study/reasons/views.h"

enum { HINTED_PLAYS = 5 };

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
    DO_NEXT,
    DO_HINT,
} GameAction;

static const char *const GAME_ACTION_NAMES[] = {"look",   "new",  "step", "roll",   "play",
                                                "double", "take", "pass", "beaver", "resign",
                                                "undo",   "next", "hint", NULL};

typedef struct {
    GameAction action;
    int size;
    Level level;
    bool own_dice, tutor;
    double tutor_threshold;
    char play[MAX_FIELD_TEXT];
} GameOptions;

#define AT(member) offsetof(GameOptions, member)

static const Field GAME_FIELDS[] = {
    LEVEL_FIELD(AT(level), "how well shesh plays; a number is the PR to play at"),
    {"tutor", FIELD_BOOL, AT(tutor), .help = "warn before a blunder"},
    {"tutor-threshold", FIELD_REAL, AT(tutor_threshold), "warn before a loss of this much",
     .low = 0.001, .high = 10},
    {"own-dice", FIELD_BOOL, AT(own_dice), .help = "type in real dice for both sides"},
    {"action", FIELD_WORD, AT(action), .words = GAME_ACTION_NAMES},
    {"play", FIELD_TEXT, .offset = AT(play)},
    {"size", FIELD_INT, AT(size), .low = SINGLE, .high = BACKGAMMON},
    {0},
};

static const Field DICE_FIELDS[] = {{"games", FIELD_INT, .low = 1, .high = 1000}, {0}};

static const GameOptions *options_of(const Request *request)
{
    return request->options;
}

typedef struct {
    Request *request;
    Session session;
    json_t *notes; /* for the answer, besides the state of the game */
} Turn;

/* Returns false, with a note of why, if the tutor objects. `play` is NULL for a cube action. */
static bool passes_tutor(Turn *turn, const Play *play, ActionKind cube_action)
{
    const Request *request = turn->request;
    const Position *now = &session_game(&turn->session)->now;
    SearchLimits limits = search_limits(&request->settings);
    Grade grade;
    const GameOptions *options = request->options;
    bool has_tutor =
        was_asked(request, "tutor") ? options->tutor : was_asked(request, "tutor-threshold");
    bool objects = has_tutor &&
                   (play ? grade_play(request->searcher, &limits, now, play, &grade)
                         : grade_cube(request->searcher, &limits, now, cube_action, &grade)) &&
                   grade.loss >= options->tutor_threshold;
    if (objects)
        json_object_set_new(turn->notes, "tutor",
                            json_pack("{ss ss so so}", "made", made_text(&grade).text, "best",
                                      best_text(&grade).text, "loss", json_rounded(grade.loss),
                                      "reasons", reasons_json(&grade.reasons)));
    return !objects;
}

static bool roll(Turn *turn, Error *error)
{
    Session *session = &turn->session;
    const json_t *given = request_key(turn->request, "dice");
    if (!options_of(turn->request)->own_dice)
        return session_roll(session, NULL, error);
    if (!given) {
        set_text(turn->notes, "needs_dice",
                 awaits_opening_dice(session)                     ? "opening"
                 : session_game(session)->now.seat == PERSON_SEAT ? "you"
                                                                  : "shesh");
        return true;
    }
    json_auto_t *dice = as_typed(given);
    return session_roll(session, dice ? json_string_value(dice) : "", error);
}

static bool make_play(Turn *turn, const char *text, Error *error)
{
    Game *game = session_game(&turn->session);
    Play play;
    if (!play_parse_or_forced(text, &game->now.board, game->now.dice, &play, error))
        return false;
    if (passes_tutor(turn, &play, ACTION_PLAY))
        game_play(game, &play);
    return true;
}

static bool use_cube(Turn *turn, ActionKind kind, Error *error)
{
    bool is_in_place =
        session_stage(&turn->session) == (kind == ACTION_DOUBLE ? STAGE_CUBE : STAGE_ANSWER);
    return (is_in_place && !passes_tutor(turn, NULL, kind)) ||
           person_cubes(&turn->session, kind, error);
}

static bool hint(Turn *turn, Error *error)
{
    Request *request = turn->request;
    const Position *now = &session_game(&turn->session)->now;
    Question question = session_stage(&turn->session) == STAGE_PLAY ? ASK_MOVE : ASK_CUBE;
    SearchLimits limits = search_limits(&request->settings);
    Answer answer;
    if (!find_answer(question, now, NONE_NAMED, request->searcher, &limits, &answer, error))
        return false;
    json_object_set_new(turn->notes, "hint", answer_json(&answer, (Listing){HINTED_PLAYS}));
    if (now->seat == BOT_SEAT)
        say(&request->page, "You should %s. From shesh's side:\n",
            cube_action_name(best_answer(&answer.cube)));
    write_answer(&request->page, &answer, (Listing){HINTED_PLAYS});
    return explain_answer(request->searcher, &answer, json_object_get(turn->notes, "hint"),
                          &request->page, error);
}

static bool carry_out(Turn *turn, Error *error)
{
    const GameOptions *options = turn->request->options;
    Searcher *searcher = turn->request->searcher;
    Session *session = &turn->session;
    Game *game = session_game(session);
    Stage stage = session_stage(session);
    GameAction action = options->action;
    if (action == DO_LOOK || action == DO_NEW || action == DO_UNDO)
        return action != DO_UNDO || person_undoes(session, error);
    if (action == DO_NEXT && stage == STAGE_GAME_OVER)
        return session_next_game(session, error);
    if (game_is_over(game))
        return bad_input(error, "'%s' is out of turn: the game is over", GAME_ACTION_NAMES[action]);
    if (action == DO_NEXT || (action == DO_STEP) != is_automatic(session) ||
        (action == DO_ROLL && stage != STAGE_CUBE) || (action == DO_PLAY && stage != STAGE_PLAY))
        return bad_input(error, "'%s' is out of turn", GAME_ACTION_NAMES[action]);
    if (!can_judge(searcher_engine(searcher), &game->now, error))
        return false;

    switch (action) {
    case DO_STEP:
        return bot_decides(session, searcher) || roll(turn, error);
    case DO_ROLL:
        return !passes_tutor(turn, NULL, ACTION_PLAY) || roll(turn, error);
    case DO_PLAY:
        return make_play(turn, options->play, error);
    case DO_RESIGN:
        return person_resigns(session, searcher, options->size, error);
    case DO_HINT:
        return hint(turn, error);
    default:
        return use_cube(turn, (ActionKind)(ACTION_DOUBLE + action - DO_DOUBLE), error);
    }
}

static bool begin_from(const Request *request, Session *session, Error *error)
{
    Position position;
    if (!position_parse_after(text_in(request->json, "from"), asked_turns(request), &position,
                              error))
        return failed_in(error, "--from");
    warn_if_ambiguous(request, &position);
    return (apply_game_settings(&request->settings, &position, error) &&
            position_check_playable(&position, error) &&
            session_begin_from(session, &position, error)) ||
           failed_in(error, "--from");
}

/* Some keys belong to one action. */
static bool check_keys(const Request *request, Error *error)
{
    static const struct {
        const char *key;
        GameAction action;
    } KEYS[] = {{"play", DO_PLAY}, {"size", DO_RESIGN}};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (was_asked(request, KEYS[i].key) && options_of(request)->action != KEYS[i].action)
            return bad_input(error, "'%s' goes only with the action \"%s\"", KEYS[i].key,
                             GAME_ACTION_NAMES[KEYS[i].action]);
    if (request_key(request, "from") && options_of(request)->action != DO_NEW)
        return bad_input(error, "'from' goes only with the action \"new\"");
    if (json_object_get(request->json, "after") && was_asked(request, "after") &&
        !request_key(request, "from"))
        return bad_input(error, "'after' goes only with 'from'");
    return !request_key(request, "dice") || options_of(request)->own_dice ||
           bad_input(error, "'dice' goes only with 'own_dice'");
}

static bool check_unchanged(const Request *request, const char *name, bool is_same, Error *error)
{
    return is_same || !was_asked(request, name) ||
           bad_input(error, "--%s cannot change in a match that has begun", name);
}

/* What the record has settled may be repeated, but not changed. */
static bool check_settled(const Request *request, const Session *session, Error *error)
{
    const Settings *settings = &request->settings;
    const Field *const tables[] = {RULES_FIELDS, VARIANT_FIELDS};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const Field *rule = tables[i]; rule->name; rule++)
            if (!check_unchanged(request, rule->name,
                                 field_equals(rule, &settings->rules, &session->match.rules),
                                 error))
                return false;
    return check_unchanged(request, "seed", settings->seed == session->seed, error) &&
           check_unchanged(request, "match", settings->situation.length == session->match.length,
                           error);
}

static bool find_session(const Request *request, Session *session, Error *error)
{
    const Settings *settings = &request->settings;
    Rules rules = settings->rules;
    const GameOptions *options = request->options;
    if (options->action == DO_NEW) {
        bool has_engines_level = has_setting(settings, "level") && !was_asked(request, "level");
        *session = (Session){.seed = given_or_random_seed(settings),
                             .level = has_engines_level ? settings->level : options->level,
                             .own_dice = options->own_dice};
        if (request_key(request, "from"))
            return begin_from(request, session, error);
        return settle_rules(settings, &rules, settings->situation.length, error) &&
               session_begin(session, rules, settings->situation.length, error);
    }
    if (!request->file.data)
        return bad_input(
            error, "'record' must be the one from the last answer, unless 'action' is \"new\"");
    if (!session_read(session, request->file, error))
        return request_key(request, "record") && failed_in(error, "the record");
    if (was_asked(request, "level"))
        session->level = options->level;
    if (was_asked(request, "own-dice"))
        session->own_dice = options->own_dice;
    return check_settled(request, session, error);
}

static json_t *answer_game(Request *request, Error *error)
{
    Turn turn = {.request = request, .notes = json_object()};
    json_t *answer = NULL;
    if (check_keys(request, error) && find_session(request, &turn.session, error) &&
        met_covers(&request->engine->met, (Score){.length = turn.session.match.length}, error) &&
        carry_out(&turn, error)) {
        engine_check_rules(request->engine, turn.session.match.rules);
        answer = session_json(&turn.session);
        json_object_update(answer, turn.notes);
        if (options_of(request)->action != DO_HINT)
            write_session(&request->page, &turn.session);
    }
    match_free(&turn.session.match);
    json_decref(turn.notes);
    return answer;
}

static json_t *answer_dice(Request *request, Error *error)
{
    enum { LISTED_ROLLS = 200 };
    const Settings *settings = &request->settings;
    Rules rules = settings->rules;
    if (!settle_rules(settings, &rules, MONEY, error))
        return NULL;
    int64_t seed = given_or_random_seed(settings);
    json_t *games = json_array();
    for (int number = 0; number < *(const int *)request->options; number++) {
        FREED_BY(game_free) Game game = game_begin(rules, (Score){0});
        FREED_BY(buffer_free) Buffer rolls = {0};
        for (int i = 0; i < LISTED_ROLLS; i++) {
            game_roll(&game, deal_of_game((Deal){.seed = (uint64_t)seed}, number));
            buffer_print(&rolls, "%s%d%d", i ? " " : "", game.now.dice.high, game.now.dice.low);
            game_play(&game, &(Play){0});
        }
        bool person_starts = game_length(&game) > 0 && game_action(&game, 0)->seat == PERSON_SEAT;
        json_array_append_new(games,
                              json_pack("{ss ss}", "starter", person_starts ? "you" : "shesh",
                                        "rolls", buffer_text(&rolls)));
    }
    return json_pack("{so sI}", "games", games, "seed", (json_int_t)seed);
}

const RequestKind GAME_REQUEST = {
    .name = "game",
    .answer = answer_game,
    .needs_engine = true,
    .keys = {"record", "dice", "from"},
    .options = {&LENGTH_OPTIONS, &(OptionGroup){"Game", GAME_FIELDS}, &SEED_OPTIONS, &TEXT_OPTIONS,
                &AFTER_OPTIONS, &RULES_OPTIONS, &VARIANT_OPTIONS, JUDGEMENT_OPTIONS},
    OWN_OPTIONS(GameOptions, .size = SINGLE, .level.word = LEVEL_FULL, .tutor_threshold = 0.08),
    .http = {RECORD_BODY},
};

const RequestKind DICE_REQUEST = {
    .name = "dice",
    .answer = answer_dice,
    .options = {&(OptionGroup){"Dice", DICE_FIELDS}, &SEED_OPTIONS, &RULES_OPTIONS},
    OWN_OPTIONS(int, 1),
};
