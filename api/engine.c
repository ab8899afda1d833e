#include "api/requests/request.h"

#include "base/common.h"
#include "base/os/system.h"
#include "eval/cube/met_file.h"
#include "eval/net/outside.h"
#include "study/cache.h"

#include <stdio.h>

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

static bool lock(shesh_engine *engine, Error *cause)
{
    if (!is_given(engine, cause))
        return false;
    pthread_mutex_lock(&engine->lock);
    engine->warning = (Error){0};
    return true;
}

bool engine_enter(shesh_engine *engine, Error *cause)
{
    if (!lock(engine, cause) || !engine->outside)
        return engine;
    const Settings *own = &engine->settings;
    outside_begin(engine->outside);
    if (!*own->engine.cache && !*own->engine.save && !*own->engine.resume)
        return true;
    bool ok = outside_identify(engine->outside, cause);
    engine->net_hash = hash_model(outside_model(engine->outside));
    return ok;
}

shesh_status engine_leave(shesh_engine *engine, bool ok, const Error *cause, shesh_error *error)
{
    bool was_cancelled = engine && atomic_exchange(&engine->cancelled, false);
    Error failure;
    bool has_failed = engine && engine->outside && !outside_check(engine->outside, &failure);
    if (engine)
        pthread_mutex_unlock(&engine->lock);
    if (has_failed)
        return conclude(false, &failure, error);
    return was_cancelled ? tell(SHESH_CANCELLED, "the call was cancelled", error)
                         : conclude(ok, cause, error);
}

void shesh_free(void *memory)
{
    free(memory);
}

static bool use_parts(shesh_engine *engine, Engine parts, Error *cause)
{
    Searcher *searcher = searcher_create(&parts, engine->threads, cause);
    if (searcher) {
        searcher_destroy(engine->searcher);
        engine->searcher = searcher;
    }
    return searcher;
}

static bool use_backend(shesh_engine *engine, const char *name, Error *cause)
{
    Engine parts = {engine->net->model, &engine->met};
    if (engine->outside)
        return bad_input(cause, "an engine with an evaluator has no back end");
    return backend_find(name, &parts.backend, cause) && use_parts(engine, parts, cause);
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

    **engine =
        (shesh_engine){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .net = net,
                       .met = KAZAROSS_XG2,
                       .threads = threads > 0 ? threads : MIN(available_cores(), MAX_THREADS),
                       .settings = settings_default()};
    (*engine)->settings.limits.cancelled = &(*engine)->cancelled;
    if (!(ok = use_backend(*engine, "auto", &cause))) {
        free(*engine);
        *engine = NULL;
    }
    return conclude(ok, &cause, error);
}

void shesh_engine_destroy(shesh_engine *engine)
{
    if (engine) {
        searcher_destroy(engine->searcher);
        free(engine->outside);
    }
    free(engine);
}

static bool use_met(shesh_engine *engine, const char *path, Error *cause)
{
    Met met = KAZAROSS_XG2;
    if (*path && !met_load(path, &met, cause))
        return false;
    engine->met = met;
    return true;
}

/* A failure leaves the engine as it was. */
static bool change_setting(shesh_engine *engine, const char *name, const char *value, Error *cause)
{
    Request change = {.settings = engine->settings};
    Option option = find_option(&ENGINE_SETTINGS, name);
    if (!option.field)
        return bad_input(cause, "an engine has no setting '%.40s'", name);
    if (!set_option(&change, option, value, cause) ||
        (strcmp(name, "backend") == 0 && !use_backend(engine, value, cause)) ||
        (strcmp(name, "met") == 0 && !use_met(engine, value, cause)))
        return false;
    if (strcmp(name, "cache") == 0)
        engine->net_hash = hash_model(engine->net->model);
    engine->settings = change.settings;
    return true;
}

bool engine_configure(shesh_engine *engine, const Request *prepared, Error *error)
{
    const Settings *settings = &prepared->settings;
    if (prepared->kind == &SERVER_DEFAULTS)
        engine->settings = *settings;
    engine->settings.engine = settings->engine;
    engine->settings.limits.cancelled = &engine->cancelled;
    return (!has_setting(settings, "backend") ||
            use_backend(engine, settings->engine.backend, error)) &&
           use_met(engine, settings->engine.met, error);
}

shesh_status shesh_engine_set(shesh_engine *engine, const char *name, const char *value,
                              shesh_error *error)
{
    Error cause;
    if (!is_given(name, &cause) || !is_given(value, &cause) || !lock(engine, &cause))
        return conclude(false, &cause, error);
    bool ok = change_setting(engine, name, value, &cause);
    pthread_mutex_unlock(&engine->lock);
    return conclude(ok, &cause, error);
}

shesh_status shesh_engine_read_met(shesh_engine *engine, const void *bytes, size_t size,
                                   shesh_error *error)
{
    Error cause;
    Met met;
    if (!is_given(bytes, &cause) || !met_read((Reader){bytes, size}, &met, &cause) ||
        !lock(engine, &cause))
        return conclude(false, &cause, error);
    engine->met = met;
    pthread_mutex_unlock(&engine->lock);
    return conclude(true, &cause, error);
}

static bool ask_evaluator(void *context, const BoardArray *boards, int count,
                          double (*probs)[PROBS])
{
    const shesh_engine *engine = context;
    return engine->evaluator(engine->evaluator_context, (const shesh_board *)boards, count,
                             (shesh_probs *)probs);
}

shesh_status shesh_engine_use_evaluator(shesh_engine *engine, shesh_evaluator *evaluator,
                                        void *context, shesh_error *error)
{
    Error cause;
    if (!is_given(evaluator ? engine : NULL, &cause) || !lock(engine, &cause))
        return conclude(false, &cause, error);
    OutsideNet *net = outside_create(ask_evaluator, engine, &engine->cancelled, &cause);
    bool ok =
        net &&
        use_parts(engine, (Engine){outside_model(net), &engine->met, outside_backend(net)}, &cause);
    free(ok ? engine->outside : net);
    if (ok) {
        engine->outside = net;
        engine->evaluator = evaluator;
        engine->evaluator_context = context;
        if (!has_setting(&engine->settings, "breadth"))
            engine->settings.limits.breadth = BREADTH_ALL;
    }
    pthread_mutex_unlock(&engine->lock);
    return conclude(ok, &cause, error);
}

void shesh_engine_cancel(shesh_engine *engine)
{
    if (engine)
        engine->cancelled = true;
}

void shesh_engine_watch(shesh_engine *engine, shesh_progress *progress, void *context)
{
    if (!lock(engine, &(Error){0}))
        return;
    engine->progress = progress;
    engine->progress_context = context;
    pthread_mutex_unlock(&engine->lock);
}

bool engine_goes_on(shesh_engine *engine, double share, long done)
{
    return !engine->cancelled &&
           (!engine->progress || engine->progress(engine->progress_context, share, done));
}

void engine_check_rules(shesh_engine *engine, Rules rules)
{
    const char *name = engine->outside ? "evaluator" : engine->net->name;
    check_triple_rule(searcher_engine(engine->searcher)->model, name, rules.triple,
                      &engine->warning);
}

const char *shesh_engine_warning(const shesh_engine *engine)
{
    return engine ? engine->warning.message : "";
}
