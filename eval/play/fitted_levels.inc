/* Written by `shesh-bench fit-levels`. On the decisions that it recorded, each level has this PR,
 * and these shares of its loss:
 *
 *   Level     PR     Cube  Opening     Race    <0.02   >=0.08    >=0.3
 *       1   1.00       9%       9%       2%      32%      17%       2%
 *       2   2.00       9%       9%       2%      22%      30%       5%
 *       4   3.98      12%      10%       2%      13%      44%       6%
 *       8   7.99      22%      12%       1%       7%      61%      14%
 *      12  12.00      22%      11%       1%       5%      70%      18%
 *      20  19.81      14%       9%       1%       3%      79%      27%
 *      30  28.04      10%      10%       1%       2%      84%      35%
 *
 * The sizes are for the opening, other contact, races and the cube. */
const FittedLevel FITTED_LEVELS[FITTED_LEVEL_COUNT] = {
    {.pr = 1, .fallibility.size = {0.0113F, 0.0171F, 0.0238F, 0.0170F}},
    {.pr = 2, .fallibility.size = {0.0184F, 0.0340F, 0.0413F, 0.0307F}},
    {.pr = 4, .fallibility.size = {0.0304F, 0.0591F, 0.0581F, 0.0567F}},
    {.pr = 8, .fallibility.size = {0.0677F, 0.0983F, 0.0564F, 0.2279F}},
    {.pr = 12, .fallibility.size = {0.1056F, 0.1513F, 0.0829F, 0.5000F}},
    {.pr = 20, .fallibility.size = {0.1834F, 0.3440F, 0.1250F, 0.5000F}},
    {.pr = 30, .fallibility.size = {0.3532F, 0.8383F, 0.2491F, 0.5000F}},
};
