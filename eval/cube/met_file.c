#include "eval/cube/met_file.h"

#include "base/common.h"
#include "base/gzip.h"
#include "base/os/file.h"
#include "base/os/string_search.h"
#include "base/text.h"
#include "base/unicode.h"
#include "eval/cube/met_xg.h"

#include <expat.h>

enum { LARGEST_FILE = 1 << 20, BOTH_PLAYERS = 2 };
static const float ROUNDING = 0.01F;
enum { NO_TABLE, BEFORE_CRAWFORD, AFTER_CRAWFORD };

typedef struct {
    XML_Parser parser;
    Met *met;
    Error *error;
    bool has_failed;
    int table, player;
    int row, column;
    int rows, narrowest, after_crawford[2]; /* how much has been read */
    char text[64];
} MetReader;

static void stop(MetReader *reader)
{
    reader->has_failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return otherwise;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    MetReader *reader = context;
    bool is_before = strcmp(name, "pre-crawford-table") == 0;
    reader->text[0] = '\0';
    if (strcmp(name, "row") == 0)
        reader->column = 0;
    if (!is_before && strcmp(name, "post-crawford-table") != 0)
        return;
    const char *type = attribute(attributes, "type", "explicit");
    const char *player = attribute(attributes, "player", "both");
    reader->table = is_before ? BEFORE_CRAWFORD : AFTER_CRAWFORD;
    reader->player = strcmp(player, "both") == 0 ? BOTH_PLAYERS : strcmp(player, "1") == 0;
    reader->row = 0;
    if (strcmp(type, "explicit") != 0) {
        bad_input(reader->error,
                  "the table is a formula ('%.20s'); give one that lists its figures", type);
        stop(reader);
    }
}

static void on_text(void *context, const char *text, int length)
{
    MetReader *reader = context;
    for (int i = 0; i < length; i++)
        if (!strchr(" \t\r\n", text[i]))
            text_append(reader->text, sizeof reader->text, "%c", text[i]);
}

static void store_figure(MetReader *reader)
{
    double chance = 0;
    if (!parse_real(reader->text, 0, 1, &chance, reader->error)) {
        stop(reader);
        return;
    }
    int column = reader->column++;
    if (reader->row >= LONGEST_MATCH || column >= LONGEST_MATCH)
        return;
    if (reader->table == BEFORE_CRAWFORD)
        reader->met->before_crawford[reader->row][column] = (float)chance;
    for (int seat = 0; reader->table == AFTER_CRAWFORD && seat < 2; seat++) {
        if (reader->player != !seat) {
            reader->met->after_crawford[seat][column] = (float)chance;
            reader->after_crawford[seat] = column + 1;
        }
    }
}

static void on_end(void *context, const char *name)
{
    MetReader *reader = context;
    if (strcmp(name, "me") == 0 && reader->table != NO_TABLE && !reader->has_failed)
        store_figure(reader);
    if (strcmp(name, "row") == 0 && reader->table == BEFORE_CRAWFORD) {
        reader->narrowest = MIN(reader->narrowest, reader->column);
        reader->rows = ++reader->row;
    }
}

/* A table that is turned round would make nonsense of every equity. */
static bool check_order(const Met *met, Error *error)
{
    for (int own = 0; own < met->length; own++)
        for (int opp = 0; opp + 1 < met->length; opp++)
            if (met->before_crawford[own][opp] > met->before_crawford[own][opp + 1] + ROUNDING ||
                met->before_crawford[opp + 1][own] > met->before_crawford[opp][own] + ROUNDING)
                return bad_input(error,
                                 "being further ahead lowers the chances in it, near %d-away "
                                 "%d-away: each row must be for the points that its player needs",
                                 own + 1, opp + 1);
    return true;
}

/* The text is UTF-8 by now, whatever its declaration says. */
static bool parse_xml(const char *xml, Met *met, Error *error)
{
    *met = (Met){0};
    MetReader reader = {XML_ParserCreate("UTF-8"), met, error, .narrowest = LONGEST_MATCH};
    if (!reader.parser)
        return out_of_memory(error);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    bool ok = XML_Parse(reader.parser, xml, (int)strlen(xml), true) == XML_STATUS_OK;
    if (!ok && !reader.has_failed)
        bad_input(error, "%s", XML_ErrorString(XML_GetErrorCode(reader.parser)));
    if (!ok)
        error_prefix(error, "line %lu", XML_GetCurrentLineNumber(reader.parser));
    XML_ParserFree(reader.parser);

    /* After the Crawford game the trailer has scored, so that table may be one shorter. */
    int after_crawford = MIN(reader.after_crawford[0], reader.after_crawford[1]);
    met->length = MIN(MIN(reader.rows, reader.narrowest), after_crawford + 1);
    if (ok && (met->length < 1 || after_crawford < 1))
        return bad_input(error, "it needs both a pre-crawford-table and a post-crawford-table");
    return ok;
}

static bool parse_table(char *text, Met *met, Error *error)
{
    if (*text == '<')
        return parse_xml(text, met, error);
    if (text_find(text, "Crawford]"))
        return met_xg_parse(text, met, error);
    return bad_input(error, "it is not a match equity table in GNU Backgammon's XML or XG's .met");
}

bool met_read(Reader bytes, Met *met, Error *error)
{
    FREED_BY(buffer_free) Buffer unpacked = {0};
    FREED_BY(buffer_free) Buffer text = {0};
    return gunzip(&bytes, LARGEST_FILE, &unpacked, error) && text_decode(bytes, &text, error) &&
           parse_table(text.data + strspn(text.data, " \t\n"), met, error) &&
           check_order(met, error);
}

bool met_load(const char *path, Met *met, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    return file_read(path, LARGEST_FILE, &content, error) &&
           (met_read((Reader){content.data, content.size}, met, error) ||
            failed_in(error, "%s", path));
}
