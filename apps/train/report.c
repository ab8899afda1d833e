#include "apps/train/report.h"

#include "apps/support/console.h"
#include "apps/train/page.h"
#include "apps/train/score_gaps.h"
#include "base/common.h"
#include "engine/formats/notation.h"
#include "eval/search/search.h"

#include <inttypes.h>

/* Of a key in each line, or in each line's member `within`. */
static void add_points(Series *series, const json_t *metrics, const char *within, const char *key,
                       const char *spread_key)
{
    for (size_t i = 0; i < json_array_size(metrics); i++) {
        const json_t *line = json_array_get(metrics, i);
        const json_t *holder = within ? json_object_get(line, within) : line;
        if (json_is_number(json_object_get(holder, key)))
            add_point(series, (PlotPoint){number_in(line, "seconds") / 60, number_in(holder, key),
                                          number_in(holder, spread_key)});
    }
}

static void plot_metric(Buffer *out, const Curves *curves, const char *title, const char *key,
                        const char *spread_key)
{
    Series series[MAX_CURVES] = {0};
    for (int i = 0; i < curves->count; i++) {
        series[i].name = curves->names[i];
        add_points(&series[i], curves->metrics[i], NULL, key, spread_key);
    }
    html_plot(out, &(Plot){title, .x_label = "minutes"}, series, curves->count);
}

/* A curve for each of the `names` in each line's member `within`. */
static void plot_gaps(Buffer *out, const json_t *metrics, const char *title, const char *within,
                      const char *const *names, int count)
{
    Series series[MAX((int)POSITION_KINDS, (int)WATCHED_SCORES)] = {0};
    for (int i = 0; i < count; i++) {
        series[i].name = names[i];
        add_points(&series[i], metrics, within, names[i], "");
    }
    html_plot(out, &(Plot){title, .x_label = "minutes"}, series, count);
}

static void list_openings(Buffer *out, const Trainer *trainer)
{
    Error error;
    Searcher *searcher =
        searcher_create(&(Engine){trainer->model, &KAZAROSS_XG2, backend_fastest()}, 1, &error);
    Board board = starting_board(trainer->recipe.rules.variant);
    Position position = position_of(&board);
    position.rules = trainer->recipe.rules;
    buffer_print(
        out,
        "<h2>Openings, at 0 plies</h2><table><tr><th>Roll<th>Best<th>Equity<th>Next<th>Loss\n");
    for (int roll = 0; searcher && roll < DISTINCT_ROLLS; roll++) {
        position.dice = ROLLS[roll];
        if (is_double(position.dice) && position.rules.opening == OPENING_DICE)
            continue;
        const Ranking *ranking =
            rank_plays(searcher, &position, &(SearchLimits){.plies = 0}, NONE_NAMED);
        buffer_print(out, "<tr><td>%d%d<td>%s<td>%+.3f<td>%s<td>%.3f\n", position.dice.high,
                     position.dice.low, play_text(&ranking->plays[0].play).text,
                     ranking->plays[0].equity, play_text(&ranking->plays[1].play).text,
                     play_loss(ranking, 1));
    }
    buffer_print(out, "</table>\n");
    searcher_destroy(searcher);
}

void write_report(const Trainer *trainer, const Curves *curves, Buffer *out)
{
    const Schedule *schedule = &trainer->schedule;
    html_begin(out, "Training run");
    buffer_print(
        out,
        "<p>%" PRId64 " games and %" PRId64
        " steps in %s (%s of processor time); %.0f%% of the schedule.</p>\n<div class=\"grid\">",
        schedule->games, schedule->steps, duration_text(schedule->seconds).text,
        duration_text(schedule->cpu_seconds).text, 100 * schedule_share(schedule));
    plot_metric(out, curves, "Strength: cubeless points a game against the default net", "ppg",
                "ppg_ci95");
    plot_metric(out, curves, "Loss on the reference file, in millipoints", "score", "score_ci95");
    plot_metric(out, curves, "Error: root mean square TD error, in points", "td_error", "");
    plot_gaps(out, curves->metrics[0],
              "Blind spots: the gap to rollouts at the worst positions found", "gaps",
              POSITION_KIND_NAMES, POSITION_KINDS);
    plot_gaps(out, curves->metrics[0], "Scores: the gap to rollouts, by points needed",
              "score_gaps", WATCHED_SCORE_NAMES, WATCHED_SCORES);
    plot_metric(out, curves, "Speed: games a second", "games_per_second", "");
    plot_metric(out, curves, "Learning rate", "rate", "");
    buffer_print(out, "</div>\n");
    list_openings(out, trainer);

    buffer_print(out, "<h2>Recipe</h2><p><code>");
    html_text(out, trainer->model->notes.recipe);
    buffer_print(out, "</code></p><pre>");
    fields_write(RECIPE_FIELDS, &trainer->recipe, out);
    buffer_print(out, "</pre>\n");
    html_end(out);
}
