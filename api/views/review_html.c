#include "api/views/review.h"

#include "base/common.h"
#include "study/views/html.h"

#include <stdio.h>

enum { MOST_DIAGRAMS = 200 };

static void write_players(const Review *review, Buffer *out)
{
    buffer_print(out,
                 "<table><tr><th>Player<th>PR<th>Checker<th>Cube<th>Errors<th>Blunders<th>Luck\n");
    for (int seat = 0; seat < 2; seat++) {
        const Performance *player = &review->analysis.players[seat];
        LossTally whole = whole_tally(player);
        buffer_print(out, "<tr><td>%s ", seat == 0 ? "&#9679;" : "&#9675;");
        html_name(out, review->match.names[seat]);
        buffer_print(out, "<td><b>%s</b><td>%s<td>%s<td>%d<td>%d<td>%+.2f\n",
                     rating_text(whole).text, rating_text(player->checker).text,
                     rating_text(player->cube).text, whole.errors, whole.blunders,
                     player->luck.equity);
    }
    buffer_print(out, "</table>\n");
}

static void write_chances(const Review *review, Buffer *out)
{
    Series chances = {0};
    for (int i = 0; i < grade_count(&review->analysis); i++)
        add_point(&chances, (PlotPoint){i + 1, 100 * grade_at(&review->analysis, i)->chance});
    char title[2 * MAX_NAME];
    snprintf(title, sizeof title, "Chance in %% of winning the %s, for %s",
             review->match.length == MONEY ? "game" : "match", review->match.names[0]);
    html_plot(out, &(Plot){title, "decision", 0, 100}, &chances, 1);
}

static void write_games(const Match *match, Buffer *out)
{
    buffer_print(out, "<table><tr><th>Game");
    for (int seat = 0; seat < 2; seat++) {
        buffer_print(out, "<th>");
        html_name(out, match->names[seat]);
    }
    buffer_print(out, "<th>Result\n");
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *game = match_game(match, number);
        buffer_print(out, "<tr><td>%d<td>%d<td>%d<td>", number + 1, game->score.own,
                     game->score.opp);
        html_name(out, game_is_over(game) ? match->names[game->winner] : "unfinished");
        if (game_is_over(game))
            buffer_print(out, " wins %d%s", game->points, game->resigned ? " by resignation" : "");
        for (int i = 0; i < game_length(game); i++)
            if (flaw_at(game, i).name)
                buffer_print(out, "; %s", flaw_at(game, i).name);
    }
    buffer_print(out, "</table>\n");
}

static void write_mistake(const Match *match, const Grade *grade, Searcher *searcher, Buffer *out)
{
    const char *names[] = {match->names[grade->seat], match->names[!grade->seat]};
    buffer_print(out, "<figure><figcaption>%s of %.3f by ",
                 grade->loss >= BLUNDER_LOSS ? "Blunder" : "Error", grade->loss);
    html_name(out, names[0]);
    buffer_print(out, ", game %d</figcaption>", grade->game + 1);
    write_grade_html(grade, names, searcher, out);
    buffer_print(out, "</figure>\n");
}

void write_review_html(const Review *review, Searcher *searcher, Buffer *out)
{
    const Match *match = &review->match;
    buffer_print(out, "<h2>");
    html_name(out, match->names[0]);
    buffer_print(out, " against ");
    html_name(out, match->names[1]);
    buffer_print(out, "</h2><p>");
    buffer_print(out, match->length == MONEY ? "Money play" : "Match to %d", match->length);
    buffer_print(out, ", analysed at %d plies.</p>\n", review->plies);
    write_players(review, out);
    buffer_print(out, "<h3>The games</h3><div class=\"grid\">");
    write_chances(review, out);
    write_games(match, out);

    const Grade **mistakes = list_mistakes(&review->analysis);
    buffer_print(out, "</div><h3>%s</h3><div class=\"grid\">\n",
                 mistakes && *mistakes ? "Mistakes, worst first" : "No mistakes");
    for (int i = 0; mistakes && mistakes[i] && i < MOST_DIAGRAMS; i++)
        write_mistake(match, mistakes[i], searcher, out);
    buffer_print(out, "</div>\n");
    free(mistakes);
}
