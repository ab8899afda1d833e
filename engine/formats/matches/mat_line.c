/* Columns move about, and long entries run into each other, so entries are found by how they
 * begin. */
#include "engine/formats/matches/mat_line.h"

#include "base/common.h"
#include "base/text.h"
#include "engine/formats/snowie.h"

#include <ctype.h>
#include <stdio.h>

enum { TAB_WIDTH = 8 };

static const struct {
    const char *word;
    EntryKind kind;
    ActionKind cube_action;
} WORDS[] = {
    {"double", ENTRY_CUBE, ACTION_DOUBLE},
    {"redouble", ENTRY_CUBE, ACTION_DOUBLE},
    {"take", ENTRY_CUBE, ACTION_TAKE},
    {"accept", ENTRY_CUBE, ACTION_TAKE},
    {"drop", ENTRY_CUBE, ACTION_PASS},
    {"pass", ENTRY_CUBE, ACTION_PASS},
    {"reject", ENTRY_CUBE, ACTION_PASS},
    {"beaver", ENTRY_CUBE, ACTION_BEAVER},
    {"raccoon", ENTRY_CUBE, ACTION_RACCOON},
    {"wins", ENTRY_WINS},
    {"losses", ENTRY_LOSES},
    {"loses", ENTRY_LOSES},
    {"resign", ENTRY_LOSES},
};

/* The length of the mark that begins an entry here, or 0. */
static size_t entry_mark(const char *at, bool starts_word, Entry *entry)
{
    if (is_face(at[0]) && is_face(at[1]) && at[2] == ':') {
        *entry = (Entry){ENTRY_ROLL, .dice = dice_of(at[0] - '0', at[1] - '0')};
        return 3;
    }
    if (starts_word && strncmp(at, "00:", 3) == 0) { /* resigned before the roll */
        *entry = (Entry){.kind = ENTRY_LOSES};
        return 3;
    }
    if (starts_word && strncmp(at, "???", 3) == 0) {
        *entry = (Entry){.kind = ENTRY_EMPTY};
        return strspn(at, "?");
    }
    size_t digits = starts_word ? strspn(at, "0123456789") : 0;
    if (digits > 0 && at[digits] == ')') {
        *entry = (Entry){.kind = ENTRY_NUMBER};
        return digits + 1;
    }
    for (int i = 0; isalpha((unsigned char)*at) && i < COUNT_OF(WORDS); i++) {
        if (text_starts_with(at, WORDS[i].word)) {
            *entry = (Entry){WORDS[i].kind, .cube_action = WORDS[i].cube_action};
            return strlen(WORDS[i].word);
        }
    }
    return 0;
}

static const char *end_of_entry(const char *at)
{
    Entry unused;
    const char *end = at;
    for (bool is_bracketed = false; *at; at++) {
        const char *snowie_end = *at == '(' && is_snowie_text(at + 1) ? strstr(at, ";)") : NULL;
        at = snowie_end ? snowie_end + 1 : at; /* its names may hold anything */
        is_bracketed = *at == '(' || (is_bracketed && *at != ')');
        if (!is_bracketed && entry_mark(at, isblank((unsigned char)at[-1]), &unused))
            break;
        end = isblank((unsigned char)*at) ? end : at + 1;
    }
    return end;
}

bool next_entry(const char **at, Entry *entry)
{
    int indent = 0;
    for (; isblank((unsigned char)**at); ++*at)
        indent += **at == '\t' ? TAB_WIDTH : 1;
    size_t mark = entry_mark(*at, true, entry);
    if (mark == 0)
        return false;
    entry->indent = indent;
    *at += mark;
    if (entry->kind == ENTRY_NUMBER || entry->kind == ENTRY_EMPTY)
        return true;

    /* Question marks straight after the dice stand for their play. */
    const char *end = end_of_entry(*at);
    const char *next = end + strspn(end, " \t");
    if (entry->kind == ENTRY_ROLL && end == *at && *next == '?')
        end = end_of_entry(next + strspn(next, "?"));
    const char *start = MIN(*at + strspn(*at, " \t"), end);
    snprintf(entry->text, sizeof entry->text, "%.*s",
             (int)MIN(end - start, (int)sizeof entry->text), start);
    *at = end;
    return true;
}

void empty_stale_cells(char *line, const char *name)
{
    size_t length = strlen(name);
    for (char *colon = strchr(line, ':'); colon && length > 0; colon = strchr(colon + 1, ':')) {
        const char *score = colon + 1 + strspn(colon + 1, " ");
        const char *end = score + strspn(score, "0123456789");
        char *name_end = colon;
        while (name_end > line && name_end[-1] == ' ')
            name_end--;
        if (end > score && (*end == '\0' || isblank((unsigned char)*end)) &&
            (size_t)(name_end - line) >= length && memcmp(name_end - length, name, length) == 0)
            memset(name_end - length, '?', (size_t)(end - name_end) + length);
    }
}
