#include "engine/formats/matches/sgf_syntax.h"

#include <ctype.h>
#include <string.h>

static char advance(SgfScanner *scanner)
{
    scanner->line += *scanner->at == '\n';
    return *scanner->at++;
}

static bool read_value(SgfScanner *scanner, Error *error)
{
    size_t length = 0;
    scanner->value_start = scanner->at + 1;
    for (advance(scanner); *scanner->at != ']';) {
        if (*scanner->at == '\\')
            advance(scanner);
        if (*scanner->at == '\0')
            return bad_input(error, "the file ends inside a [value]");
        char character = advance(scanner);
        if (length + 1 < sizeof scanner->value)
            scanner->value[length++] = character;
    }
    advance(scanner);
    scanner->value[length] = '\0';
    return true;
}

/* A backslash before a line break says that the line goes on. */
void sgf_whole_value(const SgfScanner *scanner, Buffer *text)
{
    for (const char *at = scanner->value_start; *at != ']'; at++) {
        bool is_escaped = *at == '\\';
        at += is_escaped;
        if (!is_escaped || *at != '\n')
            buffer_write(text, at, 1);
    }
}

static void read_property(SgfScanner *scanner)
{
    size_t length = 0;
    for (; isalpha((unsigned char)*scanner->at); scanner->at++)
        if (length + 1 < sizeof scanner->property)
            scanner->property[length++] = (char)toupper((unsigned char)*scanner->at);
    scanner->property[length] = '\0';
}

/* Handles ( ) and ;. Returns whether that makes an event. */
static bool punctuate(SgfScanner *scanner, SgfEvent *event)
{
    if (scanner->is_in_node) {
        scanner->is_in_node = false;
        *event = SGF_NODE_END;
        return true;
    }
    char mark = advance(scanner);
    scanner->property[0] = '\0';
    if (mark == ';') {
        scanner->is_in_node = !scanner->is_past_main_line;
        return false;
    }
    scanner->depth += mark == '(' ? 1 : -1;
    *event = mark == '(' ? SGF_GAME : SGF_GAME_END;
    bool is_outermost = scanner->depth == (mark == '(');
    scanner->is_past_main_line = !is_outermost && (scanner->is_past_main_line || mark == ')');
    return is_outermost;
}

bool sgf_begins_game(const char *text)
{
    return text[0] == '(' && text[1 + strspn(text + 1, " \t\n")] == ';';
}

bool sgf_next(SgfScanner *scanner, SgfEvent *event, Error *error)
{
    for (char next; (next = *scanner->at) != '\0';) {
        if (isspace((unsigned char)next) ||
            (scanner->depth == 0 && !sgf_begins_game(scanner->at))) {
            advance(scanner);
        } else if (scanner->depth > DEEPEST_SGF) {
            return bad_input(error, "variations are nested more than %d deep", DEEPEST_SGF);
        } else if (strchr("();", next)) {
            if (punctuate(scanner, event))
                return true;
        } else if (isalpha((unsigned char)next)) {
            read_property(scanner);
        } else if (next != '[') {
            return bad_input(error, "'%c' has no place in SGF", next);
        } else if (!read_value(scanner, error)) {
            return false;
        } else if (scanner->is_in_node) {
            *event = SGF_VALUE;
            return true;
        }
    }
    *event = SGF_END;
    return scanner->depth == 0 || bad_input(error, "the file ends inside a game");
}
