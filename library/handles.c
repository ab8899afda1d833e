#include "library/handles.h"

#include "engine/notation.h"

#include <stdio.h>

_Static_assert((int)SHESH_MAX_PLAYS == MAX_PLAYS && (int)SHESH_PLACES == PLACES,
               "the header agrees");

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

shesh_probs public_probs(Outcome outcome)
{
    double chances[PROBS];
    for (int i = 0; i < PROBS; i++)
        chances[i] = chance_of(outcome, PROB_RESULTS[i]);
    return (shesh_probs){chances[0], chances[1], chances[2], chances[3], chances[4]};
}

shesh_play public_play(const JudgedPlay *judged)
{
    Play ordered = play_in_order(&judged->play);
    shesh_play play = {.step_count = ordered.count,
                       .plies = judged->plies,
                       .equity = judged->equity,
                       .probs = public_probs(judged->outcome)};
    snprintf(play.text, sizeof play.text, "%s", play_text(&ordered).text);
    for (int i = 0; i < ordered.count; i++) {
        play.steps[i][0] = ordered.steps[i].from;
        play.steps[i][1] = ordered.steps[i].to;
    }
    return play;
}

shesh_cube public_cube(const CubeDecision *decision)
{
    shesh_cube cube = {public_probs(decision->outcome),
                       decision->no_double,
                       decision->double_take,
                       decision->double_pass,
                       .should_double = should_double(decision),
                       should_take(decision),
                       should_beaver(decision),
                       decision->plies};
    snprintf(cube.action, sizeof cube.action, "%s", cube_action_words(decision));
    return cube;
}
