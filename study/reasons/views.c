#include "study/reasons/views.h"

#include "base/text.h"
#include "study/reasons/kinds.h"

#include <math.h>
#include <stdio.h>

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

/* Fills in the sentence's blanks. Each also becomes a member of `figures`, unless that is NULL. */
static Words put_in_words(const Reason *reason, json_t *figures)
{
    Words words = {""};
    const double *figure = reason->figures;
    const char *rest = KINDS_OF_REASON[reason->kind].sentence;
    for (const char *blank; (blank = strchr(rest, '{')); rest = strchr(blank, '}') + 1) {
        char name[16];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(blank + 1, "}"), blank + 1);
        text_append(words.text, sizeof words.text, "%.*s", (int)(blank - rest), rest);
        if (strcmp(name, "rolls") == 0) {
            text_append(words.text, sizeof words.text, "%s", roll_names(reason->rolls).text);
            set_text(figures, name, roll_names(reason->rolls).text);
            continue;
        }
        double value = *figure++;
        text_append(words.text, sizeof words.text, "%g", value);
        json_object_set_new(figures, name,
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

json_t *reason_set_json(ReasonSet set)
{
    json_t *names = json_array();
    for (int kind = 0; kind < REASON_KINDS; kind++)
        if (set.has[kind])
            json_array_append_new(names, json_string(KINDS_OF_REASON[kind].name));
    return names;
}

ReasonSet reason_set_from_json(const json_t *names)
{
    ReasonSet set = {0};
    FOR_EACH_ITEM (name, names)
        for (int kind = 0; json_is_string(name) && kind < REASON_KINDS; kind++)
            set.has[kind] |= strcmp(json_string_value(name), KINDS_OF_REASON[kind].name) == 0;
    return set;
}
