/* The HTTP side of the server: who may ask, how much, and for how long. */
#pragma once

#include "cli/shesh/serve/desks.h"

typedef struct {
    const char *host; /* that it listens on, and so may be called by */
    Effort effort;
    int threads;
    Desks desks;
    struct MHD_Daemon *daemon;
} Server;

/* Takes over a listening socket. */
bool server_start(Server *server, int socket, Error *error);
void server_stop(Server *server);
