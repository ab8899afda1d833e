/* Janowski's cube formula. The truth lies between a dead cube, which is never turned, and a live
 * one, which is turned at exactly the opponent's take point:
 *
 *     equity = dead + efficiency × (live − dead)
 *
 * A live cube's equity is a broken line in the winning chance, with corners at the take points. */
#pragma once

#include "eval/cube/stakes.h"

/* A point on the graph of equity against winning chance. */
typedef struct {
    float wins, equity;
} Corner;

/* One side's prospects at one level of the cube. */
typedef struct {
    float wins;
    float dead;        /* the equity if nobody doubles again */
    float least, most; /* if every loss or every win were cashed, with the gammons kept */
    Corner lost, won;  /* the ends of the graph */
    Corner passing;    /* where the opponent doubles us out, or else `lost` */
    Corner cashing;    /* where we double the opponent out, or else `won` */
} CubeLevel;

/* With no limit on the cube, every level is this one, doubled. */
CubeLevel unlimited_cube_level(Chances chances);

/* Fills levels[0] to levels[top_level(stakes)], from `side`'s chances at each. */
void find_cube_levels(const Stakes *stakes, int side, const Chances *chances, CubeLevel *levels);

/* Without a double now. `owner` is seen by the side whose level it is. */
float janowski_equity(const CubeLevel *level, Owner owner, float efficiency);

/* How fully the cube's owner will be able to use it, from 0 to 1. */
float cube_efficiency(const Board *board);
