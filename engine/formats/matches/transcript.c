#include "engine/formats/matches/transcript.h"

#include "base/common.h"
#include "base/text.h"
#include "engine/formats/gnubg_id.h"
#include "engine/formats/notation.h"
#include "engine/formats/snowie.h"

#include <stdio.h>

Rules recorded_rules(void)
{
    Rules rules = rules_default();
    rules.max_cube = NO_CUBE_LIMIT;
    return rules;
}

bool count_recorded(int *count, Error *error)
{
    return ++*count <= MAX_RECORDED_ACTIONS ||
           bad_input(error, "the file has more than %d turns", MAX_RECORDED_ACTIONS);
}

/* A double shows that the game was not the Crawford game after all. */
static void forget_crawford(Game *game)
{
    for (int i = 0; game->score.crawford && i < game_length(game); i++)
        ((Action *)game->actions.data)[i].position.score.crawford = false;
    game->score.crawford = game->now.score.crawford = false;
}

bool transcribe_end_of_match(Match *match, Score score)
{
    match->has_games_past_end = match_game_count(match) > 0 && is_match_over(score);
    return match->has_games_past_end;
}

Game *transcribe_game(Match *match, Score score, Error *error)
{
    if (MIN(score.own, score.opp) < 0 || MAX(score.own, score.opp) > INT32_MAX / 4)
        bad_input(error, "a game cannot begin at %d-%d", score.own, score.opp);
    else if (is_match_over(score))
        bad_input(error, "a game begins at %d-%d in a match to %d", score.own, score.opp,
                  score.length);
    else
        return match_add_game(match, score, error);
    return NULL;
}

void transcribe_board(Game *game, int seat, const Board *board)
{
    Board seen = seat == game->now.seat ? *board : board_flipped(board);
    game->is_set_up |= game_length(game) == 0 && !board_equal(&seen, &game->now.board);
    game->now.board = seen;
    game->is_board_lost = false;
}

void transcribe_cube_value(Game *game, int value, int owner)
{
    game->now.cube = (Cube){value, owner == NOBODY           ? OWNER_CENTRE
                                   : owner == game->now.seat ? OWNER_OWN
                                                             : OWNER_OPP};
    game->is_set_up |= game_length(game) == 0 && owner != NOBODY;
    if (value > 1)
        forget_crawford(game);
}

static int distance(const Side *a, const Side *b)
{
    int total = 0;
    for (int place = 0; place < PLACES; place++)
        total += abs(a->at[place] - b->at[place]);
    return total;
}

/* "Illegal play (...)" has Snowie text, seen by the side that rolls next; or a Position ID, whose
 * view varies, so use the nearer to `board`. */
static bool read_stated_board(const char *text, const Board *board, Board *after)
{
    Id id;
    Position next;
    Error ignored;
    const char *open = strchr(text, '(');
    snprintf(id.text, sizeof id.text, "%.*s", POSITION_ID_LENGTH, open ? open + 1 : "");
    if (open && is_snowie_text(open + 1) && snowie_parse(open + 1, &next, &ignored)) {
        *after = board_flipped(&next.board);
        return true;
    }
    if (!position_id_parse(id.text, after, &ignored))
        return false;
    if (distance(&after->own, &board->opp) + distance(&after->opp, &board->own) <
        distance(&after->own, &board->own) + distance(&after->opp, &board->opp))
        *after = board_flipped(after);
    return true;
}

static bool says_no_play(const char *text)
{
    return *text == '\0' || text_starts_with(text, "can") || text_starts_with(text, "no ");
}

