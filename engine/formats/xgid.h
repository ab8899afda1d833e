/* eXtreme Gammon's ID. Its bottom player is our seat 1. docs/formats.md has the layout. */
#pragma once

#include "engine/formats/gnubg_id.h"

/* A game without a cube ends in ":0". */
Id xgid(const Position *position);

/* A user's ID, with or without "XGID=". A last field of 0 is no limit to the cube, which is what
 * other programs mean by it. */
bool xgid_parse(const char *text, Position *position, Error *error);

/* Whether a position that has just been parsed came from an ID that ends in ":0" and shows no use
 * of the cube. It may then be one of ours, so the user is told. */
bool may_mean_no_cube(const Position *parsed);
#define AMBIGUOUS_XGID_WARNING                                                                     \
    "an XGID that ends in :0 is ambiguous: it is read as no limit to the cube; for a game "        \
    "without "                                                                                     \
    "a cube, give --cubeless"

/* An ID that we wrote and stored ourselves, in which a last field of 0 is no cube. */
bool stored_xgid_parse(const char *text, Position *position, Error *error);

/* The first field alone, with the board's own side at the bottom. The reader does not check it. */
Id xgid_board(const Board *bottom);
bool xgid_board_parse(const char *text, Board *board, Error *error);
