/* Made-up positions of the kinds that self-play seldom reaches on its own. */
#pragma once

#include "base/random.h"
#include "engine/board.h"

Board varied_start(Random *random);
