/* What a match waits for, and the one loop that takes it from each choice to the next. Two bots at
 * a table, a program that steps through a match, and a person's game all ask here. */
#pragma once

#include "engine/match.h"

typedef enum {
    STAGE_ROLL,   /* the dice, when there is no double to consider */
    STAGE_CUBE,   /* whether to double before rolling */
    STAGE_ANSWER, /* take, pass or beaver; the doubler is still on roll */
    STAGE_PLAY,
    STAGE_GAME_OVER,
    STAGE_MATCH_OVER
} Stage;

/* The decision that a position poses: STAGE_CUBE, STAGE_ANSWER or STAGE_PLAY. */
Stage position_stage(const Position *position);
Stage match_stage(const Match *match);

/* Whether the dice are thrown, and leave only one play, or none. */
bool is_play_forced(const Position *position);

static inline bool is_after_crawford(Score score)
{
    return score.length > 1 && is_match_point(score) && !score.crawford;
}

/* Of the cube that a game is set up with. */
bool check_recordable(Cube cube, Error *error);

/* The dice of the match's last game, given those of the match. */
static inline Deal deal_of_last_game(const Match *match, Deal deal)
{
    return deal_of_game(deal, match_game_count(match) - 1);
}

/* A match, or one money game, that throws its own dice and makes forced plays. So it always stands
 * at a choice, or at its end. The choices are numbered from 0: the legal plays; no double and
 * double; or take, pass and perhaps beaver. With `own_dice`, each roll is a choice too. */
typedef struct {
    Match match;
    bool own_dice;
    Position start; /* for driver_restart(), as is the next */
    bool is_set_up;

    Deal deal;
    Stage stage;
    bool must_roll; /* it is settled who is on roll, and that there is no double */
    int choices;    /* 0 at the end */
    PlayList legal; /* at STAGE_PLAY */
} Driver;

/* The match has its length and rules; any games in it are dropped. Unless `start` is NULL, the
 * first game begins with its board, dice and cube, and with seat 0 on roll. */
bool driver_begin(Driver *driver, const Position *start, Deal deal, Error *error);

/* driver_restart() begins with this position's score and rules, as seat 0 sees them. If
 * `is_set_up`, it takes the rest too, a double on offer included, and there is no opening roll. */
void driver_set_start(Driver *driver, const Position *start, bool is_set_up);
bool driver_restart(Driver *driver, Deal deal, Error *error);

/* Free the copy's match even on failure. */
bool driver_copy(Driver *copy, const Driver *driver, Error *error);

/* The position as the seat that decides sees it, or at the end as seat 0 does. */
Position driver_view(const Driver *driver);

/* Each makes one of the choices, and goes on to the next choice. */
bool driver_choose(Driver *driver, int choice, Error *error);
bool driver_act(Driver *driver, const Action *action, Error *error);

/* For the choices that are not rolls. */
Action action_of_choice(const Driver *driver, int choice);
int choice_of_action(const Driver *driver, const Action *action);

/* A roll has 21 choices. An opening throw has 30: seat 0's die, and seat 1's, which differs. */
typedef struct {
    int first, second;
} Throw;

bool awaits_opening_throw(const Driver *driver);
Throw throw_of_choice(const Driver *driver, int choice);
