/* Options for the table's rules, and for a position's cube and score. */
#pragma once

#include "cli/support/command.h"
#include "engine/situation.h"

/* Each sets the defaults, and returns the options that change them. */
OptionGroup rules_options(Rules *rules);
OptionGroup situation_options(Situation *situation);

/* For commands that start games. */
bool check_rules(const Invocation *invocation, Rules *rules, int match_length, Error *error);

/* Lays the given options over what an ID said. */
bool apply_to_position(const Invocation *invocation, Position *position, Error *error);

/* Reads the operands before `end` as POSITION [DICE]. */
bool position_from_operands(const Invocation *invocation, int end, Position *position,
                            Error *error);
