/* From the TD errors of a game's turns to TD(λ) targets. */
#pragma once

#include "train/turn.h"

/* Adds the turns' examples to the episode, and says what the net misjudged most. */
void write_episode(Turn *turns, int count, const SelfPlayOptions *options, Episode *episode);
