#include "api/study/profile.h"

#include "api/study/mistake.h"
#include "base/common.h"
#include "study/views/html.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static double day_of(const json_t *match)
{
    struct tm date = {0};
    return strptime(text_in(match, "date"), "%Y-%m-%d", &date) ? (double)timegm(&date) / 86400
                                                               : NAN;
}

/* By date, unless the dates tell nothing apart. */
static void plot_trend(const json_t *history, Buffer *out)
{
    const json_t *first = NULL;
    FOR_EACH_ITEM (match, history)
        first = first || isnan(day_of(match)) ? first : match;
    bool is_by_date = day_of(json_array_get(history, json_array_size(history) - 1)) > day_of(first);
    Series series[] = {{"over the latest matches"}, {"each match", .is_scatter = true}};
    FOR_EACH_ITEM (match, history) {
        double x = is_by_date ? day_of(match) - day_of(first) : (double)match_index + 1;
        if (isnan(x) || count_in(match, "decisions") == 0)
            continue;
        add_point(&series[0], (PlotPoint){x, number_in(match, "trend")});
        add_point(&series[1], (PlotPoint){x, number_in(match, "pr")});
    }
    char label[64];
    snprintf(label, sizeof label, "days since %.10s", text_in(first, "date"));
    html_plot(out, &(Plot){"PR; lower is better", is_by_date ? label : "match", 0, 1}, series, 2);
}

static void write_overview(const json_t *profile, Buffer *out)
{
    buffer_print(out, "<h2>");
    html_name(out, text_in(profile, "player"));
    buffer_print(out,
                 ": PR %s</h2><p>Checkers %s, cube %s. Matches: %d. Decisions: %d, with %d errors "
                 "and %d blunders.",
                 rating_with_interval(profile).text, rating_in(profile, "checker_pr").text,
                 rating_in(profile, "cube_pr").text, count_in(profile, "matches"),
                 count_in(profile, "decisions"), count_in(profile, "errors"),
                 count_in(profile, "blunders"));
    if (verdict_on_change(profile))
        buffer_print(out, "<br>The earlier half has %s, and the later %s. %s",
                     rating_with_interval(json_object_get(profile, "earlier")).text,
                     rating_with_interval(json_object_get(profile, "later")).text,
                     verdict_on_change(profile));
    buffer_print(out, "</p>\n");
}

static void write_losses(const json_t *kinds, const char *heading, Buffer *out)
{
    buffer_print(out, "<table><tr>%s<th>Loss<th>Share of PR\n", heading);
    FOR_EACH_ITEM (kind, kinds)
        buffer_print(out, "<tr><td>%s<td>%d<td>%.3f<td>%s\n", text_in(kind, "kind"),
                     count_in(kind, "decisions"), number_in(kind, "loss"),
                     rating_in(kind, "share_of_pr").text);
    buffer_print(out, "</table>\n");
}

static void write_opponents(const json_t *opponents, Buffer *out)
{
    enum { MOST_UNFOLDED = 12 };
    buffer_print(
        out,
        "<details%s><summary>Opponents</summary><table><tr><th><th>Matches<th>PR<th>Their PR\n",
        json_array_size(opponents) <= MOST_UNFOLDED ? " open" : "");
    FOR_EACH_ITEM (opponent, opponents) {
        buffer_print(out, "<tr><td>");
        html_name(out, text_in(opponent, "name"));
        buffer_print(out, "<td>%d<td>%s<td>%s\n", count_in(opponent, "matches"),
                     rating_in(opponent, "pr").text, rating_in(opponent, "opponent_pr").text);
    }
    buffer_print(out, "</table></details>\n");
}

static void write_anchor(const char *match, const json_t *mistake, Buffer *out)
{
    html_text(out, match);
    buffer_print(out, "-%d", count_in(mistake, "decision"));
}

