/* A match to step through, with numbered choices, and a duel of such matches. */
#include "api/requests/request.h"

#include "api/structs/convert.h"
#include "base/common.h"
#include "base/text.h"
#include "engine/formats/matches/mat.h"
#include "engine/formats/notation.h"
#include "eval/play/duel.h"

#include <stdio.h>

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
    static const int DECISIONS[] = {
        [STAGE_PLAY] = SHESH_PLAY, [STAGE_CUBE] = SHESH_DOUBLE, [STAGE_ANSWER] = SHESH_ANSWER};
    const Driver *driver = &match->driver;
    const Game *game = match_last_game(&driver->match);
    shesh_match_state *state = &match->state;
    bool is_over = driver->choices == 0;
    state->decision = is_over ? SHESH_OVER : DECISIONS[driver->stage];
    state->choices = driver->choices;
    state->seat = is_over ? 0 : game_decider(game);
    match->position.position = game->now;

    Position view = state->seat == game->now.seat ? game->now : position_flipped(&game->now);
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

static const RequestKind MATCH_SETTINGS = {
    .options = {&LENGTH_OPTIONS, &SEED_OPTIONS, &RULES_OPTIONS, &VARIANT_OPTIONS}};

static bool set_up(shesh_match *match, const char *text, Error *cause)
{
    json_t *json = json_loads(text ? text : "{}", 0, NULL);
    Request request = {.kind = &MATCH_SETTINGS, .settings = settings_default()};
    const Settings *settings = &request.settings;
    Match *record = &match->driver.match;
    bool ok = json_is_object(json) ? read_request(&request, json, cause)
                                   : bad_input(cause, "the settings must be a JSON object");
    json_decref(json);
    *record = (Match){.names = {"Seat 0", "Seat 1"},
                      .length = settings->situation.length,
                      .rules = settings->rules};
    return ok && settle_rules(settings, &record->rules, record->length, cause) &&
           driver_begin(&match->driver, NULL,
                        (Deal){.seed = (uint64_t)given_or_random_seed(settings)}, cause);
}

shesh_status shesh_match_create(const char *settings, shesh_match **match, shesh_error *error)
{
    Error cause;
    if (!is_given(match, &cause))
        return conclude(false, &cause, error);
    bool ok = (*match = calloc(1, sizeof **match)) ? set_up(*match, settings, &cause)
                                                   : out_of_memory(&cause);
    if (!ok) {
        shesh_match_free(*match);
        *match = NULL;
    }
    return conclude_step(ok, *match, &cause, error);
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
    bool ok = is_given(match, &cause) &&
              driver_begin(&match->driver, NULL,
                           (Deal){.seed = (uint64_t)seed, .game = (uint64_t)number}, &cause);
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
    Action action = action_of_choice(&match->driver, choice);
    return conclude_step(driver_act(&match->driver, &action, &cause), match, &cause, error);
}

shesh_status shesh_match_name(const shesh_match *match, int choice, char text[64],
                              shesh_error *error)
{
    Error cause;
    bool ok = has_choice(match, choice, &cause) && is_given(text, &cause);
    if (ok) {
        Action action = action_of_choice(&match->driver, choice);
        snprintf(text, sizeof(shesh_play){0}.text, "%s",
                 match->driver.stage == STAGE_PLAY ? play_text(&action.play).text
                                                   : cube_action_name(action.kind));
    }
    return conclude(ok, &cause, error);
}

static bool find_choice(const shesh_match *match, const char *text, int *choice, Error *cause)
{
    const Driver *driver = &match->driver;
    const Position *now = &match->position.position;
    Action action = {.kind = ACTION_PLAY};
    if (driver->stage == STAGE_PLAY) {
        if (!play_parse(text, &now->board, now->dice, &action.play, cause))
            return false;
        *choice = choice_of_action(driver, &action);
        return true;
    }
    const char *names[4] = {0};
    for (int i = 0; i < driver->choices; i++)
        names[i] = cube_action_name(action_of_choice(driver, i).kind);
    return parse_word(text, names, choice, cause);
}

shesh_status shesh_match_find(const shesh_match *match, const char *text, int *choice,
                              shesh_error *error)
{
    Error cause;
    bool ok = has_choice(match, 0, &cause) && is_given(text, &cause) && is_given(choice, &cause) &&
              find_choice(match, text, choice, &cause);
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
    bool ok = can_follow(engine, match, choice, &cause) && has_choice(match, 0, &cause);
    if (ok) {
        Strength strength = player_strength(&engine->settings);
        Deal deal = deal_of_last_game(&match->driver.match, match->driver.deal);
        strength.seed = noise_seed(engine->settings.seed, deal);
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
    bool ok = is_given(match, &cause) && is_given(text, &cause);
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
