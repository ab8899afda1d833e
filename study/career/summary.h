/* What a profile or a quiz needs to know of one match. It is small, so a client can keep hundreds
 * and send them all back. */
#pragma once

#include "base/text.h"
#include "engine/formats/xgid.h"
#include "eval/position_kind.h"
#include "study/choices.h"
#include "study/review.h"

typedef enum { MISSED_DOUBLE, WRONG_DOUBLE, WRONG_TAKE, WRONG_PASS, CUBE_ERRORS } CubeError;

extern const char *const CUBE_ERROR_NAMES[CUBE_ERRORS];

/* An error or a blunder. */
typedef struct {
    GradeKind kind;
    Id xgid; /* kept as it was written, because quiz progress is stored under it */
    PlayText made, best;
    double loss;
    int game;     /* counted from 1 */
    int decision; /* its index among the grades of the match's analysis */
} Mistake;

typedef struct {
    const char *name;
    uint64_t id; /* of this side of the match: the same in any file of it, and in either seat */
    LossTally checker, cube;
    LossTally kinds[POSITION_KINDS];
    LossTally cube_errors[CUBE_ERRORS];
    int game_count, mistake_count;
    LossTally *games;
    Mistake *mistakes;
} PlayerSummary;

/* The names and `file` are borrowed from whatever it was made from. */
typedef struct {
    uint64_t id;
    const char *file;
    DateText date;
    int match_length;
    Rules rules; /* only those that an XGID does not hold: triple, max_cube and cubeless */
    PlayerSummary players[2];
} Summary;

/* Free it even on failure. */
bool summarise(const Review *review, Summary *summary, Error *error);
void summary_free(Summary *summary);

/* Allocates the player's two lists, and leaves them empty. */
bool reserve_lists(PlayerSummary *player, size_t games, size_t mistakes, Error *error);

Mistake mistake_of(const Grade *grade);

/* Our XGIDs end in :0 where there is no cube. A summary from release 0.1.0 says so in no other way.
 */
static inline bool is_without_cube(const Mistake *mistake)
{
    return text_ends_with(mistake->xgid.text, ":0");
}

static inline LossTally player_tally(const PlayerSummary *player)
{
    return tally_sum(player->checker, player->cube);
}
