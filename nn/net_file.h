/* A net as bytes: its shape as text, and then its weights. */
#pragma once

#include "nn/net.h"

/* Rounds the weights to 16 bits, which is as fine as play ever uses them. */
void net_pack(const Net *net, Buffer *out);
bool net_unpack(Net *net, Reader *reader, Error *error);