static bool replay(Game *game, const char *text, Error *error)
{
    const Position *now = &game->now;
    PlayList legal;
    Play play;
    Board after = now->board;
    Error illegal;
    generate_plays(&now->board, now->dice, &legal);
    bool is_missing = *text == '\0' || *text == '?';

    if (text_starts_with(text, "illegal")) {
        game_skip(game, ACTION_ILLEGAL,
                  read_stated_board(text, &now->board, &after) ? &after : NULL);
    } else if (!is_missing && !says_no_play(text) && !play_check_spelling(text, error)) {
        return false;
    } else if (game->is_board_lost || (is_missing && legal.plays[0].count > 0)) {
        /* A forced play is assumed, unless it ends a game that the record may carry on. */
        after = board_after(&now->board, &legal.plays[0]);
        bool is_assumed = !game->is_board_lost && legal.count == 1 && !is_finished(&after);
        game_skip(game, ACTION_UNRECORDED, is_assumed ? &after : NULL);
    } else if (play_parse(is_missing || says_no_play(text) ? "" : text, &now->board, now->dice,
                          &play, &illegal)) {
        game_play(game, &play);
    } else {
        game_skip(game, ACTION_ILLEGAL,
                  says_no_play(text) || play_force(text, &after) ? &after : NULL);
    }
    return !game->actions.exhausted || out_of_memory(error);
}

bool check_roll_may_come(const Game *game, Error *error)
{
    if (game_is_over(game))
        return bad_input(error, "a roll comes after the end of the game");
    if (game->now.offer != OFFER_NONE)
        return bad_input(error, "a roll comes before the double is answered");
    if (is_finished(&game->now.board))
        return bad_input(error, "a roll comes after a board on which one side has no checkers");
    return true;
}

bool transcribe_roll(Game *game, int seat, Dice dice, const char *play, Error *error)
{
    if (!check_roll_may_come(game, error))
        return false;
    game_give_turn(game, seat);
    game->now.dice = dice;
    if (!replay(game, play, error))
        return false;
    last_action(game)->is_marked_missing = *play == '?';
    return true;
}

bool transcribe_cube(Game *game, int seat, ActionKind kind, Error *error)
{
    bool follows_beaver = game_length(game) > 0 &&
                          game_action(game, game_length(game) - 1)->kind >= ACTION_BEAVER &&
                          !is_roll(game_action(game, game_length(game) - 1));
    bool is_offered = game->now.offer != OFFER_NONE;
    bool settles_beaver = follows_beaver && (kind == ACTION_TAKE || kind == ACTION_PASS);
    if (game_is_over(game))
        return bad_input(error, "a cube action comes after the end of the game");
    if (game->now.cube.value > LARGEST_CUBE / 4 && !settles_beaver)
        return bad_input(error, "the cube goes past %d", LARGEST_CUBE / 2);

    if (follows_beaver && kind == ACTION_PASS) {
        game->now.cube.value /= 2;
        game_resign(game, seat, SINGLE);
    } else if (follows_beaver && kind != ACTION_TAKE) {
        game_act(game, ACTION_RACCOON);
    } else if (kind == ACTION_DOUBLE && !is_offered) {
        forget_crawford(game);
        game_give_turn(game, seat);
        game_act(game, ACTION_DOUBLE);
    } else if (is_offered) {
        game_act(game, kind == ACTION_DOUBLE || kind == ACTION_RACCOON ? ACTION_BEAVER : kind);
    } else if (!follows_beaver) {
        return bad_input(error, "an answer comes without a double");
    }
    return !game->actions.exhausted || out_of_memory(error);
}

void transcribe_result(Game *game, int winner, int points)
{
    if (game->winner != winner)
        game_resign(game, !winner, CLAMP(points / game->now.cube.value, SINGLE, BACKGAMMON));
    game->points = MIN(points, BACKGAMMON * LARGEST_CUBE); /* the most that any format holds */
}

void forget_last_roll(Game *game)
{
    int last = game_length(game) - 1;
    int winner = game->winner;
    int points = game->points;
    game->is_board_lost = game_action(game, last)->is_board_lost;
    game_rewind(game, last);
    game->now.dice = (Dice){0};
    transcribe_result(game, winner, points);
}
