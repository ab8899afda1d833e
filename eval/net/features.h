/* Facts about a board that follow from the rules but that a net is slow to discover. */
#pragma once

#include "engine/board.h"
#include "nn/net.h"

/* Of the encodings, features, patterns and phases. A net names the one that it learned from, so
 * any change to what they mean needs a new version, with the old one kept for old nets. */
enum { INPUTS_VERSION = 1 };

/* Each side has these, the board's own first. */
enum {
    FEATURE_SHOTS,
    FEATURE_SHOT_PIPS,
    FEATURE_BLOCKED_THROWS,
    FEATURE_PRIME_AHEAD,
    FEATURE_DANCES,
    FEATURE_PIPS,
    FEATURE_REARMOST,
    FEATURES_PER_SIDE
};

enum { FEATURE_LEAD = 2 * FEATURES_PER_SIDE, FEATURE_IS_RACE, FEATURES };
enum { WINDOW_PATTERNS = 64, PATTERNS = ACTIVE_PATTERNS * WINDOW_PATTERNS };

/* Each phase has later layers of its own, and so errors of its own. The phases are drawn so that
 * the plays of one roll seldom fall in different ones, and those errors seldom decide a play. */
typedef enum {
    PHASE_RACE,
    PHASE_ESCAPED,
    PHASE_OPPONENT_ESCAPED,
    PHASE_ATTACKING,
    PHASE_AHEAD,
    PHASE_BEHIND,
    PHASES
} Phase;

/* For a board just after a play, seen by the side that made it. */
void compute_features(const Board *board, Features *features);

/* The same, less the patterns. */
void compute_plain_features(const Board *board, Features *features);

/* The pips that the opponent's best hit would cost the board's own side, over all 36 throws. */
int pips_at_risk(const Board *board);
