#include "eval/cube/met_xg.h"

#include "base/common.h"
#include "base/os/string_search.h"
#include "base/text.h"

#include <ctype.h>
#include <strings.h>

typedef enum { BEFORE_CRAWFORD, AFTER_CRAWFORD, OTHER_SECTION } Section;

typedef struct {
    Met *met;
    Section section;
    int sizes[2];              /* as each section states it, or 0 */
    int widths[LONGEST_MATCH]; /* the figures read in each row before the Crawford game */
    int after_width;
} XgMetReader;

/* Figures are parted by blanks, so a comma can only be a decimal one. */
static bool read_row(char *text, float *row, int *width, Error *error)
{
    for (char *comma; (comma = strchr(text, ','));)
        *comma = '.';
    for (*width = 0; text && *width < LONGEST_MATCH;) {
        const char *figure = text_cut(&text, " \t");
        double chance = 0;
        if (!*figure)
            continue;
        if (!parse_real(figure, 0, 1, &chance, error))
            return false;
        row[(*width)++] = (float)chance;
    }
    return true;
}

static bool read_line(XgMetReader *reader, char *line, Error *error)
{
    if (*line == '[')
        reader->section = text_starts_with(line, "[PreCrawford]")    ? BEFORE_CRAWFORD
                          : text_starts_with(line, "[PostCrawford]") ? AFTER_CRAWFORD
                                                                     : OTHER_SECTION;
    char *value = line;
    const char *name = text_trim(text_cut(&value, "="));
    if (!value || reader->section == OTHER_SECTION)
        return true;
    if (strcasecmp(name, "Size") == 0)
        return parse_int(text_trim(value), 1, LARGEST_SCORE, &reader->sizes[reader->section],
                         error);
    if (reader->section == AFTER_CRAWFORD)
        return strcasecmp(name, "Data") != 0 ||
               read_row(value, reader->met->after_crawford[0], &reader->after_width, error);

    /* A row is named by the points that its player needs. */
    int away = 0;
    return !isdigit((unsigned char)*name) ||
           (parse_int(name, 1, LARGEST_SCORE, &away, error) &&
            (away > LONGEST_MATCH || read_row(value, reader->met->before_crawford[away - 1],
                                              &reader->widths[away - 1], error)));
}

static bool settle_length(const XgMetReader *reader, Error *error)
{
    int stated = reader->sizes[BEFORE_CRAWFORD];
    int size = stated > 0 ? MIN(stated, LONGEST_MATCH) : reader->widths[0];
    if (size == 0 || reader->after_width == 0)
        return bad_input(error,
                         "it needs both rows under [PreCrawford] and Data under [PostCrawford]");
    if (reader->after_width < MIN(reader->sizes[AFTER_CRAWFORD], LONGEST_MATCH))
        return bad_input(error, "Data under [PostCrawford] has %d of its %d figures",
                         reader->after_width, reader->sizes[AFTER_CRAWFORD]);
    for (int row = 0; row < size; row++)
        if (reader->widths[row] < size)
            return bad_input(error, "row %d under [PreCrawford] has %d of its %d figures", row + 1,
                             reader->widths[row], size);
    /* After the Crawford game the trailer has scored, so that table may be one shorter. */
    reader->met->length = MIN(size, reader->after_width + 1);
    return true;
}

bool met_xg_parse(char *text, Met *met, Error *error)
{
    *met = (Met){0};
    XgMetReader reader = {met, OTHER_SECTION};
    for (int number = 1; text; number++)
        if (!read_line(&reader, text_trim(text_cut(&text, "\n")), error))
            return failed_in(error, "line %d", number);
    memcpy(met->after_crawford[1], met->after_crawford[0], sizeof met->after_crawford[0]);
    return settle_length(&reader, error);
}
