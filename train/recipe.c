#include "train/recipe.h"

static const char *const METHOD_NAMES[] = {"adam", "soap", "quick-soap", NULL};

#define AT(member) offsetof(Recipe, member)

const Field RECIPE_FIELDS[] = {
    {"seed", FIELD_INT64, AT(seed), "the same seed and --games give the same weights",
     .high = (double)INT64_MAX},
    {"opening", FIELD_WORD, AT(rules.opening), "how a game opens", .words = OPENING_NAMES},
    {"variant", FIELD_WORD, AT(rules.variant), "where the checkers start", .words = VARIANT_NAMES},
    {"triple", FIELD_WORD, AT(rules.triple), "when a win counts three times",
     .words = TRIPLE_NAMES},
    {"max-cube", FIELD_INT, AT(rules.max_cube), "recorded in the net; it does not change self-play",
     .high = LARGEST_CUBE},
    {"cubeless", FIELD_BOOL, AT(rules.cubeless), .help = "recorded in the net, likewise",
     .is_negatable = true},
    {"inputs", FIELD_WORD, AT(inputs), "how the net sees a board", .words = INPUTS_NAMES},
    {"features", FIELD_BOOL, AT(architecture.features), .help = "add shots, primes and the race",
     .is_negatable = true},
    {"hidden", FIELD_LIST, AT(architecture.hidden), "sizes of the hidden layers", .low = 1,
     .high = MAX_WIDTH},
    {"gated", FIELD_BOOL, AT(architecture.gated), .help = "multiply the first layer's halves",
     .is_negatable = true},
    {"residual", FIELD_BOOL, AT(architecture.residual),
     .help = "add each later layer's sums to the next one's", .is_negatable = true},
    {"patterns", FIELD_BOOL, AT(architecture.patterns),
     .help = "add the blocks and blots ahead of the back checkers", .is_negatable = true},
    {"phases", FIELD_BOOL, AT(architecture.phases),
     .help = "give each phase of the game later layers of its own", .is_negatable = true},
    {"pruner", FIELD_INT, AT(architecture.pruner), "size of the pruning net", .low = 1,
     .high = MAX_WIDTH},
    {"learn-cube", FIELD_BOOL, AT(architecture.learns_cube),
     .help = "also learn what the cube is worth in money play", .is_negatable = true},
    {"learn-score", FIELD_BOOL, AT(architecture.learns_score),
     .help = "also learn every match score and triple rule", .is_negatable = true},
    {"average-dice", FIELD_BOOL, AT(average_dice), .help = "learn from all 21 rolls of each turn",
     .is_negatable = true},
    {"lambda", FIELD_REAL, AT(lambda), "how far back TD errors reach", .high = 1},
    {"odd-lambda", FIELD_REAL, AT(odd_lambda), "the same, in games from odd positions", .high = 1},
    {"score-lambda", FIELD_REAL, AT(score_lambda), "the same, for what the score changes",
     .high = 1},
    {"siblings", FIELD_REAL, AT(siblings), "weight of errors in the gap between two close plays",
     .high = 1000},
    {"distil", FIELD_REAL, AT(distil),
     "share of the run spent copying a --from net of another shape", .high = 1},
    {"warm-up", FIELD_INT, AT(warm_up_games), "games of plain TD(0.8) that start a new net",
     .high = 1e9},
    {"explore", FIELD_REAL, AT(explore), "noise on the equities that choose a play", .high = 10},
    {"varied-starts", FIELD_REAL, AT(varied_starts), "share of games from made-up positions",
     .high = 1},
    {"surprise-starts", FIELD_REAL, AT(surprise_starts),
     "share from where it disagrees with its rollouts", .high = 1},
    {"optimiser", FIELD_WORD, AT(optimiser), "how gradients become steps", .words = METHOD_NAMES},
    {"rate", FIELD_REAL, AT(rate), "highest learning rate", .low = 1e-9, .high = 1},
    {"weight-decay", FIELD_REAL, AT(weight_decay), "pull of weights towards zero", .high = 1},
    {"sparsity", FIELD_REAL, AT(sparsity), "cost of activations; more makes a faster net",
     .high = 1},
    {"batch", FIELD_INT, AT(batch), "positions in each step", .low = SHARD, .high = MAX_BATCH},
    {"reuse", FIELD_REAL, AT(reuse), "times that a position is learned from", .low = 0.1,
     .high = 100},
    {"replay", FIELD_INT, AT(replay), "most positions kept to learn from", .low = 1000,
     .high = 5e7},
    {0},
};

