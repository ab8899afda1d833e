#include "eval/search/parameters.h"

const SearchParameters SEARCH_PARAMETERS = {
    /* From `shesh-bench fit-search --seed 1`, for the default net. It watches searches that use
     * this table, so fitting again moves these by a few percent. */
    .errors =
        {
            .pruner = 0.0282F,
            .first_ply =
                {.contact = 0.00680F, .race = 0.00143F, .volatility = 0.00971F, .surprise = 0.418F},
            .second_ply =
                {.contact = 0.00469F, .race = 0.00124F, .volatility = 0.0231F, .surprise = 0.202F},
            .later_ply = {.contact = 0.00341F,
                          .race = 0.000651F,
                          .volatility = 0.00815F,
                          .surprise = 0.138F},
            .feared_surprise = 0.0268F,
            .unchanged_rolls = 1.79F,
            .shared_change = 0.603F,
            .doubling = 0.806F,
        },

    /* From the same command with `--fit-deep`. */
    .deep_errors = {.gap = {.contact = 0.00618F, .race = 0.00249F},
                    .equity = {.contact = 0.00895F, .race = 0.0107F},
                    .truncation = 0.453F},

    /* These are choices. The same command shows what they cost and lose. */
    .by_plies =
        {
            [1] = {.price = 6e-4F, .tolerance = 0.06F, .caution = 1},
            [2] = {.price = 1.5e-5F, .tolerance = 0.003F, .caution = 1},
            [3] = {.price = 1.5e-6F, .tolerance = 0.002F, .caution = 1},
            [4] = {.price = 2e-7F, .tolerance = 0.0015F, .caution = 1},
        },
    .by_breadth =
        {
            [BREADTH_NORMAL] = {.price = 1, .tolerance = 1, .caution = 1},
            [BREADTH_WIDE] = {.price = 0.3F, .tolerance = 0.3F, .caution = 3},
            [BREADTH_ALL] = {.price = 0, .tolerance = 0, .caution = 1},
        },
    .deep = {.price = 3.5e-8F, .tolerance = 0.002F, .caution = 1},
    .step_costs = {[1] = 1, [2] = 3, [3] = 15, [4] = 100},
    .reply_price = 0.03F,
    .cube_caution = 1.4F,
    .luck_tolerance = 0.01F,
    .guess_in_rolls = 3,
};
