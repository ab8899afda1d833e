/* A match to step through, with numbered choices, and a duel of such matches. */
#include "api/requests/request.h"

#include "api/structs/convert.h"
#include "base/common.h"
#include "engine/formats/matches/mat.h"
#include "eval/play/choice_text.h"
#include "eval/play/duel.h"
#include "eval/play/fixed_actions.h"

struct shesh_match {
    Driver driver;
    shesh_position position;
    shesh_match_state state;
};

struct shesh_duel {
    Duel duel;
    Round round;
};

static void describe(shesh_match *match)
{
    static const int DECISIONS[] = {[STAGE_ROLL] = SHESH_ROLL,
                                    [STAGE_PLAY] = SHESH_PLAY,
                                    [STAGE_CUBE] = SHESH_DOUBLE,
                                    [STAGE_ANSWER] = SHESH_ANSWER};
    const Driver *driver = &match->driver;
    const Game *game = match_last_game(&driver->match);
    shesh_match_state *state = &match->state;
    bool is_over = driver->choices == 0;
    state->decision = is_over ? SHESH_OVER : DECISIONS[driver->stage];
    state->choices = driver->choices;
    state->seat = is_over ? 0 : game_decider(game);
    match->position.position = game->now;
    match->position.position.seat ^= driver->start.seat; /* IDs face as the given one did */

    Position view = driver_view(driver);
    Score score = is_over ? match_score(&driver->match) : view.score;
    state->dice[0] = view.dice.high;
    state->dice[1] = view.dice.low;
    state->cube = view.cube.value;
    state->owner = view.cube.owner == OWNER_CENTRE ? -1 : (int)view.cube.owner;
    state->score[0] = score.own;
    state->score[1] = score.opp;
    state->match_length = score.length;
    state->crawford = view.score.crawford;
    state->result = is_over * (game->winner == 0 ? 1 : -1) * (is_match(score) ? 1 : game->points);
    state->board = public_board(&view.board);
    for (int i = 0; driver->stage == STAGE_PLAY && i < driver->choices; i++) {
        Board next = board_next(&view.board, &driver->legal.plays[i]);
        state->after[i] = public_board(&next);
    }
}

static shesh_status conclude_step(bool ok, shesh_match *match, const Error *cause,
                                  shesh_error *error)
{
    if (ok)
        describe(match);
    return conclude(ok, cause, error);
}

static const Field OWN_DICE[] = {{"own-dice", FIELD_BOOL}, {0}};

static const RequestKind MATCH_SETTINGS = {.keys = {"position", "dice"},
                                           .options = {&LENGTH_OPTIONS, POSITION_OPTIONS,
                                                       &SEED_OPTIONS, &VARIANT_OPTIONS,
                                                       &(OptionGroup){"Game", OWN_DICE}}};

static bool read_start(const Request *request, Driver *driver, Error *cause)
{
    const Settings *settings = &request->settings;
    Game first = game_begin(settings->rules, (Score){0});
    Position start = first.now;
    bool has_position = request_key(request, "position");
    if (!has_position && (request_key(request, "dice") || was_asked(request, "cube") ||
                          was_asked(request, "owner") || was_asked(request, "after")))
        return bad_input(cause, "dice, cube, owner and after need a position, such as \"start\"");
    if ((has_position && !read_position(request, &start, cause)) ||
        !apply_game_settings(settings, &start, cause) || !position_check_playable(&start, cause))
        return false;
    driver_set_start(driver, &start, has_position);
    return true;
}

static bool set_up(Driver *driver, const char *text, Error *cause)
{
    json_t *json = json_loads(text ? text : "{}", 0, NULL);
    Request request = {
        .kind = &MATCH_SETTINGS, .settings = settings_default(), .options = &driver->own_dice};
    driver->match = (Match){.names = {"Seat 0", "Seat 1"}};
    bool ok = (json_is_object(json) || bad_input(cause, "the settings must be a JSON object")) &&
              read_request(&request, json, cause) && read_start(&request, driver, cause);
    json_decref(json);
    return ok &&
           driver_restart(driver, (Deal){.seed = (uint64_t)given_or_random_seed(&request.settings)},
                          cause);
}

/* A copy of `original`, or without one a new match. */
static shesh_status create(const shesh_match *original, const char *settings, shesh_match **match,
                           shesh_error *error)
{
    Error cause;
    if (!is_given(match, &cause))
        return conclude(false, &cause, error);
    bool ok = ((*match = calloc(1, sizeof **match)) || out_of_memory(&cause)) &&
              (original ? driver_copy(&(*match)->driver, &original->driver, &cause)
                        : set_up(&(*match)->driver, settings, &cause));
    if (!ok) {
        shesh_match_free(*match);
        *match = NULL;
    }
    return conclude_step(ok, *match, &cause, error);
}

shesh_status shesh_match_create(const char *settings, shesh_match **match, shesh_error *error)
{
    return create(NULL, settings, match, error);
}

shesh_status shesh_match_copy(const shesh_match *match, shesh_match **copy, shesh_error *error)
{
    Error cause;
    return is_given(match, &cause) ? create(match, NULL, copy, error)
                                   : conclude(false, &cause, error);
}

void shesh_match_free(shesh_match *match)
{
    if (match)
        match_free(&match->driver.match);
    free(match);
}

shesh_status shesh_match_restart(shesh_match *match, long long seed, int number, shesh_error *error)
{
    Error cause;
    Deal deal = {.seed = (uint64_t)seed, .game = (uint64_t)number};
    bool ok = is_given(match, &cause) && driver_restart(&match->driver, deal, &cause);
    return conclude_step(ok, match, &cause, error);
}

const shesh_match_state *shesh_match_look(const shesh_match *match)
{
    return match ? &match->state : NULL;
}