const char *const PRESET_NAMES[] = {"standard", "tiny", "large", "classic", "mature", "deep", NULL};

const Architecture SHALLOW_STANDARD = {
    {3, {384, 64, 64}}, .gated = true, .features = true, .pruner = 64};

Recipe recipe_preset(Preset preset)
{
    Recipe recipe = {
        .rules = rules_default(),
        .inputs = INPUTS_THERMOMETER,
        .architecture = SHALLOW_STANDARD,
        .average_dice = true,
        .lambda = 0.5,
        .odd_lambda = 0.7,
        .score_lambda = 0.85,
        .distil = 0.05,
        .explore = 0.02,
        .varied_starts = 0.08,
        .surprise_starts = 0.04,
        .optimiser = METHOD_SOAP,
        .rate = 0.005,
        .weight_decay = 0.03,
        .sparsity = 8e-6,
        .batch = 2048,
        .reuse = 4,
        .replay = 500000,
    };
    if (preset == PRESET_STANDARD) {
        recipe.architecture.hidden = (IntList){4, {384, 64, 64, 64}};
        recipe.architecture.residual = recipe.architecture.patterns = true;
        recipe.architecture.phases = true;
        recipe.siblings = 24;
        recipe.optimiser = METHOD_QUICK_SOAP;
        recipe.rate = 0.0035;
        recipe.explore = 0.03;
        recipe.varied_starts = 0.01;
        recipe.surprise_starts = 0.005;
        recipe.weight_decay = 0.06;
        recipe.sparsity = 1.2e-5;
        recipe.batch = 1536;
        recipe.reuse = 3.5;
    } else if (preset == PRESET_TINY) {
        recipe.architecture.hidden = (IntList){2, {128, 32}};
        recipe.architecture.pruner = 32;
        recipe.warm_up_games = 8000;
        recipe.optimiser = METHOD_ADAM;
        recipe.rate = 0.003;
        recipe.batch = 1024;
    } else if (preset == PRESET_LARGE) {
        recipe.architecture.hidden = (IntList){3, {768, 128, 64}};
        recipe.sparsity = 4e-6;
        recipe.batch = 4096;
        recipe.replay = 800000;
    } else if (preset == PRESET_MATURE) {
        recipe.architecture.hidden = (IntList){3, {768, 160, 128}};
        recipe.architecture.pruner = 128;
        recipe.architecture.learns_cube = true;
        recipe.lambda = 0.35;
        recipe.rate = 0.0018;
        recipe.sparsity = 4e-6;
        recipe.batch = 8192;
        recipe.reuse = 3;
        recipe.replay = 2000000;
    } else if (preset == PRESET_DEEP) {
        recipe.architecture = (Architecture){.hidden = {5, {1536, 192, 192, 192, 192}},
                                             .gated = true,
                                             .features = true,
                                             .pruner = 256,
                                             .learns_cube = true,
                                             .residual = true,
                                             .patterns = true,
                                             .phases = true};
        recipe.lambda = 0.35;
        recipe.siblings = 16;
        recipe.distil = 0.15;
        recipe.surprise_starts = 0.08;
        recipe.rate = 0.003;
        recipe.sparsity = 1e-5;
        recipe.batch = 8192;
        recipe.replay = 4000000;
    } else if (preset == PRESET_CLASSIC) {
        recipe.inputs = INPUTS_CLASSIC;
        recipe.architecture = (Architecture){{1, {96}}, .pruner = 32};
        recipe.average_dice = false;
        recipe.lambda = 0.7;
        recipe.explore = recipe.varied_starts = recipe.surprise_starts = recipe.sparsity = 0;
        recipe.optimiser = METHOD_ADAM;
        recipe.rate = 0.003;
        recipe.batch = 512;
        recipe.reuse = 1;
    }
    return recipe;
}

bool recipe_check(const Recipe *recipe, Error *error)
{
    if (recipe->batch % SHARD != 0)
        return bad_input(error, "the batch must be a multiple of %d, not %d", SHARD, recipe->batch);
    if (recipe->varied_starts + recipe->surprise_starts > 1)
        return bad_input(error, "varied-starts and surprise-starts add up to more than 1");
    if (recipe->rules.max_cube != NO_CUBE_LIMIT && !is_cube_value(recipe->rules.max_cube))
        return bad_input(error, "max-cube must be a power of two, or 0 for no limit");
    return true;
}
