/* A new model's first weights. */
#pragma once

#include "eval/net/model.h"

/* Each net starts with the same answers as the parent's, if it can grow from that, and otherwise
 * at random. The parent may be NULL. */
void inherit_or_randomise(Model *model, const Model *parent, Random *random);
