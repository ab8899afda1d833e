#include "eval/play/driver.h"

#include "engine/turn.h"

#include <assert.h>

Stage position_stage(const Position *position)
{
    if (position->offer != OFFER_NONE)
        return STAGE_ANSWER;
    return is_rolled(position->dice) ? STAGE_PLAY : STAGE_CUBE;
}

Stage match_stage(const Match *match)
{
    const Game *game = match_last_game(match);
    if (game_is_over(game))
        return is_match_over(match_score(match)) ? STAGE_MATCH_OVER : STAGE_GAME_OVER;
    Stage stage = position_stage(&game->now);
    return stage == STAGE_CUBE && !game_may_double(game) ? STAGE_ROLL : stage;
}

bool is_play_forced(const Position *position)
{
    PlayList legal;
    if (position_stage(position) != STAGE_PLAY)
        return false;
    generate_plays(&position->board, position->dice, &legal);
    return legal.count == 1;
}

/* The cube actions of a stage follow each other in ActionKind, from this one. */
static ActionKind first_cube_action(Stage stage)
{
    return stage == STAGE_ANSWER ? ACTION_TAKE : ACTION_PLAY;
}

Action action_of_choice(const Driver *driver, int choice)
{
    assert(choice >= 0 && choice < driver->choices);
    if (driver->stage == STAGE_PLAY)
        return (Action){.kind = ACTION_PLAY, .play = driver->legal.plays[choice]};
    return (Action){.kind = (ActionKind)(first_cube_action(driver->stage) + choice)};
}

int choice_of_action(const Driver *driver, const Action *action)
{
    const Board *board = &match_last_game(&driver->match)->now.board;
    if (driver->stage != STAGE_PLAY)
        return (int)(action->kind - first_cube_action(driver->stage));
    int choice = 0;
    while (choice < driver->choices &&
           !is_same_play(board, &driver->legal.plays[choice], &action->play))
        choice++;
    assert(choice < driver->choices);
    return choice;
}

static int count_choices(Driver *driver, const Position *now)
{
    switch (driver->stage) {
    case STAGE_ROLL:
        return 1;
    case STAGE_CUBE:
        return 2;
    case STAGE_ANSWER:
        return may_beaver(now) ? 3 : 2;
    case STAGE_PLAY:
        generate_plays(&now->board, now->dice, &driver->legal);
        return driver->legal.count;
    default:
        return 0;
    }
}

static void carry_out(Driver *driver, const Action *action)
{
    Game *game = match_last_game(&driver->match);
    if (!game_apply(game, action))
        game_roll(game, deal_of_last_game(&driver->match, driver->deal));
}

/* Rolls, makes forced plays and begins new games, until there is a choice or nothing is left. */
static bool advance(Driver *driver, Error *error)
{
    Match *match = &driver->match;
    while (!match_last_game(match)->actions.exhausted) {
        driver->stage = match_stage(match);
        driver->choices = count_choices(driver, &match_last_game(match)->now);
        if (driver->choices == 1) {
            Action forced = action_of_choice(driver, 0);
            carry_out(driver, &forced);
        } else if (driver->stage != STAGE_GAME_OVER || match->length == MONEY) {
            return true;
        } else if (!match_add_game(match, match_score(match), error)) {
            return false;
        }
    }
    return out_of_memory(error);
}

bool driver_begin(Driver *driver, const Position *start, Deal deal, Error *error)
{
    match_free(&driver->match);
    driver->deal = deal;
    driver->choices = 0;
    Game *game = match_add_game(&driver->match, match_score(&driver->match), error);
    if (game && start)
        game_set_up(game, start, 0);
    return game && advance(driver, error);
}

bool driver_act(Driver *driver, const Action *action, Error *error)
{
    assert(driver->choices > 1);
    carry_out(driver, action);
    return advance(driver, error);
}
