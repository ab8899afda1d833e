/* Jellyfish's binary .pos files. */
#pragma once

#include "base/buffer.h"
#include "engine/position.h"

bool is_jellyfish_position(Reader bytes);
bool jellyfish_read(Reader bytes, Position *position, Error *error);
