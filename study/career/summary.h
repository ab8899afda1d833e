/* What a profile or a quiz needs to know of one match. It is small, so a client can keep hundreds
 * and send them all back. */
#pragma once

#include "base/text.h"
#include "engine/formats/xgid.h"
#include "study/choices.h"
#include "study/game_type.h"
#include "study/review.h"

/* How a decision turned out. The cube errors come first, and have any loss at all. */
typedef enum {
    MISSED_DOUBLE,
    WRONG_DOUBLE,
    WRONG_TAKE,
    WRONG_PASS,
    RIGHT_CUBE_ACTION,
    ANY_PLAY,
    VERDICTS
} Verdict;

enum { CUBE_ERRORS = RIGHT_CUBE_ACTION };

extern const char *const VERDICT_NAMES[VERDICTS + 1]; /* ends with NULL */

/* The points that each side needs, the decider's first. Both are MONEY outside a match. */
typedef struct {
    int own, opp;
} Away;

/* What a filter can ask about a decision. */
typedef struct {
    GameType type;
    Away away;
    bool is_cube;
} Circumstances;

Circumstances circumstances_of(const Position *position, GradeKind kind);

/* The decisions of one game that no filter and no table of a profile tells apart. */
typedef struct {
    int game; /* counted from 1 */
    Circumstances circumstances;
    Verdict verdict;
    LossTally tally;
} DecisionGroup;

/* An error or a blunder. */
typedef struct {
    GradeKind kind;
    Id xgid; /* kept as it was written, because quiz progress is stored under it */
    PlayText made, best;
    double loss;
    int game;     /* counted from 1 */
    int decision; /* its index among the grades of the match's analysis */
    Circumstances circumstances;
    Reasons reasons; /* none in a summary of version 1 */
} Mistake;

typedef struct {
    const char *name;
    uint64_t id; /* of this side of the match: the same in any file of it, and in either seat */
    int group_count, game_count, mistake_count;
    DecisionGroup *groups; /* in the order of the games; NULL in a summary of version 1 */
    Mistake *mistakes;

    /* The sums of the groups. Version 1 stored only these. */
    LossTally checker, cube;
    LossTally kinds[GAME_TYPES];
    LossTally cube_errors[CUBE_ERRORS];
    LossTally *games;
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

/* Gives the player an empty list of groups, with room for so many, in place of any it had. */
bool reserve_groups(PlayerSummary *player, size_t count, Error *error);

/* Counts a decision, right or wrong, in its group. There must be room for a new one. */
void count_decision(PlayerSummary *player, const Mistake *decision);
void add_up_groups(PlayerSummary *player);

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
