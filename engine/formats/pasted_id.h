/* Finding an ID in the words around it. */
#pragma once

#include "engine/formats/xgid.h"

typedef enum { ID_NONE, ID_XGID, ID_GNUBG, ID_OPENGAMMON } IdKind;

typedef struct {
    IdKind kind;
    Id id;            /* as its own reader takes it */
    const char *rest; /* what follows it */
} PastedId;

PastedId find_id(const char *text);
