/* The nets that are built into the programs. */
#pragma once

#include "eval/model.h"

/* "default", or the path of a weight file. */
Model *model_open(const char *name, Error *error);
