#include "api/structs/convert.h"

#include "base/common.h"
#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"
#include "eval/listing.h"

static bool enter(shesh_engine *engine, const shesh_position *position, const void *result,
                  Error *cause)
{
    if (!engine_enter(engine, cause) || !is_given(position, cause) || !is_given(result, cause))
        return false;
    if (position->may_mean_no_cube)
        bad_input(&engine->warning, AMBIGUOUS_XGID_WARNING);
    engine_check_rules(engine, position->position.rules);
    return true;
}

static bool can_ask(shesh_engine *engine, Question question, const shesh_position *position,
                    const void *result, Error *cause)
{
    return enter(engine, position, result, cause) &&
           check_question(question, &position->position, cause) &&
           can_judge(searcher_engine(engine->searcher), &position->position, cause);
}

static bool ask(shesh_engine *engine, Question question, const shesh_position *position,
                const void *result, Answer *answer, Error *cause)
{
    if (!enter(engine, position, result, cause))
        return false;
    SearchLimits limits = search_limits(&engine->settings);
    return find_answer(question, &position->position, NONE_NAMED, engine->searcher, &limits, answer,
                       cause);
}

shesh_status shesh_rank_plays(shesh_engine *engine, const shesh_position *position,
                              shesh_play *plays, int capacity, int *count, shesh_error *error)
{
    Error cause;
    Answer answer;
    bool ok = ask(engine, ASK_MOVE, position, count, &answer, &cause) &&
              (capacity <= 0 || is_given(plays, &cause));
    if (ok) {
        *count = answer.ranking->plays[0].play.count > 0 ? answer.ranking->count : 0;
        for (int i = 0; i < MIN(*count, capacity); i++)
            plays[i] = public_play(&answer.ranking->plays[i]);
    }
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_evaluate(shesh_engine *engine, const shesh_position *position,
                            shesh_evaluation *evaluation, shesh_error *error)
{
    Error cause;
    Answer answer;
    bool ok = ask(engine, ASK_EVAL, position, evaluation, &answer, &cause);
    if (ok) {
        const Stakes *stakes = &answer.stakes;
        float equity = best_equity(&answer.cube);
        *evaluation = (shesh_evaluation){
            .probs = public_probs(answer.cube.chances),
            .cubeless = expected_payoff(answer.cube.chances, stakes->payoffs[OWNER_OWN][0]),
            .equity = equity,
            .mwc = stakes->is_money ? 0 : stakes_absolute(stakes, equity),
            .plies = answer.cube.plies};
    }
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_judge_cube(shesh_engine *engine, const shesh_position *position,
                              shesh_cube *cube, shesh_error *error)
{
    Error cause;
    Answer answer;
    bool ok = ask(engine, ASK_CUBE, position, cube, &answer, &cause);
    if (ok)
        *cube = public_cube(&answer.cube);
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_choose_play(shesh_engine *engine, const shesh_position *position,
                               shesh_play *play, shesh_error *error)
{
    Error cause;
    bool ok = can_ask(engine, ASK_MOVE, position, play, &cause);
    if (ok) {
        Strength strength = level_strength(&engine->settings);
        Play chosen = choose_noisy_play(engine->searcher, &position->position, &strength);
        *play = public_play(&(JudgedPlay){.play = chosen, .plies = strength.limits.plies});
    }
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_choose_cube(shesh_engine *engine, const shesh_position *position,
                               shesh_cube *cube, shesh_error *error)
{
    Error cause;
    bool ok = can_ask(engine, ASK_CUBE, position, cube, &cause);
    if (ok) {
        CubeDecision decision = choose_for_both_sides(engine->searcher, &position->position,
                                                      level_strength(&engine->settings));
        *cube = public_cube(&decision);
    }
    return engine_leave(engine, ok, &cause, error);
}

static bool read_plays(const shesh_play *plays, int count, Rollout *rollout, Error *cause)
{
    const Position *position = &rollout->position;
    if (count < 1 || count > MAX_CANDIDATES)
        return bad_input(cause, "from 1 to %d plays can be rolled out together", MAX_CANDIDATES);
    for (rollout->count = 0; rollout->count < count; rollout->count++)
        if (!play_parse(plays[rollout->count].text, &position->board, position->dice,
                        &rollout->candidates[rollout->count].play, cause))
            return failed_in(cause, "play %d", rollout->count + 1);
    return true;
}

shesh_status shesh_roll_out_plays(shesh_engine *engine, const shesh_position *position, int trials,
                                  shesh_play *plays, int count, shesh_error *error)
{
    Error cause;
    Rollout rollout = {0};
    bool ok = can_ask(engine, ASK_MOVE, position, plays, &cause);
    if (ok)
        rollout_begin(&rollout, &position->position, rollout_settings(&engine->settings));
    ok = ok && read_plays(plays, count, &rollout, &cause) &&
         engine_roll_out(engine, &rollout, trials, &cause);
    for (int i = 0; ok && i < count; i++) {
        RolledOutPlay result = rolled_out_play(&rollout, i, i);
        plays[i] = public_play(&result.judged);
    }
    rollout_free(&rollout);
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_roll_out_cube(shesh_engine *engine, const shesh_position *position, int trials,
                                 shesh_cube *cube, shesh_error *error)
{
    Error cause;
    Rollout rollout = {0};
    bool ok = can_ask(engine, ASK_CUBE, position, cube, &cause);
    if (ok) {
        Position before_roll = position->position;
        before_roll.dice = (Dice){0};
        rollout_begin(&rollout, &before_roll, rollout_settings(&engine->settings));
        ok = engine_roll_out(engine, &rollout, trials, &cause);
    }
    if (ok) {
        CubeDecision decision = rolled_out_cube(&rollout, searcher_engine(engine->searcher)->met);
        *cube = public_cube(&decision);
    }
    rollout_free(&rollout);
    return engine_leave(engine, ok, &cause, error);
}
