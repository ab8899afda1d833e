#include "eval/views/text.h"

#include "base/common.h"

#include <math.h>
#include <stdio.h>

enum { NARROWEST_COLUMN = 15 };

typedef struct {
    char text[16];
} MarginText;

static MarginText margin_text(const ScoreCell *cell)
{
    MarginText out = {""};
    if (!isnan(cell->margin))
        snprintf(out.text, sizeof out.text, "%s%.3f", cell->is_estimated ? "~" : "", cell->margin);
    return out;
}

/* The last column is not padded. */
static void write_row(Page *out, const ScoreCell *cells, int length, int width)
{
    bool has_margins = false;
    for (int i = 0; i < length; i++) {
        say(out, " %-*s", i + 1 < length ? width : 0, *cells[i].best ? cells[i].best : "-");
        has_margins |= !isnan(cells[i].margin);
    }
    if (has_margins) {
        say(out, "\n   %s", styled(out, STYLE_DIM));
        for (int i = 0; i < length; i++)
            say(out, " %-*s", i + 1 < length ? width : 0, margin_text(&cells[i]).text);
        say(out, "%s", styled(out, STYLE_PLAIN));
    }
    say(out, "\n");
}

/* Nothing is written for the cube, which is not used in those games. */
static void write_crawford_games(Page *out, const ScoreCell *cells, int length, int width)
{
    const char *heading = "\nIn the Crawford game, with the side on roll first:\n";
    for (int i = length * length; i < score_count(length); i++) {
        Score score = score_in_table(length, i);
        if (!*cells[i].best)
            continue;
        say(out, "%s%3d-%-3d%-*s %s%s%s\n", heading, length - score.own, length - score.opp, width,
            cells[i].best, styled(out, STYLE_DIM), margin_text(&cells[i]).text,
            styled(out, STYLE_PLAIN));
        heading = "";
    }
}

void write_score_table(Page *out, const ScoreCell *cells, int length)
{
    int width = NARROWEST_COLUMN;
    bool has_estimate = false;
    for (int i = 0; i < score_count(length); i++) {
        width = MAX(width, (int)strlen(cells[i].best) + 1);
        has_estimate |= cells[i].is_estimated;
    }
    say(out, "Points needed: the side on roll down, the opponent across (1 is after Crawford).\n"
             "Each figure is the lead in equity over the next best choice.\n\n   ");
    for (int away = 1; away <= length; away++)
        say(out, " %-*d", away < length ? width : 0, away);
    say(out, "\n");
    for (int row = 0; row < length; row++) {
        say(out, "%3d", row + 1);
        write_row(out, cells + (ptrdiff_t)row * length, length, width);
    }
    write_crawford_games(out, cells, length, width);
    if (has_estimate)
        say_line_in(out, STYLE_DIM, "~ an estimate: the next best was judged less deeply");
}
