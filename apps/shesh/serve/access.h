/* Who may ask. Unless others are allowed, only this machine's own pages and programs. */
#pragma once

#include "apps/support/command.h"

typedef struct {
    const char *host;        /* that we listen on, and so may be called by */
    TextList hosts, origins; /* that are also let in */
} Access;

/* Of a request's Host and Origin headers. */
bool is_allowed_host(const Access *access, const char *host);
bool is_own_origin(const char *host, const char *origin);
bool is_allowed_origin(const Access *access, const char *origin);
