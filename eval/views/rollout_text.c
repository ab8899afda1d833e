#include "eval/views/text.h"

#include "base/number.h"
#include "engine/formats/notation.h"
#include "eval/rollout/chance_best.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Blank after a single trial, which has no standard error. */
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
    double chances_best[MAX_CANDIDATES];
    rank_candidates(rollout, order);
    chances_of_plays(rollout, chances_best);
    say_line_in(
        out, STYLE_DIM,
        "     %-24s Equity            Loss             Trials   Win%%    G%%  Lose G%%  Best%%",
        "Play");
    for (int i = 0; i < rollout->count; i++) {
        RolledOutPlay row = rolled_out_play(rollout, order[i], order[0]);
        Chances chances = row.judged.chances;
        say(out, "%s%3d. %-24s %+.4f%s  ", styled(out, i == 0 ? STYLE_BOLD : STYLE_PLAIN), i + 1,
            row.judged.play.count ? play_text(&row.judged.play).text : "(nothing can move)",
            row.equity.mean, spread_text(row.equity).text);
        say(out, i == 0 ? "               " : "%.4f%s", row.loss.mean, spread_text(row.loss).text);
        say(out, " %7d  %5.1f %5.1f    %5.1f", row.trials, percent_of(chances, PROB_WIN),
            percent_of(chances, PROB_WIN_GAMMON), percent_of(chances, PROB_LOSE_GAMMON));
        if (isfinite(chances_best[order[i]]))
            say(out, "  %5.1f", 100 * chances_best[order[i]]);
        say(out, "%s\n", styled(out, STYLE_PLAIN));
    }
}

static void write_rolled_cube(Page *out, const Rollout *rollout, const Met *met)
{
    Stakes stakes;
    stakes_of(&rollout->position, met, &stakes);
    CubeDecision cube = rolled_out_cube(rollout, met);
    write_cube(out, &cube, &stakes);
    if (!cube.can_double) {
        say(out, "\nThere is no cube decision: %s.\n", why_no_double(&rollout->position));
        return;
    }
    CubeChances chances = chances_of_cube_actions(rollout, cube);
    if (isfinite(chances.doubling))
        say(out, "By these trials, doubling is best with a chance of %.1f%%, and taking %.1f%%.\n",
            100 * chances.doubling, 100 * chances.taking);
}

static void write_settings(Page *out, const Rollout *rollout)
{
    const RolloutSettings *settings = &rollout->settings;
    say(out, "\n%d trials at %d plies", rollout_trials(rollout), settings->plies);
    if (settings->cube_plies != settings->plies)
        say(out, ", the cube at %d", settings->cube_plies);
    if (settings->early_turns > 0)
        say(out, ", up to turn %d at %d", settings->early_turns, settings->early_plies);
    say(out, ", seed %" PRId64 "; ± is one standard error.\n", settings->seed);
    if (rollout->part.count > 0)
        say(out, "This is part %d/%d. Only with --json can it be merged.\n", rollout->part.number,
            rollout->part.count);
}

void write_rollout(Page *out, const Rollout *rollout, const Met *met)
{
    write_heading(out, &rollout->position);
    if (is_rolled(rollout->position.dice))
        write_rolled_plays(out, rollout);
    else
        write_rolled_cube(out, rollout, met);
    write_settings(out, rollout);
}
