/* The HTTP side of the server: who may ask, how much, and for how long. */
#pragma once

#include "apps/shesh/serve/access.h"
#include "apps/shesh/serve/engine_pool.h"
#include "apps/shesh/serve/waiting_room.h"

typedef struct {
    Access access;
    WaitingRoom room;
    EnginePool engines;
    struct MHD_Daemon *daemon;
} Server;

/* Takes over a listening socket. */
bool server_start(Server *server, int socket, Error *error);
void server_stop(Server *server);
