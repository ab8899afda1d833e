/* XG's match equity tables: lines of NAME=VALUE under [PreCrawford] and [PostCrawford]. */
#pragma once

#include "eval/cube/met.h"

/* `text` is cut up. */
bool met_xg_parse(char *text, Met *met, Error *error);
