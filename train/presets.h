/* The best recipe that we know for each budget. */
#pragma once

#include "train/recipe.h"

typedef enum { PRESET_STANDARD, PRESET_TINY, PRESET_LARGE, PRESET_DEEP, PRESET_CLASSIC } Preset;

extern const char *const PRESET_NAMES[];

Recipe recipe_preset(Preset preset);