static void write_diagram(const json_t *profile, const json_t *mistake, const Grade *grade,
                          Searcher *searcher, Buffer *out)
{
    const char *names[] = {text_in(profile, "player"), text_in(mistake, "opponent")};
    buffer_print(out, "<figure><figcaption>%.3f, in <a href=\"#", number_in(mistake, "loss"));
    write_anchor(text_in(mistake, "match"), mistake, out);
    buffer_print(out, "\">game %d against ", count_in(mistake, "game"));
    html_name(out, names[1]);
    buffer_print(out, "</a></figcaption>");
    write_grade_html(grade, names, searcher, out);
    buffer_print(out, "</figure>\n");
}

static bool holds_any(const PlayedMatch *match, const json_t *mistakes)
{
    FOR_EACH_ITEM (mistake, mistakes)
        if (strcmp(text_in(mistake, "match"), text_in(match->summary, "id")) == 0)
            return true;
    return false;
}

static void write_match(const PlayedMatch *match, Buffer *out)
{
    buffer_print(out, "<h4>Against ");
    html_name(out, text_in(match->opp, "name"));
    buffer_print(out, ", PR %s ", rating_text(side_tally(match->own)).text);
    html_name(out, text_in(match->summary, "date"));
    buffer_print(out, "</h4><p>The whole review: <code>shesh analyze</code> on <code>");
    html_name(out, text_in(match->summary, "file"));
    buffer_print(out, "</code></p><table><tr><th>Game<th>Loss<th>Played<th>Better<th>Position\n");
    FOR_EACH_ITEM (mistake, json_object_get(match->own, "mistakes")) {
        buffer_print(out, "<tr id=\"");
        write_anchor(text_in(match->summary, "id"), mistake, out);
        buffer_print(out, "\"><td>%d<td>%.3f<td>", count_in(mistake, "game"),
                     number_in(mistake, "loss"));
        html_text(out, text_in(mistake, "made"));
        buffer_print(out, "<td>");
        html_text(out, text_in(mistake, "best"));
        buffer_print(out, "<td><code>");
        html_text(out, text_in(mistake, "xgid"));
        buffer_print(out, "</code>\n");
    }
    buffer_print(out, "</table>\n");
}

static void write_history(const json_t *history, Buffer *out)
{
    buffer_print(out, "<h3>Every match</h3><table><tr><th>Date<th>Opponent<th>PR<th>File\n");
    FOR_EACH_ITEM (match, history) {
        buffer_print(out, "<tr><td>");
        html_text(out, text_in(match, "date"));
        buffer_print(out, "<td>");
        html_name(out, text_in(match, "opponent"));
        buffer_print(out, "<td>%s<td>", rating_in(match, "pr").text);
        html_name(out, text_in(match, "file"));
    }
    buffer_print(out, "</table>\n");
}

void write_profile_html(const json_t *profile, const Career *career, Searcher *searcher,
                        const SearchLimits *limits, Buffer *out)
{
    const json_t *mistakes = json_object_get(profile, "mistakes");
    write_overview(profile, out);
    buffer_print(out, "<div class=\"grid\">");
    plot_trend(json_object_get(profile, "history"), out);
    write_losses(json_object_get(profile, "kinds"), "<th>Position<th>Decisions", out);
    write_losses(json_object_get(profile, "cube_errors"), "<th>Cube error<th>Times", out);
    write_opponents(json_object_get(profile, "opponents"), out);

    buffer_print(out, "</div><h3>%s</h3><div class=\"grid\">\n",
                 json_array_size(mistakes) > 0 ? "Costliest mistakes" : "No mistakes");
    FOR_EACH_ITEM (mistake, mistakes) {
        Grade grade;
        if (grade_mistake(mistake, searcher, limits, &grade, &(Error){0}))
            write_diagram(profile, mistake, &grade, searcher, out);
    }
    buffer_print(out, "</div>%s\n", json_array_size(mistakes) > 0 ? "<h3>Their matches</h3>" : "");
    for (int i = 0; i < career->count; i++)
        if (holds_any(&career->matches[i], mistakes))
            write_match(&career->matches[i], out);
    write_history(json_object_get(profile, "history"), out);
}
