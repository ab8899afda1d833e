/* Why a choice is wrong, or a cube action right. A reason is a kind, which has one sentence, and
 * the figures that fill that sentence's blanks. */
#pragma once

#include "base/style.h"
#include "study/reasons/events.h"

/* kinds.c has the name and the sentence of each. */
typedef enum {
    /* Hits */
    WHY_MISSED_HIT,
    WHY_MISSED_SECOND_HIT,
    WHY_WRONG_HIT,
    WHY_LOOSE_HIT,
    WHY_NEEDLESS_HIT,
    /* Points */
    WHY_MISSED_POINT,
    WHY_WRONG_POINT,
    WHY_MISSED_COVER,
    WHY_BROKEN_POINT,
    WHY_BROKEN_MIDPOINT,
    WHY_UNCLEARED_POINT,
    WHY_MISSED_PRIME,
    WHY_BROKEN_PRIME,
    /* The back checkers */
    WHY_MISSED_ANCHOR,
    WHY_BROKEN_ANCHOR,
    WHY_LATE_RUN,
    WHY_EARLY_RUN,
    WHY_RUN_FROM_BAR,
    WHY_MISSED_SPLIT,
    WHY_EARLY_SPLIT,
    WHY_FEWER_ESCAPES,
    WHY_BREAKS_CONTACT,
    WHY_KEEPS_CONTACT,
    /* Risk */
    WHY_SHOTS,
    WHY_FRONT_SHOTS,
    WHY_TOO_SAFE,
    WHY_TOO_SAFE_IN_FRONT,
    WHY_BLOTS,
    WHY_HOME_BLOT,
    WHY_AWKWARD_ROLLS,
    /* The opponent's reply */
    WHY_ALLOWS_ATTACK,
    WHY_ALLOWS_ESCAPE,
    WHY_ALLOWS_ANCHOR,
    WHY_ALLOWS_POINT,
    WHY_KEY_ROLLS,
    /* Spare checkers */
    WHY_FEWER_BUILDERS,
    WHY_MISSED_SLOT,
    WHY_WRONG_SLOT,
    WHY_BURIED_CHECKER,
    WHY_STACK,
    /* The race */
    WHY_FEWER_OFF,
    WHY_SLOW_HOME,
    WHY_WASTAGE,
    /* The chances */
    WHY_LOSES_GAMMONS,
    WHY_LOSES_MATCH_GAMMONS,
    WHY_FEWER_GAMMONS,
    WHY_FEWER_MATCH_GAMMONS,
    WHY_FEWER_WINS,
    WHY_UNCLEAR,
    WHY_CLOSE,
    /* Doubling */
    WHY_MARKET_LOSERS,
    WHY_FEW_MARKET_LOSERS,
    WHY_THREAT,
    WHY_IN_WINDOW,
    WHY_BELOW_WINDOW,
    WHY_WINDOW_AT_SCORE,
    WHY_OPPONENT_TAKES,
    WHY_CASH,
    WHY_GAMMON_THREAT,
    WHY_TOO_GOOD,
    WHY_FREE_DOUBLE,
    WHY_JACOBY,
    WHY_KILLS_GAMMONS,
    WHY_ALLOWS_FREE_REDOUBLE,
    /* Taking */
    WHY_ENOUGH_WINS,
    WHY_TOO_FEW_WINS,
    WHY_TAKE_POINT_AT_SCORE,
    WHY_GAMMON_RISK,
    WHY_GAMMONS_RAISE_TAKE_POINT,
    WHY_DEAD_GAMMONS,
    WHY_FREE_REDOUBLE,
    WHY_BEAVER,
    WHY_WRONG_BEAVER,
    WHY_RACE,
    REASON_KINDS
} ReasonKind;

enum { MOST_REASONS = 3, MOST_FIGURES = 3 };

typedef struct {
    ReasonKind kind;
    float weight;                 /* it only orders the reasons of one decision */
    double figures[MOST_FIGURES]; /* in the order of the sentence's blanks */
    RollSet rolls;                /* for the blank {rolls} */
} Reason;

/* A reason of full weight. One whose sentence has no blanks takes a 0. */
#define REASON(kind, ...) ((Reason){kind, 1, {__VA_ARGS__}})

typedef struct {
    int count;
    Reason items[MOST_REASONS]; /* the weightiest first */
} Reasons;

/* Keeps the reason if it is among the weightiest, and none on its topic is weightier. Its weight is
 * first multiplied by how much its kind tells a player. */
void add_reason(Reasons *reasons, Reason reason);

bool has_reason(const Reasons *reasons, ReasonKind kind);

double tenths(double figure); /* rounded to one decimal place */
