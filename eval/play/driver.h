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

/* The dice of the match's last game, given those of the match. */
static inline Deal deal_of_last_game(const Match *match, Deal deal)
{
    return deal_of_game(deal, match_game_count(match) - 1);
}

/* A match, or one money game, that throws its own dice and makes forced plays. So it always stands
 * at a choice, or at its end. The choices are numbered from 0: the legal plays; no double and
 * double; or take, pass and perhaps beaver. */
typedef struct {
    Match match;
    Deal deal;
    Stage stage;
    int choices;    /* 0 at the end */
    PlayList legal; /* at STAGE_PLAY */
} Driver;

/* The match has its length and rules; any games in it are dropped. Unless `start` is NULL, the
 * first game begins there, with seat 0 on roll. */
bool driver_begin(Driver *driver, const Position *start, Deal deal, Error *error);

/* Makes one of the choices, and goes on to the next choice. */
bool driver_act(Driver *driver, const Action *action, Error *error);

Action action_of_choice(const Driver *driver, int choice);
int choice_of_action(const Driver *driver, const Action *action);