const shesh_position *shesh_match_position(const shesh_match *match)
{
    return match ? &match->position : NULL;
}

static bool has_choice(const shesh_match *match, int choice, Error *cause)
{
    if (!is_given(match, cause))
        return false;
    int choices = match->driver.choices;
    if (choices == 0)
        return bad_input(cause, "the %s is over", match->state.match_length ? "match" : "game");
    return (choice >= 0 && choice < choices) ||
           bad_input(cause, "there is no choice %d: they run from 0 to %d", choice, choices - 1);
}

shesh_status shesh_match_choose(shesh_match *match, int choice, shesh_error *error)
{
    Error cause;
    if (!has_choice(match, choice, &cause))
        return conclude(false, &cause, error);
    return conclude_step(driver_choose(&match->driver, choice, &cause), match, &cause, error);
}

shesh_status shesh_match_name(const shesh_match *match, int choice, char text[64],
                              shesh_error *error)
{
    Error cause;
    bool ok = has_choice(match, choice, &cause) && is_given(text, &cause);
    if (ok)
        write_choice(&match->driver, choice, text, sizeof(shesh_play){0}.text);
    return conclude(ok, &cause, error);
}

shesh_status shesh_match_find(const shesh_match *match, const char *text, int *choice,
                              shesh_error *error)
{
    Error cause;
    bool ok = has_choice(match, 0, &cause) && is_given(text, &cause) && is_given(choice, &cause) &&
              read_choice(&match->driver, text, choice, &cause);
    return conclude(ok, &cause, error);
}

shesh_status shesh_match_try(const shesh_match *match, const unsigned char *actions, int count,
                             shesh_attempt *attempt, shesh_error *error)
{
    _Static_assert((int)SHESH_ACTIONS == FIXED_ACTIONS && (int)SHESH_OBSERVED == OBSERVATION_SIZE,
                   "the header agrees");
    Error cause;
    bool ok = is_given(match, &cause) && is_given(attempt, &cause) &&
              (count <= 0 || is_given(actions, &cause)) &&
              try_actions(&match->driver, actions, count, &attempt->choice, attempt->observation,
                          attempt->mask, &cause);
    return conclude(ok, &cause, error);
}

static bool can_follow(shesh_engine *engine, const shesh_match *match, const void *result,
                       Error *cause)
{
    if (!engine_enter(engine, cause) || !is_given(match, cause) || !is_given(result, cause))
        return false;
    engine_check_rules(engine, match->driver.match.rules);
    return met_covers(&engine->met, (Score){.length = match->state.match_length}, cause);
}

shesh_status shesh_match_advise(shesh_engine *engine, const shesh_match *match, int *choice,
                                shesh_error *error)
{
    Error cause;
    bool ok =
        can_follow(engine, match, choice, &cause) && has_choice(match, 0, &cause) &&
        (match->driver.stage != STAGE_ROLL || bad_input(&cause, "the dice are to be given first"));
    if (ok) {
        Deal deal = deal_of_last_game(&match->driver.match, match->driver.deal);
        Strength strength = player_strength(&engine->settings, deal);
        Action action = choose_action(engine->searcher, &match->position.position, &strength);
        *choice = choice_of_action(&match->driver, &action);
    }
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_match_luck(shesh_engine *engine, const shesh_match *match, double *luck,
                              shesh_error *error)
{
    Error cause;
    bool ok = can_follow(engine, match, luck, &cause);
    if (ok) {
        const Match *record = &match->driver.match;
        double scale = record->length == MONEY ? 1 : 2; /* a match's result runs from -1 to 1 */
        *luck = scale * luck_of_match(engine->searcher, record, 0);
    }
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_match_record(const shesh_match *match, char **text, shesh_error *error)
{
    Error cause;
    Buffer record = {0};
    bool ok = is_given(match, &cause) && is_given(text, &cause) &&
              check_recordable(match->driver.start.cube, &cause);
    if (ok) {
        mat_write(&match->driver.match, &record);
        *text = record.exhausted ? NULL : strdup(buffer_text(&record));
        ok = *text || out_of_memory(&cause);
    }
    buffer_free(&record);
    return conclude(ok, &cause, error);
}

shesh_status shesh_duel_create(shesh_duel **duel, shesh_error *error)
{
    Error cause;
    bool ok =
        is_given(duel, &cause) && ((*duel = calloc(1, sizeof **duel)) || out_of_memory(&cause));
    if (ok)
        (*duel)->round.kind = NO_KIND;
    return conclude(ok, &cause, error);
}

static shesh_duel_state count_match(shesh_duel *self, const Match *record, Searcher *referee)
{
    Duel *duel = &self->duel;
    duel->is_match = record->length != MONEY;
    round_add(&self->round, record, referee, 0);
    if (self->round.played == ROUND_LENGTH) {
        duel_add(duel, &self->round);
        self->round = (Round){.kind = NO_KIND};
    }
    return (shesh_duel_state){.number = (int)duel->adjusted.count,
                              .seat = self->round.played,
                              .mean = duel->adjusted.mean,
                              .ci95 = tally_ci95(&duel->adjusted),
                              .raw = duel_raw(duel)->mean,
                              .raw_ci95 = tally_ci95(duel_raw(duel))};
}

shesh_status shesh_duel_add(shesh_engine *engine, shesh_duel *duel, const shesh_match *match,
                            shesh_duel_state *state, shesh_error *error)
{
    Error cause;
    bool ok = can_follow(engine, match, state, &cause) && is_given(duel, &cause) &&
              (match->driver.choices == 0 || bad_input(&cause, "the match is not over"));
    if (ok)
        *state = count_match(duel, &match->driver.match, engine->searcher);
    return engine_leave(engine, ok, &cause, error);
}
