/* A person's game in words, and its board as text. */
#pragma once

#include "base/style.h"
#include "eval/play/session.h"

typedef struct {
    char text[200];
} Sentence;

Sentence describe_action(const Action *action);
Sentence describe_result(const Session *session); /* of a game that is over */
void write_session(Page *out, const Session *session);
