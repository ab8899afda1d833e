/* A match that waits at each decision, for players who are not bots: a learner, or a program. */
#pragma once

#include "engine/match.h"
#include "eval/play/level.h"

typedef enum { DECIDE_PLAY, DECIDE_DOUBLE, DECIDE_ANSWER, DECIDE_NOTHING } Decision;

typedef struct {
    Match match;
    Deal deal;
    Decision decision;
    int choices;
    PlayList legal; /* of a play */
} Stepper;

/* The match has its length and rules; any games in it are dropped. */
bool stepper_begin(Stepper *stepper, Deal deal, Error *error);

/* Makes the choice, and goes on to the next decision that is not forced. */
bool stepper_choose(Stepper *stepper, int choice, Error *error);

Deal stepper_deal(const Stepper *stepper); /* of the game at hand */

Action action_of_choice(const Stepper *stepper, int choice);
int choice_of_play(const Stepper *stepper, const Play *play);
int choice_of_bot(const Stepper *stepper, Searcher *searcher, const Strength *strength);
