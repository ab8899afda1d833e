#include "api/views/grade.h"

#include "base/common.h"
#include "engine/formats/xgid.h"
#include "study/rolls.h"
#include "study/views/board_svg.h"
#include "study/views/html.h"

#include <math.h>

static const char BOARD_ADDRESS[] = "http://127.0.0.1:8642/"; /* of `shesh serve` */
static const float SHADE = 0.08F;                             /* of equity */
enum { DARKEST_SHADE = 4 };

static void write_choice_table(const Grade *grade, Buffer *out)
{
    Choice choices[MAX_CHOICES];
    int count = list_choices(grade, choices);
    buffer_print(out, "<table><tr><th><th>Equity<th>Loss<th>Win %%<th>G %%<th>Lose G %%");
    for (const Choice *choice = choices; choice < choices + count; choice++)
        buffer_print(out, "<tr%s><td>%s<td>%+.3f<td>%s%.3f<td>%.1f<td>%.1f<td>%.1f",
                     choice == choices  ? " class=good"
                     : choice->was_made ? " class=bad"
                                        : "",
                     choice->name.text, choice->equity, choice->is_estimated ? "~" : "",
                     choice->loss, 100 * win_chance(choice->chances),
                     100 * chance_of(choice->chances, PROB_RESULTS[PROB_WIN_GAMMON]),
                     100 * chance_of(choice->chances, PROB_RESULTS[PROB_LOSE_GAMMON]));
    buffer_print(out, "</table>");
}

static void write_heat_map(const RollTable *table, float sign, float middle, Buffer *out)
{
    for (int high = 1; high <= DIE_FACES; high++) {
        buffer_print(out, "<tr><th>%d", high);
        for (int low = 1; low <= high; low++) {
            float equity = table->equities[roll_index((Dice){high, low})];
            long shade = lroundf(sign * (equity - middle) / SHADE);
            buffer_print(out, "<td class=h%ld>%+.2f", CLAMP(shade, -DARKEST_SHADE, DARKEST_SHADE),
                         sign * equity);
        }
    }
    buffer_print(out, "<tr><th><th>1<th>2<th>3<th>4<th>5<th>6</table>");
}

static void write_heat_maps(const Grade *grade, Searcher *searcher, Buffer *out)
{
    Rolls rolls = {grade->position, grade->kind == GRADE_PLAY ? 2 : 0, {grade->best, grade->made}};
    if (!judge_rolls(searcher, (SearchLimits){.plies = 1}, &rolls, &(Error){0}))
        return; /* a play that ends the game leaves no rolls */
    for (int i = 0; i < MAX(rolls.play_count, 1); i++) {
        buffer_print(out, "<table class=heat><caption>Equity after each %s%s</caption>",
                     grade->kind == GRADE_PLAY   ? "reply to "
                     : grade->kind == GRADE_TAKE ? "roll, on the doubled cube"
                                                 : "roll",
                     grade->kind == GRADE_PLAY ? play_text(&rolls.plays[i]).text : "");
        write_heat_map(&rolls.tables[i], grade->kind == GRADE_TAKE ? -1 : 1, rolls.tables[0].mean,
                       out);
    }
}

static void write_button(const Grade *grade, const char *task, const char *label, Buffer *out)
{
    PlayText made = made_text(grade);
    for (char *space; (space = strchr(made.text, ' '));)
        *space = '+';
    buffer_print(out,
                 "<a class=button "
                 "href=\"%s#position/%s?%striple=%s&amp;made=%s&amp;run=%s\">%s</a> ",
                 BOARD_ADDRESS, xgid(&grade->position).text,
                 grade->position.rules.cubeless ? "cubeless=yes&amp;" : "",
                 TRIPLE_NAMES[grade->position.rules.triple], made.text, task, label);
}

void write_grade_html(const Grade *grade, const char *const names[2], Searcher *searcher,
                      Buffer *out)
{
    draw_decision(out, &grade->position, names, &grade->made, &grade->best);
    buffer_print(out,
                 "<p><span class=\"bad\">Played %s</span>; <span class=\"good\">better is "
                 "%s</span>.<br><code>%s</code></p><details><summary>Why</summary>",
                 made_text(grade).text, best_text(grade).text, xgid(&grade->position).text);
    write_choice_table(grade, out);
    write_heat_maps(grade, searcher, out);
    buffer_print(out, "<p>");
    write_button(grade, "deep", "Look deeper", out);
    write_button(grade, "rollout", "Roll out", out);
    buffer_print(out, "while <code>shesh serve</code> runs</p></details>");
}
