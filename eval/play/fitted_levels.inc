/* Written by `shesh-bench fit-levels`. On the decisions that it recorded, each level has this PR,
 * and these shares of its loss:
 *
 *   Level     PR     Cube  Opening     Race    <0.02   >=0.08    >=0.3
 *       1   0.98      10%       9%       2%      35%      17%       0%
 *       2   2.00       9%       9%       2%      22%      29%       2%
 *       4   4.01      11%      10%       2%      13%      45%       6%
 *       8   7.98      22%      12%       1%       7%      62%      11%
 *      12  12.05      27%      11%       1%       4%      72%      18%
 *      20  20.01      13%       9%       1%       3%      79%      26%
 *      30  29.46       9%       9%       1%       2%      86%      38%
 *
 * The sizes are for the opening, other contact, races and the cube. */
const FittedLevel FITTED_LEVELS[FITTED_LEVEL_COUNT] = {
    {.pr = 1, .fallibility.size = {0.0068F, 0.0124F, 0.0112F, 0.0035F}},
    {.pr = 2, .fallibility.size = {0.0149F, 0.0286F, 0.0274F, 0.0201F}},
    {.pr = 4, .fallibility.size = {0.0328F, 0.0500F, 0.0705F, 0.0545F}},
    {.pr = 8, .fallibility.size = {0.0742F, 0.0882F, 0.0670F, 0.2257F}},
    {.pr = 12, .fallibility.size = {0.0979F, 0.1289F, 0.0692F, 0.5000F}},
    {.pr = 20, .fallibility.size = {0.1695F, 0.4208F, 0.1155F, 0.5000F}},
    {.pr = 30, .fallibility.size = {0.3782F, 1.4235F, 0.2737F, 0.5000F}},
};
