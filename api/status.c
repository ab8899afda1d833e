#include "api/engine.h"

#include <stdio.h>
#include <stdlib.h>

const char *shesh_version(void)
{
    return SHESH_VERSION;
}

const char *shesh_status_name(shesh_status status)
{
    static const char *const NAMES[] = {"ok", "failed", "bad input", "cancelled"};
    return (unsigned)status <= SHESH_CANCELLED ? NAMES[status] : "unknown status";
}

static shesh_status tell(shesh_status status, const char *message, shesh_error *error)
{
    if (error) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

shesh_status conclude(bool ok, const Error *cause, shesh_error *error)
{
    if (ok)
        return tell(SHESH_OK, "", error);
    return tell(cause->kind == ERROR_BAD_INPUT ? SHESH_BAD_INPUT : SHESH_FAILED, cause->message,
                error);
}

bool engine_enter(shesh_engine *engine, Error *cause)
{
    if (!is_given(engine, cause))
        return false;
    pthread_mutex_lock(&engine->lock);
    engine->warning = (Error){0};
    return true;
}

shesh_status engine_leave(shesh_engine *engine, bool ok, const Error *cause, shesh_error *error)
{
    bool was_cancelled = engine && atomic_exchange(&engine->cancelled, false);
    if (engine)
        pthread_mutex_unlock(&engine->lock);
    return was_cancelled ? tell(SHESH_CANCELLED, "the call was cancelled", error)
                         : conclude(ok, cause, error);
}

void shesh_free(void *memory)
{
    free(memory);
}
