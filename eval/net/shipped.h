/* The nets that are built in. Their weights are read-only. */
#pragma once

#include "eval/net/model.h"

Model *default_model(Error *error);

/* "default" and "fast" do, unless the user has a file of that name. */
bool names_built_in_net(const char *name);

/* A built-in net's name, or the path of a weight file. */
Model *model_open(const char *name, Error *error);
