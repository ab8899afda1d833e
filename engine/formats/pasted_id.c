#include "engine/formats/pasted_id.h"

#include "base/common.h"
#include "base/os/string_search.h"
#include "base/text.h"

#include <stdio.h>

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const char BASE64[] = ALPHANUMERIC "+/", IN_XGID[] = ALPHANUMERIC "-:";

static PastedId word_at(const char *at, const char *letters, IdKind kind)
{
    size_t length = strspn(at, letters);
    while (length > 0 && at[length - 1] == ':')
        length--;
    PastedId found = {length > 0 ? kind : ID_NONE, .rest = at + length};
    snprintf(found.id.text, sizeof found.id.text, "%.*s", (int)MIN(length, sizeof found.id.text),
             at);
    return found;
}

/* What follows a label such as "Position ID", "Position-ID" or "PositionID", and its colon. */
static const char *after_label(const char *text, const char *name)
{
    for (const char *at = text; (at = text_find(at, name)); at++) {
        const char *rest = at + strlen(name);
        rest += strspn(rest, " -_");
        if (text_starts_with(rest, "ID") && rest[2] && strchr(" \t:=", rest[2]))
            return rest + 2 + strspn(rest + 2, " \t:=");
    }
    return NULL;
}

static PastedId joined(PastedId position, PastedId match)
{
    if (match.kind != ID_NONE) {
        text_append(position.id.text, sizeof position.id.text, ":%s", match.id.text);
        position.rest = MAX(position.rest, match.rest);
    }
    return position;
}

/* A Position ID and a Match ID, in either order, or the first alone. A word of 12 letters may be
 * just that, so after a space it counts only if it could be a Match ID. */
static PastedId pair_at(const char *at)
{
    PastedId first = word_at(at, BASE64, ID_GNUBG);
    const char *next = first.rest + strspn(first.rest, ": \t");
    PastedId second = word_at(next, BASE64, ID_GNUBG);
    bool has_colon = memchr(first.rest, ':', next - first.rest);
    if (strlen(first.id.text) == MATCH_ID_LENGTH && strlen(second.id.text) == POSITION_ID_LENGTH)
        return joined(second, first);
    return has_colon || (strlen(second.id.text) == MATCH_ID_LENGTH && strchr(second.id.text, 'A'))
               ? joined(first, second)
               : first;
}

static PastedId labelled_gnubg_id(const char *text)
{
    const char *position = after_label(text, "Position");
    const char *match = after_label(text, "Match");
    if (position && match)
        return joined(word_at(position, BASE64, ID_GNUBG), word_at(match, BASE64, ID_GNUBG));
    const char *at = position ? position : after_label(text, "GNUbg");
    at = at ? at : after_label(text, "GNU Backgammon");
    return at ? pair_at(at) : (PastedId){ID_NONE};
}

static int count_of(const char *text, char character)
{
    int count = 0;
    for (; *text; text++)
        count += *text == character;
    return count;
}

/* Known by its shape alone. Base64 can spell anything, even a label, so this is tried first. */
static PastedId bare_id_at(const char *at, bool is_first_word)
{
    PastedId word = word_at(at, IN_XGID, ID_XGID);
    size_t first_field = strcspn(word.id.text, ":");
    int colons = count_of(word.id.text, ':');
    if (first_field == PLACES && colons >= 8)
        return word;
    const char *third_field = colons >= 2 ? strchr(word.id.text + first_field + 1, ':') + 1 : "";
    if (first_field <= CHECKERS && strcspn(third_field, ":") == 3 && strchr("NWBD", third_field[0]))
        return (PastedId){ID_OPENGAMMON};

    PastedId pair = pair_at(at);
    size_t length = strlen(pair.id.text);
    bool is_whole = strcspn(pair.id.text, ":") == POSITION_ID_LENGTH && *pair.rest != '=';
    bool has_colon = at[strspn(at, BASE64)] == ':';
    return is_whole && ((length == POSITION_ID_LENGTH + 1 + MATCH_ID_LENGTH &&
                         (is_first_word || has_colon)) ||
                        (length == POSITION_ID_LENGTH && is_first_word))
               ? pair
               : (PastedId){ID_NONE};
}

PastedId find_id(const char *text)
{
    PastedId found = bare_id_at(text, true);
    const char *xgid = after_label(text, "XG");
    if (found.kind == ID_GNUBG && !strchr(found.id.text, ':') && *found.rest &&
        (xgid || labelled_gnubg_id(text).kind))
        found.kind = ID_NONE; /* only a long first word */
    if (found.kind == ID_NONE && xgid)
        found = word_at(xgid + (text_starts_with(xgid, "XGID=") ? strlen("XGID=") : 0), IN_XGID,
                        ID_XGID);
    if (found.kind == ID_NONE)
        found = labelled_gnubg_id(text);
    for (const char *at = text; found.kind == ID_NONE && *at; at++)
        if (strchr(" \t\n\"'(<[", *at))
            found = bare_id_at(at + 1, false);
    return found;
}
