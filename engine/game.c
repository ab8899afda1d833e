#include "engine/game.h"

const char *const CUBE_ACTION_NAMES[] = {"no double", "double",  "take", "pass",
                                         "beaver",    "raccoon", NULL};

const char *cube_action_name(ActionKind kind)
{
    return CUBE_ACTION_NAMES[kind <= ACTION_RACCOON ? kind : ACTION_PLAY];
}

Game game_begin(Rules rules, Score score)
{
    Board board = starting_board(rules.variant);
    Game game = {.now = position_of(&board), .score = score, .winner = NOBODY};
    game.now.rules = rules;
    game.now.score = score;
    game.now.seat = 0;
    return game;
}

Game game_unrecorded(const Position *position)
{
    return (Game){.now = *position, .is_set_up = true, .is_unrecorded = true, .winner = NOBODY};
}

void game_set_up(Game *game, const Position *position, int seat)
{
    game_give_turn(game, seat);
    game->is_set_up = true;
    game->now.board = position->board;
    game->now.dice = position->dice;
    if (!game->now.rules.cubeless && !game->score.crawford)
        game->now.cube = position->cube;
}

void game_free(Game *game)
{
    buffer_free(&game->actions);
}

void game_give_turn(Game *game, int seat)
{
    if (game->now.seat != seat)
        game->now = position_flipped(&game->now);
}

int game_decider(const Game *game)
{
    return game->now.offer == OFFER_DOUBLE ? !game->now.seat : game->now.seat;
}

bool game_may_double(const Game *game)
{
    const Position *now = &game->now;
    return !is_opening(game, game_length(game)) && !game_is_over(game) && !is_rolled(now->dice) &&
           now->offer == OFFER_NONE && !why_no_double(now);
}

int game_rolls(const Game *game)
{
    int rolls = 0;
    for (int i = 0; i < game_length(game); i++)
        rolls += is_roll(game_action(game, i));
    return rolls;
}

static void record(Game *game, ActionKind kind, const Play *play)
{
    if (game->is_unrecorded)
        return;
    Action action = {kind, game_decider(game), game->now, *play, game->is_board_lost};
    buffer_write(&game->actions, &action, sizeof action);
}

static void finish(Game *game, int winner, int size)
{
    game->winner = winner;
    game->size = size;
    game->points = points_for(&game->now, size);
    game->now.ended = true;
}

void game_play(Game *game, const Play *play)
{
    record(game, ACTION_PLAY, play);
    game->now = position_after(&game->now, play);
    if (is_finished(&game->now.board))
        finish(game, !game->now.seat, win_size(&game->now.board.own, game->now.rules.triple));
}

void game_skip(Game *game, ActionKind kind, const Board *after)
{
    const Play none = {0};
    record(game, kind, &none);
    game->is_board_lost = !after;
    if (after)
        game->now.board = *after;
    game->now = position_after(&game->now, &none);
}

void game_act(Game *game, ActionKind cube_action)
{
    Position *now = &game->now;
    record(game, cube_action, &(Play){0});
    if (cube_action == ACTION_DOUBLE) {
        now->offer = OFFER_DOUBLE;
    } else if (cube_action == ACTION_PASS) {
        now->offer = OFFER_NONE;
        finish(game, now->seat, SINGLE);
    } else {
        *now = position_after_take(now);
        now->cube.value *= cube_action == ACTION_BEAVER ? 2 : 1;
    }
}

void game_resign(Game *game, int loser, int size)
{
    finish(game, !loser, size);
    game->resigned = true;
}

void game_rewind(Game *game, int index)
{
    if (index < game_length(game)) {
        game->now = game_action(game, index)->position;
        buffer_truncate(&game->actions, index * sizeof(Action));
    }
    game->winner = NOBODY;
    game->points = game->size = 0;
    game->resigned = game->now.ended = false;
}

Score game_score_after(const Game *game)
{
    return game_is_over(game)
               ? score_after(game->score, game->winner ? -game->points : game->points)
               : game->score;
}

void game_roll(Game *game, Deal deal)
{
    enum { DRAWS_PER_ROLL = 256 }; /* room for the opening's ties */
    int rolls = game_rolls(game);
    Random random = {deal.seed, deal.game, (uint64_t)rolls * DRAWS_PER_ROLL};
    if (is_opening(game, rolls)) {
        int starter = 0;
        Dice dice = dice_throw_opening(&random, &starter);
        game_give_turn(game, starter);
        game->now.dice = dice;
    }
    if (!is_opening(game, rolls) || game->now.rules.opening == OPENING_REROLL)
        game->now.dice = dice_throw(&random);
}
