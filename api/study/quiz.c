#include "api/study/quiz.h"

#include "api/study/mistake.h"
#include "base/common.h"
#include "engine/formats/xgid.h"
#include "study/views/board_svg.h"
#include "study/views/html.h"

#include <limits.h>

/* Until a card comes back, by its streak. */
static const int DAYS_OF_REST[] = {0, 1, 3, 9, 27, 81, 243};
enum { STREAK_IF_KNOWN_AT_ONCE = 3 };

json_t *list_cards(const Career *career)
{
    json_t *mistakes = career_mistakes(career);
    json_t *cards = json_array();
    json_t *seen = json_object();
    FOR_EACH_ITEM (mistake, mistakes) {
        if (!json_object_get(seen, text_in(mistake, "xgid")))
            json_array_append(cards, (json_t *)mistake);
        set_bool(seen, text_in(mistake, "xgid"), true);
    }
    json_decref(seen);
    json_decref(mistakes);
    return cards;
}

json_t *due_cards(const json_t *cards, const json_t *memories, int today)
{
    json_t *due = json_array();
    for (int wants_new = 0; wants_new < 2; wants_new++)
        FOR_EACH_ITEM (card, cards) {
            const json_t *memory = json_object_get(memories, text_in(card, "xgid"));
            if (wants_new ? !memory : memory && count_in(memory, "due") <= today)
                json_array_append(due, (json_t *)card);
        }
    return due;
}

json_t *memory_after(const json_t *memory, bool is_right, int today)
{
    int before = CLAMP(count_in(memory, "streak"), 0, INT_MAX - 1);
    int streak = !is_right ? 0 : memory ? before + 1 : STREAK_IF_KNOWN_AT_ONCE;
    return json_pack("{si si}", "streak", streak, "due",
                     today + DAYS_OF_REST[MIN(streak, COUNT_OF(DAYS_OF_REST) - 1)]);
}

static void write_front(const json_t *card, const Position *position, const char *player,
                        Buffer *out)
{
    buffer_print(out, "<div style=\"max-width:36em;margin:auto\">");
    draw_decision(out, position, (const char *[]){player, text_in(card, "opponent")}, NULL, NULL);
    if (is_rolled(position->dice))
        buffer_print(out, "</div>How do you play %d%d?", position->dice.high, position->dice.low);
    else
        buffer_print(out, "</div>%s", position->offer ? "Take or pass?" : "Double, or not?");
    buffer_print(out, "<br><small>%s</small>", xgid(position).text);
}

static void write_back(const json_t *card, Buffer *out)
{
    buffer_print(out, "<b>");
    html_text(out, text_in(card, "best"));
    buffer_print(out, "</b><br>You chose ");
    html_text(out, text_in(card, "made"));
    buffer_print(out, ", which loses %.3f, in game %d against ", number_in(card, "loss"),
                 count_in(card, "game"));
    html_name(out, text_in(card, "opponent"));
    buffer_print(out, ".");
}

/* Quotes the field, and empties it. Anki acts on [sound:a.mp3], [latex], \(x\) and {{c1::x}}, some
 * of them even if they are written as entities. An invisible word joiner keeps each as text. */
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

bool write_anki_deck(const json_t *cards, const char *player, Buffer *out, Error *error)
{
    Buffer field = {0};
    bool ok = true;
    /* Anki makes a deck that a column names, but not one that a #deck: line names. */
    buffer_print(out,
                 "#separator:tab\n#html:true\n#notetype:Basic\n#guid column:1\n#deck column:4\n");
    FOR_EACH_ITEM (card, cards) {
        Position position;
        if (!(ok = mistake_position(card, &position, error)))
            break;
        buffer_print(out, "%s", xgid(&position).text);
        write_front(card, &position, player, &field);
        write_field(&field, out);
        write_back(card, &field);
        write_field(&field, out);
        buffer_print(out, "\tshesh\n");
    }
    buffer_free(&field);
    return ok && (!out->exhausted || out_of_memory(error));
}
