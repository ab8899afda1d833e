#include "study/reasons/views.h"

#include "base/text.h"
#include "study/reasons/kinds.h"

#include <math.h>
#include <stdio.h>

enum { LARGEST_FIGURE = 1000 }; /* no pip count is so large */

/* "6-2, 6-1" */
static Words roll_names(RollSet rolls)
{
    Words names = {""};
    for (int roll = DISTINCT_ROLLS - 1; roll >= 0; roll--)
        if (contains(rolls, roll))
            text_append(names.text, sizeof names.text, "%s%d-%d", *names.text ? ", " : "",
                        ROLLS[roll].high, ROLLS[roll].low);
    return names;
}

typedef struct {
    char text[16];
} BlankName;

/* `blank` points to a { in a sentence. */
static BlankName name_of_blank(const char *blank)
{
    BlankName name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(blank + 1, "}"), blank + 1);
    return name;
}

/* Fills in the sentence's blanks. Each also becomes a member of `figures`, unless that is NULL. */
static Words put_in_words(const Reason *reason, json_t *figures)
{
    Words words = {""};
    const double *figure = reason->figures;
    const char *rest = KINDS_OF_REASON[reason->kind].sentence;
    for (const char *blank; (blank = strchr(rest, '{')); rest = strchr(blank, '}') + 1) {
        BlankName name = name_of_blank(blank);
        text_append(words.text, sizeof words.text, "%.*s", (int)(blank - rest), rest);
        if (strcmp(name.text, "rolls") == 0) {
            text_append(words.text, sizeof words.text, "%s", roll_names(reason->rolls).text);
            set_text(figures, name.text, roll_names(reason->rolls).text);
            continue;
        }
        double value = *figure++;
        text_append(words.text, sizeof words.text, "%g", value);
        json_object_set_new(figures, name.text,
                            value == floor(value) ? json_integer((int)value) : json_rounded(value));
    }
    text_append(words.text, sizeof words.text, "%s", rest);
    return words;
}

Words reason_text(const Reason *reason)
{
    return put_in_words(reason, NULL);
}

void write_reasons(Page *out, const Reasons *reasons, int indent)
{
    for (int i = 0; i < reasons->count; i++)
        say(out, "%*s- %s\n", indent, "", reason_text(&reasons->items[i]).text);
}

static json_t *reason_json(const Reason *reason)
{
    json_t *object = json_pack("{ss sn}", "kind", KINDS_OF_REASON[reason->kind].name, "text");
    set_text(object, "text", put_in_words(reason, object).text);
    return object;
}

json_t *reasons_json(const Reasons *reasons)
{
    return JSON_LIST(i, reasons->count, reason_json(&reasons->items[i]));
}

static RollSet rolls_named(const char *names)
{
    RollSet rolls = 0;
    FOR_EACH_ROLL (roll, ALL_ROLLS)
        rolls |= strstr(names, roll_names(only(roll)).text) ? only(roll) : 0;
    return rolls;
}

static bool read_figures(const json_t *json, Reason *reason)
{
    double *figure = reason->figures;
    for (const char *blank = KINDS_OF_REASON[reason->kind].sentence; (blank = strchr(blank, '{'));
         blank++) {
        BlankName name = name_of_blank(blank);
        const json_t *value = json_object_get(json, name.text);
        if (strcmp(name.text, "rolls") == 0) {
            if (!(reason->rolls = rolls_named(text_in(json, name.text))))
                return false;
        } else if (json_is_number(value) && fabs(json_number_value(value)) <= LARGEST_FIGURE) {
            *figure++ = json_number_value(value);
        } else {
            return false;
        }
    }
    return true;
}

Reasons reasons_from_json(const json_t *list)
{
    Reasons reasons = {0};
    FOR_EACH_ITEM (json, list) {
        Reason reason = {0};
        while (reason.kind < REASON_KINDS &&
               strcmp(text_in(json, "kind"), KINDS_OF_REASON[reason.kind].name) != 0)
            reason.kind++;
        if (reason.kind < REASON_KINDS && reasons.count < MOST_REASONS &&
            read_figures(json, &reason))
            reasons.items[reasons.count++] = reason;
    }
    return reasons;
}
