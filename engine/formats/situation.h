/* A position's cube, score and table rules as named settings, for flags and their like. */
#pragma once

#include "base/fields.h"
#include "engine/position.h"

extern const Field RULES_FIELDS[];   /* of Rules */
extern const Field VARIANT_FIELDS[]; /* of Rules too, where games are played */

/* A cube and a score as a user gives them. What a score means depends on the position. */
typedef struct {
    int cube, owner, length;
    char score[MAX_FIELD_TEXT], away[MAX_FIELD_TEXT];
    bool crawford;
} Situation;

extern const Field SITUATION_FIELDS[];

/* Lays one member of `given` over the position. A match length must come before a score. */
bool apply_situation(Position *position, const char *name, const Situation *given, Error *error);

/* The same from text, or for one of RULES_FIELDS, or for "after", which makes a turn. */
bool position_set(Position *position, const char *name, const char *value, Error *error);

/* Of the rules that a user asked for, over the defaults. */
bool check_asked_rules(const Rules *asked, int match_length, Error *error);

typedef struct {
    char text[160];
} SituationText;

/* "Money play, centred cube", or "Match to 7, 2-4, cube on 2 (the opponent's)". */
SituationText situation_text(const Position *position);
