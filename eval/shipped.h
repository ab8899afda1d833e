/* The nets that are built into the programs. */
#pragma once

#include "eval/model.h"

/* "fast" does, unless the user has a file of that name. */
bool names_fast_net(const char *name);

/* "fast", or the path of a weight file. To the arena and the library, "default" is only a path. */
Model *model_find(const char *name, Error *error);

/* The same, or "default". */
Model *model_open(const char *name, Error *error);
