/* A game in progress or finished, with all that happened in it. The arena, the terminal, the
 * browser and the match readers all drive this one state machine. */
#pragma once

#include "base/buffer.h"
#include "engine/position.h"

enum { NOBODY = -1 };

typedef enum {
    ACTION_PLAY,
    ACTION_DOUBLE,
    ACTION_TAKE,
    ACTION_PASS,
    ACTION_BEAVER,  /* takes, and doubles again while keeping the cube */
    ACTION_RACCOON, /* the doubler's answer to a beaver, in records only */
    /* Records also have rolls that we cannot judge. */
    ACTION_ILLEGAL,
    ACTION_UNRECORDED,
} ActionKind;

/* "double", "take" and so on. As a cube action, ACTION_PLAY is "no double". */
extern const char *const CUBE_ACTION_NAMES[];
const char *cube_action_name(ActionKind kind);

/* Where a comment is among those of its match: see comments.h. */
typedef uint32_t CommentId;
enum { NO_COMMENT = 0 };

typedef struct {
    ActionKind kind;
    int seat;
    Position position; /* before it, with the dice of a play */
    Play play;
    bool is_board_lost;     /* an earlier turn left the checkers unknown */
    bool is_marked_missing; /* the record has "????" for the play, and not just a blank */
    CommentId comment;
    CommentId cube_comment; /* on not doubling before this roll, or on this double and its answer */
} Action;

typedef struct {
    Position now;
    Score score; /* at the start, for seat 0 */
    Buffer actions;
    bool is_set_up;     /* it began from a given position, and so has no opening roll */
    bool is_unrecorded; /* it keeps no actions, and needs no freeing */
    bool is_board_lost;
    int winner; /* a seat, or NOBODY */
    int points;
    int size; /* SINGLE, GAMMON or BACKGAMMON */
    bool resigned;
    CommentId comment;
} Game;

/* Seat 0 is on roll, until game_give_turn(). */
Game game_begin(Rules rules, Score score);
Game game_unrecorded(const Position *position);

/* Before any action: the game starts with this position's board, dice and cube, and its side on
 * roll in `seat`. */
void game_set_up(Game *game, const Position *position, int seat);
void game_free(Game *game);
void game_give_turn(Game *game, int seat);

static inline int game_length(const Game *game)
{
    return (int)(game->actions.size / sizeof(Action));
}

static inline const Action *game_action(const Game *game, int index)
{
    return (const Action *)game->actions.data + index;
}

static inline const Position *game_position_after(const Game *game, int index)
{
    return index + 1 < game_length(game) ? &game_action(game, index + 1)->position : &game->now;
}

static inline bool game_is_over(const Game *game)
{
    return game->winner != NOBODY;
}

static inline bool is_roll(const Action *action)
{
    return action->kind == ACTION_PLAY || action->kind >= ACTION_ILLEGAL;
}

/* Whether this is the roll that decides who starts. */
static inline bool is_opening(const Game *game, int index)
{
    return index == 0 && !game->is_set_up;
}

/* The seat that must act next. */
int game_decider(const Game *game);
bool game_may_double(const Game *game);
int game_rolls(const Game *game);

/* The caller has made sure that these are legal. */
void game_play(Game *game, const Play *play);
void game_act(Game *game, ActionKind cube_action);
void game_resign(Game *game, int loser, int size);

/* A roll that broke the rules or was not written down. `after` may be NULL if unknown. */
void game_skip(Game *game, ActionKind kind, const Board *after);

/* Goes back to just before an action. */
void game_rewind(Game *game, int index);

/* For seat 0. */
Score game_score_after(const Game *game);

/* Dice depend only on the seed, the game's number and the roll's, so a game can be dealt again
 * with the seats swapped, or checked afterwards. */
typedef struct {
    uint64_t seed, game;
} Deal;

/* Throws the next roll. The first also decides who starts. */
void game_roll(Game *game, Deal deal);

/* The deal of one game in a match. */
static inline Deal deal_of_game(Deal match, int game)
{
    return (Deal){match.seed, match.game << 16 | (uint64_t)game};
}
