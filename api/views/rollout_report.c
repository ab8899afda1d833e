#include "api/views/rollout_report.h"

#include "api/views/answer.h"
#include "base/common.h"
#include "base/number.h"
#include "engine/formats/notation.h"
#include "eval/rollout/rollout_result.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    JudgedPlay judged;
    Estimate equity, loss;
    int trials;
} Row;

static Row row_of(const Rollout *rollout, int candidate, int best)
{
    Row row = {.equity = estimate_equity(rollout, candidate),
               .loss = estimate_gap(rollout, best, candidate),
               .trials = trials_done(&rollout->candidates[candidate])};
    row.judged = (JudgedPlay){rollout->candidates[candidate].play,
                              estimate_chances(rollout, candidate),
                              (float)row.equity.mean,
                              rollout->settings.plies,
                              BY_ROLLOUT,
                              (float)row.equity.standard_error};
    row.loss.mean = MAX(estimate_equity(rollout, best).mean - row.equity.mean, 0);
    return row;
}

static void add_chance_errors(json_t *object, const Rollout *rollout, int candidate)
{
    json_t *errors = json_object();
    for (int i = 0; i < PROBS; i++)
        set_number(errors, PROB_NAMES[i],
                   estimate_chance(rollout, candidate, PROB_RESULTS[i]).standard_error);
    json_object_set_new(object, "probs_se", errors);
}

static void add_plays(json_t *object, const Rollout *rollout, const Stakes *stakes)
{
    int order[MAX_CANDIDATES] = {0};
    rank_candidates(rollout, order);
    json_t *plays = json_array();
    for (int i = 0; i < rollout->count && rollout->candidates[i].play.count > 0; i++) {
        Row row = row_of(rollout, order[i], order[0]);
        json_t *play =
            judged_play_json(&rollout->position.board, stakes, &row.judged, row.loss.mean);
        set_number(play, "loss_se", row.loss.standard_error);
        add_chance_errors(play, rollout, order[i]);
        set_integer(play, "trials", row.trials);
        json_array_append_new(plays, play);
    }
    json_object_set_new(object, "dice", json_dice(rollout->position.dice));
    json_object_set_new(object, "plays", plays);
}

static void add_cube(json_t *object, const Rollout *rollout, const Met *met, const Stakes *stakes)
{
    CubeDecision cube = rolled_out_cube(rollout, met);
    if (cube.can_double) {
        add_cube_json(object, stakes, &cube);
    } else {
        add_eval_json(object, stakes, &cube);
        set_number(object, "no_double", cube.no_double);
        set_text(object, "no_cube_decision", why_no_double(&rollout->position));
    }
    add_chance_errors(object, rollout, CANDIDATE_NO_DOUBLE);
}

/* A single trial has none. */
static RealText spread_text(Estimate estimate)
{
    RealText out = {"         "};
    if (isfinite(estimate.standard_error))
        snprintf(out.text, sizeof out.text, " ± %.4f", estimate.standard_error);
    return out;
}

static void write_rolled_plays(Page *out, const Rollout *rollout)
{
    int order[MAX_CANDIDATES] = {0};
    rank_candidates(rollout, order);
    say(out, "%s     %-24s Equity            Loss             Trials   Win%%    G%%  Lose G%%%s\n",
        styled(out, STYLE_DIM), "Play", styled(out, STYLE_PLAIN));
    for (int i = 0; i < rollout->count; i++) {
        Row row = row_of(rollout, order[i], order[0]);
        Chances chances = row.judged.chances;
        say(out, "%s%3d. %-24s %+.4f%s  ", styled(out, i == 0 ? STYLE_BOLD : STYLE_PLAIN), i + 1,
            row.judged.play.count ? play_text(&row.judged.play).text : "(nothing can move)",
            row.equity.mean, spread_text(row.equity).text);
        say(out, i == 0 ? "               " : "%.4f%s", row.loss.mean, spread_text(row.loss).text);
        say(out, " %7d  %5.1f %5.1f    %5.1f%s\n", row.trials,
            100 * chance_of(chances, PROB_RESULTS[PROB_WIN]),
            100 * chance_of(chances, PROB_RESULTS[PROB_WIN_GAMMON]),
            100 * chance_of(chances, PROB_RESULTS[PROB_LOSE_GAMMON]), styled(out, STYLE_PLAIN));
    }
}

static void write_rolled_cube(Page *out, const Rollout *rollout, const Met *met,
                              const Stakes *stakes)
{
    CubeDecision cube = rolled_out_cube(rollout, met);
    write_cube(out, &cube, stakes);
    if (!cube.can_double)
        say(out, "\nThere is no cube decision: %s.\n", why_no_double(&rollout->position));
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
    set_rules(object, &rollout->position);
    set_integer(object, "trials", rollout_trials(rollout));
    set_integer(object, "seed", rollout->settings.seed);
    return object;
}

void write_rollout(Page *out, const Rollout *rollout, const Met *met)
{
    Stakes stakes;
    stakes_of(&rollout->position, met, &stakes);
    write_heading(out, &rollout->position);
    if (is_rolled(rollout->position.dice))
        write_rolled_plays(out, rollout);
    else
        write_rolled_cube(out, rollout, met, &stakes);
    say(out, "\n%d trials at %d plies, seed %" PRId64 "; ± is one standard error.\n",
        rollout_trials(rollout), rollout->settings.plies, rollout->settings.seed);
}
