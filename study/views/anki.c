#include "study/views/anki.h"

#include "base/common.h"
#include "study/reasons/views.h"
#include "study/views/board_svg.h"
#include "study/views/html.h"

static void write_front(const PlayedMistake *card, const Position *position, const char *player,
                        Buffer *out)
{
    buffer_print(out, "<div style=\"max-width:36em;margin:auto\">");
    Position view = deciders_view(position);
    draw_board(out, &view, player, card->match->opp->name);
    if (is_rolled(position->dice))
        buffer_print(out, "</div>How do you play %d%d?", position->dice.high, position->dice.low);
    else
        buffer_print(out, "</div>%s", position->offer ? "Take or pass?" : "Double, or not?");
    buffer_print(out, "<br><small>%s</small>", xgid(position).text);
}

static void write_back(const PlayedMistake *card, Buffer *out)
{
    buffer_print(out, "<b>");
    html_text(out, card->mistake->best.text);
    buffer_print(out, "</b><br>You chose ");
    html_text(out, card->mistake->made.text);
    buffer_print(out, ", which loses %.3f, in game %d against <bdi>", card->mistake->loss,
                 card->mistake->game);
    html_text(out, card->match->opp->name);
    buffer_print(out, "</bdi>.");
    const Reasons *reasons = &card->mistake->reasons;
    if (reasons->count == 0)
        return;
    buffer_print(out, "<ul style=\"display:table;margin:1em auto;text-align:left\">");
    for (int i = 0; i < reasons->count; i++) {
        buffer_print(out, "<li>");
        html_text(out, reason_text(&reasons->items[i]).text);
        buffer_print(out, "</li>");
    }
    buffer_print(out, "</ul>");
}

/* Moves `field` to the output, in quotes. Anki acts on [sound:a.mp3], [latex], \(x\) and {{c1::x}},
 * some of them even if they are written as entities. An invisible word joiner keeps each as text.
 */
static void write_field(Buffer *field, Buffer *out)
{
    buffer_print(out, "\t\"");
    for (const char *at = buffer_text(field); *at; at++) {
        buffer_write(out, at, 1);
        if (*at == '"')
            buffer_print(out, "\"");
        else if (strchr("[\\{", *at))
            buffer_print(out, "&#8288;");
    }
    buffer_print(out, "\"");
    buffer_truncate(field, 0);
}

bool write_anki_deck(const Deck *deck, const char *player, Buffer *out, Error *error)
{
    FREED_BY(buffer_free) Buffer field = {0};
    /* Anki makes a deck that a column names, but not one that a #deck: line names. */
    buffer_print(out,
                 "#separator:tab\n#html:true\n#notetype:Basic\n#guid column:1\n#deck column:4\n");
    for (int i = 0; i < deck->count; i++) {
        const PlayedMistake *card = deck->cards[i].played;
        Position position;
        if (!mistake_position(card, &position, error))
            return false;
        buffer_print(out, "%s", xgid(&position).text);
        write_front(card, &position, player, &field);
        write_field(&field, out);
        write_back(card, &field);
        write_field(&field, out);
        buffer_print(out, "\tshesh\n");
    }
    return !out->exhausted || out_of_memory(error);
}
