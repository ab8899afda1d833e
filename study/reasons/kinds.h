/* What is the same for every reason of a kind. */
#pragma once

#include "study/reasons/reason.h"

/* Reasons on one topic would say the same thing twice, so a decision gets only one of them. */
typedef enum {
    TOPIC_OWN, /* shared with no other kind */
    TOPIC_HIT,
    TOPIC_POINT,
    TOPIC_BACK_CHECKERS,
    TOPIC_RISK,
    TOPIC_REPLY,
    TOPIC_SPARES,
    TOPIC_RACE,
    TOPIC_THRESHOLD, /* the winning chance that a double or a take needs */
} Topic;

typedef struct {
    const char *name;     /* programs and stored summaries depend on it */
    const char *sentence; /* each {blank} is named as its figure is in JSON */
    Topic topic;
    /* From 0 to 1. Two plays differ in many ways at once, and the equities often bear out several.
     * This prefers the one that a player would name: a missed hit before a stack. */
    float salience;
} KindOfReason;

extern const KindOfReason KINDS_OF_REASON[REASON_KINDS];

bool is_same_topic(ReasonKind a, ReasonKind b);
