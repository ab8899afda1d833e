/* Passing one net's weights on to another with wider layers. */
#pragma once

#include "nn/net.h"

/* The outputs may differ in number either way. */
bool can_grow_into(const Shape *parent, const Shape *child);

/* Makes `child` give the parent's outputs, and zeros for any more. Its new units keep the weights
 * that lead into them, and nothing old listens to them yet. */
void net_inherit(Net *child, const Net *parent);
