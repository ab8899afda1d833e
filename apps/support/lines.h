/* A line of JSON for each line of standard input, which holds a position. */
#pragma once

#include "apps/support/client.h"

/* A bad line gets an error as its answer, and fails the whole only at the end. */
bool answer_lines(Client *client, Error *error);
