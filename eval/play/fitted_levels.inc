/* Written by `shesh-bench fit-levels`. On the decisions that it recorded, each level has this PR,
 * and these shares of its loss:
 *
 *   Level     PR     Cube  Opening     Race    <0.02   >=0.08    >=0.3
 *       1   1.01       9%       9%       2%      33%      13%       0%
 *       2   1.99       9%       9%       2%      22%      24%       1%
 *       4   3.99      12%      10%       2%      13%      42%       5%
 *       8   8.02      22%      12%       1%       7%      62%      13%
 *      12  11.98      28%      10%       1%       4%      72%      16%
 *      20  19.86      16%       9%       1%       2%      80%      27%
 *      30  30.19      11%       9%       1%       1%      86%      39%
 *
 * The sizes are for the opening, other contact, races and the cube. */
const FittedLevel FITTED_LEVELS[FITTED_LEVEL_COUNT] = {
    {.pr = 1, .fallibility.size = {0.0082F, 0.0084F, 0.0239F, 0.0095F}},
    {.pr = 2, .fallibility.size = {0.0148F, 0.0253F, 0.0252F, 0.0200F}},
    {.pr = 4, .fallibility.size = {0.0347F, 0.0508F, 0.0420F, 0.0443F}},
    {.pr = 8, .fallibility.size = {0.0743F, 0.0867F, 0.0472F, 0.1839F}},
    {.pr = 12, .fallibility.size = {0.0989F, 0.1179F, 0.1030F, 0.5000F}},
    {.pr = 20, .fallibility.size = {0.1512F, 0.3374F, 0.1872F, 0.5000F}},
    {.pr = 30, .fallibility.size = {0.5006F, 1.2819F, 0.7694F, 0.5000F}},
};
