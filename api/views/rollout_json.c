#include "api/views/answer.h"

#include "eval/rollout/chance_best.h"

static void add_chance_errors(json_t *object, const Rollout *rollout, int candidate)
{
    json_t *errors = json_object();
    for (int i = 0; i < PROBS; i++)
        set_number(errors, PROB_NAMES[i],
                   estimate_chance(rollout, candidate, PROB_RESULTS[i]).standard_error);
    json_object_set_new(object, "probs_se", errors);
}

/* Where nothing can move, the list of plays is empty, and the answer itself has the figures. */
static void add_figures_of_no_play(json_t *object, const json_t *play)
{
    static const char *const KEYS[] = {"equity", "equity_se", "mwc", "probs", "probs_se"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        json_object_set(object, KEYS[i], json_object_get(play, KEYS[i]));
}

static void add_plays(json_t *object, const Rollout *rollout, const Stakes *stakes)
{
    int order[MAX_CANDIDATES] = {0};
    double chances[MAX_CANDIDATES];
    rank_candidates(rollout, order);
    chances_of_plays(rollout, chances);
    json_t *plays = json_array();
    for (int i = 0; i < rollout->count; i++) {
        RolledOutPlay row = rolled_out_play(rollout, order[i], order[0]);
        json_auto_t *play =
            judged_play_json(&rollout->position.board, stakes, &row.judged, row.loss.mean);
        set_number(play, "loss_se", row.loss.standard_error);
        set_number(play, "chance_best", chances[order[i]]);
        add_chance_errors(play, rollout, order[i]);
        set_integer(play, "trials", row.trials);
        if (row.judged.play.count > 0)
            json_array_append(plays, play);
        else
            add_figures_of_no_play(object, play);
    }
    json_object_set_new(object, "dice", json_dice(rollout->position.dice));
    json_object_set_new(object, "plays", plays);
}

static void add_cube(json_t *object, const Rollout *rollout, const Met *met, const Stakes *stakes)
{
    CubeDecision cube = rolled_out_cube(rollout, met);
    if (cube.can_double) {
        CubeChances chances = chances_of_cube_actions(rollout, cube);
        json_t *best = json_object();
        set_number(best, "no_double", 1 - chances.doubling);
        set_number(best, "double", chances.doubling);
        set_number(best, "take", chances.taking);
        set_number(best, "pass", 1 - chances.taking);
        add_cube_json(object, stakes, &cube);
        json_object_set_new(object, "chance_best", best);
    } else {
        add_eval_json(object, stakes, &cube);
        set_number(object, "no_double", cube.no_double);
        set_text(object, "no_cube_decision", why_no_double(&rollout->position));
    }
    add_chance_errors(object, rollout, CANDIDATE_NO_DOUBLE);
}

json_t *rollout_json(const Rollout *rollout, const Met *met)
{
    Stakes stakes;
    stakes_of(&rollout->position, met, &stakes);
    json_t *object = json_position(&rollout->position);
    if (is_rolled(rollout->position.dice))
        add_plays(object, rollout, &stakes);
    else
        add_cube(object, rollout, met, &stakes);
    json_object_set_new(object, "rules", json_rules(rollout->position.rules));
    set_integer(object, "trials", rollout_trials(rollout));
    set_integer(object, "seed", rollout->settings.seed);
    return object;
}
