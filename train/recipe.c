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
     "share of the run spent copying a teacher, or a --from net of another shape", .high = 1},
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
