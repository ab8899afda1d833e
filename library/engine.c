#include "library/handles.h"

#include "base/common.h"
#include "eval/level.h"
#include "eval/shipped.h"

enum { USUAL_PLIES = 2, USUAL_LEVEL = LEVEL_COUNT - 2 };

#define AT(member) offsetof(Settings, member)

static const Field SETTINGS[] = {
    {"plies", FIELD_INT, AT(effort.plies), .high = MAX_PLIES},
    {"time", FIELD_DURATION, .offset = AT(effort.seconds)},
    {"breadth", FIELD_WORD, AT(effort.breadth), .words = BREADTH_NAMES},
    {"no-tables", FIELD_BOOL, .offset = AT(effort.no_tables)},
    {"level", FIELD_WORD, AT(level), .words = LEVEL_NAMES},
    {"rollout-plies", FIELD_INT, AT(rollout.plies), .high = MAX_PLIES},
    {"truncate", FIELD_INT, AT(rollout.truncate), .high = 1000},
    {"seed", FIELD_INT64, AT(rollout.seed), .high = (double)INT64_MAX},
    {0},
};

shesh_status shesh_net_open(const char *path, shesh_net **net, shesh_error *error)
{
    Error cause;
    bool ok = is_given(net, &cause) && ((*net = malloc(sizeof **net)) || out_of_memory(&cause));
    if (ok && !((*net)->model = path ? model_find(path, &cause) : model_open("default", &cause))) {
        free(*net);
        *net = NULL;
        ok = false;
    }
    return conclude(ok, &cause, error);
}

void shesh_net_close(shesh_net *net)
{
    if (net)
        model_destroy(net->model);
    free(net);
}

shesh_status shesh_engine_create(const shesh_net *net, int threads, shesh_engine **engine,
                                 shesh_error *error)
{
    Error cause;
    if (engine)
        *engine = NULL;
    bool ok = is_given(net, &cause) && is_given(engine, &cause) &&
              ((threads >= 0 && threads <= MAX_THREADS) ||
               bad_input(&cause, "threads must be from 0 to %d", MAX_THREADS)) &&
              ((*engine = malloc(sizeof **engine)) || out_of_memory(&cause));
    if (!ok)
        return conclude(false, &cause, error);

    threads = threads > 0 ? threads : MIN(available_cores(), MAX_THREADS);
    Searcher *searcher = searcher_create(&(Knowledge){net->model, &KAZAROSS_XG2, backend_fastest()},
                                         threads, &cause);
    **engine =
        (shesh_engine){PTHREAD_MUTEX_INITIALIZER,
                       searcher,
                       threads,
                       {{USUAL_PLIES, .cancelled = &(*engine)->cancelled}, .level = USUAL_LEVEL}};
    if (!searcher) {
        free(*engine);
        *engine = NULL;
    }
    return conclude(searcher, &cause, error);
}

void shesh_engine_destroy(shesh_engine *engine)
{
    if (engine)
        searcher_destroy(engine->searcher);
    free(engine);
}

shesh_status shesh_engine_set(shesh_engine *engine, const char *name, const char *value,
                              shesh_error *error)
{
    Error cause;
    if (!is_given(name, &cause) || !is_given(value, &cause) || !engine_enter(engine, &cause))
        return conclude(false, &cause, error);
    const Field *field = field_find(SETTINGS, name);
    bool ok = field ? field_parse(field, value, &engine->settings, &cause)
                    : bad_input(&cause, "an engine has no setting '%.40s'", name);
    pthread_mutex_unlock(&engine->lock);
    return conclude(ok, &cause, error);
}

void shesh_engine_cancel(shesh_engine *engine)
{
    if (engine)
        engine->cancelled = true;
}
