/* GNU Backgammon's external-player protocol: a FIBS board one way, a play or a word back.
 * docs/formats.md lists where it parts from FIBS. */
#pragma once

#include "apps/arena/bot_spec.h"
#include "engine/formats/fibs.h"

/* The asking side. */
FibsLine protocol_question(const Position *position);
bool protocol_read_reply(const char *reply, const Position *position, Action *action, Error *error);

/* The answering side. The line does not carry the table's rules. */
bool protocol_read_question(const char *line, Rules rules, Position *position, Error *error);
bool protocol_reply(Bot *bot, const Position *position, FibsLine *reply, Error *error);

/* Answers "evaluation fibsboard board:... [plies N] [cubeless|cubeful]" with five chances and the
 * equity. */
bool protocol_evaluate(const char *line, Rules rules, Searcher *searcher, SearchLimits limits,
                       FibsLine *reply, Error *error);
