/* A net as bytes: its shape as text, and then its weights. */
#pragma once

#include "nn/net.h"

/* Rounding to 16 bits halves the size, and leaves the quantised net as it was. */
void net_pack(const Net *net, bool rounds, Buffer *out);
bool net_unpack(Net *net, Reader *reader, Error *error);
