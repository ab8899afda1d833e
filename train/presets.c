/* A longer run has a larger net, a larger batch and a lower rate. It leans more on its own
 * judgement, with a lower lambda, and can afford more odd positions. */
#include "train/presets.h"

const char *const PRESET_NAMES[] = {"standard", "tiny", "large", "deep", "classic", NULL};

/* For seconds. */
static const Recipe TINY = {
    .architecture = {.hidden = {2, {128, 32}}, .gated = true, .features = true, .pruner = 32},
    .average_dice = true,
    .lambda = 0.5,
    .odd_lambda = 0.7,
    .warm_up_games = 8000,
    .distil = 0.05,
    .explore = 0.02,
    .varied_starts = 0.08,
    .surprise_starts = 0.04,
    .optimiser = METHOD_ADAM,
    .rate = 0.003,
    .weight_decay = 0.03,
    .sparsity = 8e-6,
    .batch = 1024,
    .reuse = 4,
    .replay = 500000,
};

/* For minutes. */
static const Recipe STANDARD = {
    .architecture = {.hidden = {4, {384, 64, 64, 64}},
                     .gated = true,
                     .features = true,
                     .residual = true,
                     .patterns = true,
                     .phases = true,
                     .pruner = 64},
    .average_dice = true,
    .lambda = 0.5,
    .odd_lambda = 0.7,
    .siblings = 24,
    .distil = 0.05,
    .explore = 0.03,
    .varied_starts = 0.01,
    .surprise_starts = 0.005,
    .optimiser = METHOD_QUICK_SOAP,
    .rate = 0.0035,
    .weight_decay = 0.06,
    .sparsity = 1.2e-5,
    .batch = 1536,
    .reuse = 3.5,
    .replay = 500000,
};

/* For hours. */
static const Recipe LARGE = {
    .architecture = {.hidden = {4, {768, 128, 128, 128}},
                     .gated = true,
                     .features = true,
                     .residual = true,
                     .patterns = true,
                     .phases = true,
                     .pruner = 128,
                     .learns_cube = true},
    .average_dice = true,
    .lambda = 0.45,
    .odd_lambda = 0.7,
    .siblings = 24,
    .distil = 0.05,
    .explore = 0.02,
    .varied_starts = 0.08,
    .surprise_starts = 0.03,
    .optimiser = METHOD_SOAP,
    .rate = 0.0035,
    .weight_decay = 0.03,
    .sparsity = 1e-5,
    .batch = 4096,
    .reuse = 4,
    .replay = 800000,
};

/* For days. */
static const Recipe DEEP = {
    .architecture = {.hidden = {5, {1536, 192, 192, 192, 192}},
                     .gated = true,
                     .features = true,
                     .residual = true,
                     .patterns = true,
                     .phases = true,
                     .pruner = 256,
                     .learns_cube = true,
                     .learns_score = true},
    .average_dice = true,
    .lambda = 0.35,
    .odd_lambda = 0.75,
    .siblings = 28,
    .distil = 0.15,
    .explore = 0.02,
    .varied_starts = 0.12,
    .surprise_starts = 0.04,
    .optimiser = METHOD_SOAP,
    .rate = 0.003,
    .weight_decay = 0.03,
    .sparsity = 1.3e-5,
    .batch = 8192,
    .reuse = 4,
    .replay = 3000000,
};

/* TD-Gammon's method, to learn from. */
static const Recipe CLASSIC = {
    .architecture = {.hidden = {1, {96}}, .pruner = 32},
    .inputs = INPUTS_CLASSIC,
    .lambda = 0.7,
    .odd_lambda = 0.7,
    .distil = 0.05,
    .optimiser = METHOD_ADAM,
    .rate = 0.003,
    .weight_decay = 0.03,
    .batch = 512,
    .reuse = 1,
    .replay = 500000,
};

static const Recipe *const PRESETS[] = {
    [PRESET_TINY] = &TINY, [PRESET_STANDARD] = &STANDARD, [PRESET_LARGE] = &LARGE,
    [PRESET_DEEP] = &DEEP, [PRESET_CLASSIC] = &CLASSIC,
};

Recipe recipe_preset(Preset preset)
{
    Recipe recipe = *PRESETS[preset];
    recipe.rules = rules_default();
    recipe.score_lambda = 0.85;
    return recipe;
}
