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

bool check_recordable(Cube cube, Error *error)
{
    return cube.owner != OWNER_CENTRE || cube.value == 1 ||
           bad_input(error, "a match file cannot hold a centred cube on %d: give it an owner",
                     cube.value);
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

bool awaits_opening_throw(const Driver *driver)
{
    const Game *game = match_last_game(&driver->match);
    return is_opening(game, game_length(game)) && !driver->must_roll;
}

Throw throw_of_choice(const Driver *driver, int choice)
{
    if (!awaits_opening_throw(driver))
        return (Throw){ROLLS[choice].high, ROLLS[choice].low};
    int first = choice / (DIE_FACES - 1) + 1;
    int second = choice % (DIE_FACES - 1) + 1;
    return (Throw){first, second + (second >= first)};
}

static int count_choices(Driver *driver, const Position *now)
{
    switch (driver->stage) {
    case STAGE_ROLL:
        return !driver->own_dice              ? 1
               : awaits_opening_throw(driver) ? THROWS - DIE_FACES
                                              : DISTINCT_ROLLS;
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
    if (game_apply(game, action))
        return;
    if (driver->own_dice)
        driver->must_roll = true;
    else
        game_roll(game, deal_of_last_game(&driver->match, driver->deal));
}

static void take_throw(Driver *driver, Throw thrown)
{
    Game *game = match_last_game(&driver->match);
    bool chooses_starter = awaits_opening_throw(driver);
    if (chooses_starter)
        game_give_turn(game, thrown.first < thrown.second);
    driver->must_roll = chooses_starter && game->now.rules.opening == OPENING_REROLL;
    if (!driver->must_roll)
        game->now.dice = dice_of(thrown.first, thrown.second);
}

/* Rolls, makes forced plays and begins new games, until there is a choice or nothing is left. */
static bool advance(Driver *driver, Error *error)
{
    Match *match = &driver->match;
    while (!match_last_game(match)->actions.exhausted) {
        driver->stage = driver->must_roll ? STAGE_ROLL : match_stage(match);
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

static Game *first_game(Driver *driver, const Position *start, Score score, Deal deal, Error *error)
{
    match_free(&driver->match);
    driver->deal = deal;
    driver->choices = 0;
    driver->must_roll = false;
    Game *game = match_add_game(&driver->match, score, error);
    if (game && start)
        game_set_up(game, start, 0);
    return game;
}

bool driver_begin(Driver *driver, const Position *start, Deal deal, Error *error)
{
    return first_game(driver, start, (Score){.length = driver->match.length}, deal, error) &&
           advance(driver, error);
}

void driver_set_start(Driver *driver, const Position *start, bool is_set_up)
{
    driver->is_set_up = is_set_up;
    driver->start = start->offer == OFFER_DOUBLE ? *start : position_without_offer(start);
    driver->match.length = start->score.length;
    driver->match.rules = start->rules;
    driver->match.no_crawford = is_after_crawford(start->score);
}

bool driver_restart(Driver *driver, Deal deal, Error *error)
{
    const Position *start = &driver->start;
    Game *game = first_game(driver, driver->is_set_up ? start : NULL, start->score, deal, error);
    if (game && start->offer == OFFER_DOUBLE)
        game_act(game, ACTION_DOUBLE);
    return game && advance(driver, error);
}

bool driver_copy(Driver *copy, const Driver *driver, Error *error)
{
    *copy = *driver;
    copy->match.games = (Buffer){0};
    for (int number = 0; number < match_game_count(&driver->match); number++) {
        const Game *original = match_game(&driver->match, number);
        Game *game = match_add_game(&copy->match, original->score, error);
        if (!game)
            return false;
        *game = *original;
        game->actions = (Buffer){0};
        buffer_write(&game->actions, buffer_text(&original->actions), original->actions.size);
        if (game->actions.exhausted)
            return out_of_memory(error);
    }
    return true;
}

Position driver_view(const Driver *driver)
{
    const Game *game = match_last_game(&driver->match);
    int seat = driver->choices > 0 ? game_decider(game) : 0;
    return seat == game->now.seat ? game->now : position_flipped(&game->now);
}

bool driver_choose(Driver *driver, int choice, Error *error)
{
    if (driver->stage == STAGE_ROLL) {
        take_throw(driver, throw_of_choice(driver, choice));
        return advance(driver, error);
    }
    Action action = action_of_choice(driver, choice);
    return driver_act(driver, &action, error);
}

bool driver_act(Driver *driver, const Action *action, Error *error)
{
    assert(driver->choices > 1);
    carry_out(driver, action);
    return advance(driver, error);
}
