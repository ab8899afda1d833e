#include "study/views/text.h"

#include "base/common.h"

/* How far an equity, or the gain of one play over another, must stand out to be coloured. */
static const float NOTABLE_EQUITY = 0.08F, NOTABLE_GAIN = 0.04F;

/* Green is above `middle`, and red below, by more than `notable`. */
static void write_grid(Page *out, const float *values, float middle, float notable)
{
    say(out, "%s  ", styled(out, STYLE_DIM));
    for (int low = 1; low <= DIE_FACES; low++)
        say(out, "%8d", low);
    for (int high = 1; high <= DIE_FACES; high++) {
        say(out, "\n%s%3d%s", styled(out, STYLE_DIM), high, styled(out, STYLE_PLAIN));
        for (int low = 1; low <= high; low++) {
            float value = values[roll_index((Dice){high, low})];
            Style style = value > middle + notable   ? STYLE_GREEN
                          : value < middle - notable ? STYLE_RED
                                                     : STYLE_PLAIN;
            say_in(out, style, "%+8.3f", value);
        }
    }
    say(out, "\n\n");
}

static void sort_rolls(const float *values, int order[DISTINCT_ROLLS])
{
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        int place = roll;
        for (; place > 0 && values[order[place - 1]] < values[roll]; place--)
            order[place] = order[place - 1];
        order[place] = roll;
    }
}

static void write_list(Page *out, const float *values, const RollTable *tables, int count)
{
    int order[DISTINCT_ROLLS];
    int width = 0;
    sort_rolls(values, order);
    for (int roll = 0; count > 1 && roll < DISTINCT_ROLLS; roll++)
        width = MAX(width, (int)strlen(play_text(&tables[0].plays[roll]).text) + 3);
    for (const int *roll = order; roll < order + DISTINCT_ROLLS; roll++) {
        say(out, "  %d%d  %+.3f  ", ROLLS[*roll].high, ROLLS[*roll].low, values[*roll]);
        for (int i = 0; i < count; i++) {
            const Play *play = &tables[i].plays[*roll];
            say(out, "%-*s", i + 1 < count ? width : 0, play->count ? play_text(play).text : "-");
        }
        say(out, "\n");
    }
}

void write_rolls(Page *out, const Rolls *rolls)
{
    const RollTable *tables = rolls->tables;
    for (int i = 0; i < table_count(rolls); i++) {
        if (rolls->play_count > 0)
            say(out, "Your equity after %s and each of the opponent's rolls",
                play_text(&rolls->plays[i]).text);
        else
            say(out, "Equity after each roll");
        say(out, " (mean %+.3f):\n", tables[i].mean);
        write_grid(out, tables[i].equities, tables[i].mean, NOTABLE_EQUITY);
    }
    if (rolls->play_count < 2) {
        write_list(out, tables[0].equities, tables, 1);
        return;
    }
    float gains[DISTINCT_ROLLS];
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++)
        gains[roll] = tables[0].equities[roll] - tables[1].equities[roll];
    say(out, "What %s gains over %s (mean %+.3f), and the replies to each:\n",
        play_text(&rolls->plays[0]).text, play_text(&rolls->plays[1]).text,
        tables[0].mean - tables[1].mean);
    write_grid(out, gains, 0, NOTABLE_GAIN);
    write_list(out, gains, tables, 2);
}
