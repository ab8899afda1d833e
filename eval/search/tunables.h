/* Every figure that trades the search's speed against its accuracy. Margins, spreads and prices are
 * in equity. A change to any of them changes the bench signature. */
#pragma once

#include "eval/search/search.h"
#include "eval/search/selection.h"

#include <math.h>

/* Forward pruning: which plays are looked at, for each breadth. */
typedef struct {
    /* By the pruning net's scores. */
    Filter in_tree; /* the replies to each roll inside the tree */
    Filter
        minor_in_tree; /* the same for doubles and races at the last ply, whose plays are alike */
    Filter at_root;    /* the plays of a choice at 0 plies */

    /* By the equities of the ply before. At normal breadth an ErrorModel decides instead. */
    Filter to_ply[MAX_PLIES + 1];
} Pruning;

#define EVERY_PLAY                                                                                 \
    {                                                                                              \
        .count = MAX_PLAYS, .margin = INFINITY                                                     \
    }

static const Pruning PRUNING[] = {
    [BREADTH_NORMAL] = {.in_tree = {.count = 4, .margin = 0.055F},
                        .minor_in_tree = {.count = 2, .margin = 0.03F},
                        .at_root = {.count = 24, .margin = 0.3F}},
    [BREADTH_WIDE] = {.in_tree = {.count = 5, .margin = 0.1F},
                      .minor_in_tree = {.count = 5, .margin = 0.1F},
                      .at_root = EVERY_PLAY,
                      .to_ply = {[1] = {.count = 16, .margin = 0.25F},
                                 [2] = {.count = 8, .margin = 0.12F},
                                 [3] = {.count = 6, .margin = 0.06F},
                                 [4] = {.count = 4, .margin = 0.04F}}},
    [BREADTH_ALL] = {.in_tree = EVERY_PLAY,
                     .minor_in_tree = EVERY_PLAY,
                     .at_root = EVERY_PLAY,
                     .to_ply = {[1] = EVERY_PLAY, EVERY_PLAY, EVERY_PLAY, EVERY_PLAY}},
};

/* One ply is asked for when speed matters most, so it prunes the replies harder. */
static const Filter IN_TREE_OF_ONE_PLY = {.count = 2, .margin = 0.025F};

/* Selective deepening: how far the next ply may change the gap between a play and the best one.
 *
 *     spread = base + slope × gap + SPREAD_BY_VOLATILITY × volatility
 *
 * The figures were fitted to how those gaps change with depth. */
typedef struct {
    float base_in_contact, base_in_race;
    float slope; /* plays that are far apart are less alike, so their errors cancel less */
    float price; /* the expected gain that pays for searching one more play */
    int most_plays;
} ErrorModel;

static const ErrorModel BEFORE_ONLY_PLY = {.base_in_contact = 0.016F,
                                           .base_in_race = 0.003F,
                                           .slope = 0.2F,
                                           .price = 5e-4F,
                                           .most_plays = 6};
static const ErrorModel BEFORE_FIRST_PLY = {.base_in_contact = 0.016F,
                                            .base_in_race = 0.006F,
                                            .slope = 0.2F,
                                            .price = 3e-5F,
                                            .most_plays = MOST_DEEPENED};
static const ErrorModel BEFORE_LATER_PLY = {.base_in_contact = 0.002F,
                                            .base_in_race = 0.002F,
                                            .slope = 0.04F,
                                            .price = 3e-5F,
                                            .most_plays = 8};

/* Where the last ply changed the gaps a lot, the next tends to as well. */
static const float SPREAD_BY_VOLATILITY = 0.45F;
enum { PLAYS_FOR_VOLATILITY = 6 }; /* it is measured on this many of the best plays */

/* Previews: before the last ply, a few rolls are searched, to predict the rest.
 *
 *     forecast = equity + PREVIEW_WEIGHT × (the previewed rolls' mean change)
 *     spread = LEAST_SPREAD + SPREAD_LEFT × (the spread above) + SPREAD_BY_DISAGREEMENT × rms
 *
 * Here rms is the root mean square difference between a play's changes and the leader's. */
static const float PREVIEW_WEIGHT = 0.63F;
static const float LEAST_SPREAD = 3e-4F, SPREAD_LEFT = 0.22F, SPREAD_BY_DISAGREEMENT = 0.13F;
static const float PRICE_OF_FINISHING =
    1.5e-4F; /* the expected gain that pays for the other rolls */

/* Each die twice, and no doubles, which take longest to search and are least likely. */
static const Dice PREVIEWED_ROLLS[PREVIEWS] = {{2, 1}, {5, 3}, {6, 4}, {4, 2}, {6, 5}, {3, 1}};

/* By ply: a cube action that is right by this much is not searched any deeper. */
static const float CLEAR_CUBE_ACTION[MAX_PLIES] = {0.2F, 0.1F, 0.06F, 0.04F};

/* If a take changes a gammon's price by more than this, it gets a tree of plays of its own. */
static const float SLIGHT_PRICE_CHANGE = 0.2F;
