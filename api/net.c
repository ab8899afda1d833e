#include "api/engine.h"

#include "eval/net/overflow.h"
#include "eval/net/shipped.h"

#include <stdio.h>
#include <stdlib.h>

/* It takes over the model, which may be NULL after a failure. */
static shesh_status wrap(Model *model, const char *name, shesh_net **net, Error *cause,
                         shesh_error *error)
{
    bool ok =
        model && is_given(net, cause) && ((*net = malloc(sizeof **net)) || out_of_memory(cause));
    if (ok) {
        (*net)->model = model;
        snprintf((*net)->name, sizeof(*net)->name, "%s", name);
    } else {
        model_destroy(model);
        if (net)
            *net = NULL;
    }
    return conclude(ok, cause, error);
}

shesh_status shesh_net_open(const char *path, shesh_net **net, shesh_error *error)
{
    Error cause;
    Model *model = path ? model_open(path, &cause) : default_model(&cause);
    return wrap(model, path ? path : "default", net, &cause, error);
}

shesh_status shesh_net_read(const void *bytes, size_t size, shesh_net **net, shesh_error *error)
{
    Error cause;
    Model *model =
        is_given(bytes, &cause) ? model_from_file_content((Reader){bytes, size}, &cause) : NULL;
    if (model && !check_for_overflow(model, &cause)) {
        model_destroy(model);
        model = NULL;
    }
    return wrap(model, "from memory", net, &cause, error);
}

void shesh_net_close(shesh_net *net)
{
    if (net)
        model_destroy(net->model);
    free(net);
}
