/* Which of a player's matches and decisions a profile or a quiz is about. */
#pragma once

#include "base/fields.h"
#include "study/career/summary.h"

typedef enum { ONLY_PLAYS, ONLY_CUBE, ANY_DECISION } DecisionFilter;

enum { ANY_AWAY = -1 };

typedef struct {
    uint32_t types; /* a bit for each GameType that passes; 0 for all */
    DecisionFilter decision;
    Away away;             /* either may be ANY_AWAY */
    DateText since, until; /* a day, a month or a year, each included; or "" */
    double min_loss;       /* of the mistakes that are listed; it changes no total */
} CareerFilter;

/* A filter as it is typed. It starts as {.decision = ANY_DECISION}. */
typedef struct {
    TextList kinds;
    int decision;
    char away[MAX_FIELD_TEXT], since[MAX_FIELD_TEXT], until[MAX_FIELD_TEXT];
    double min_loss;
} FilterOptions;

extern const Field FILTER_FIELDS[];

bool filter_parse(const FilterOptions *options, CareerFilter *filter, Error *error);

/* Whether it passes only some of a match's decisions. */
bool splits_matches(const CareerFilter *filter);
bool has_dates(const CareerFilter *filter);
bool passes_date(const CareerFilter *filter,
                 DateText date); /* no date passes only if it has none */

/* Takes the decisions that do not pass out of both sides, and their totals. The score is seen from
 * `seat`. A side without groups loses only its mistakes. */
void filter_summary(const CareerFilter *filter, int seat, Summary *summary);

typedef struct {
    char text[512];
} FilterText;

/* Such as "cube decisions; holding game; at 3-away; since 2026-06", or "" if all passes. */
FilterText filter_text(const CareerFilter *filter);
