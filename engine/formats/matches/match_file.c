#include "engine/formats/matches/match_file.h"

#include "base/common.h"
#include "base/gzip.h"
#include "base/os/string_search.h"
#include "base/text.h"
#include "base/unicode.h"
#include "engine/formats/jellyfish.h"
#include "engine/formats/matches/mat.h"
#include "engine/formats/matches/sgf.h"
#include "engine/formats/matches/sgf_syntax.h"
#include "engine/formats/matches/xg.h"
#include "engine/formats/snowie.h"

#include <string.h>

/* A title may come first, so look for a line that opens a tree. A player's name in a .mat may look
 * like one. */
static bool is_sgf(const char *text)
{
    const char *before = "";
    for (const char *line = text; line; before = line, line = strchr(line, '\n')) {
        line += strspn(line, " \t\n");
        if (sgf_begins_game(line) && !mat_begins_game(before))
            return true;
    }
    return false;
}

static bool has_mat_game(const char *text)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\n");
        if (mat_begins_game(line))
            return true;
    }
    return false;
}

bool looks_like_match(Reader bytes)
{
    FREED_BY(buffer_free) Buffer text = {0};
    return is_xg_file(bytes) || (text_decode(bytes, &text, &(Error){0}) &&
                                 (is_sgf(text.data) || has_mat_game(text.data)));
}

static int cube_limit_in(const Match *match, const char *tag)
{
    int limit = NO_CUBE_LIMIT;
    bool is_limit = parse_int(match_tag(match, tag), 1, LARGEST_CUBE, &limit, &(Error){0});
    return is_limit && is_cube_value(limit) ? limit : NO_CUBE_LIMIT;
}

/* `shesh play` saves even its default limit as MaxCube, and other programs write CubeLimit. */
static void read_cube_limit(const Match *match, Rules *rules)
{
    int ours = cube_limit_in(match, "MaxCube");
    int theirs = cube_limit_in(match, "CubeLimit");
    int limit = theirs == NO_CUBE_LIMIT || theirs == XG_NO_CUBE_LIMIT ? ours : theirs;
    if (limit < match_highest_cube(match))
        return;
    rules->max_cube = limit;
    rules->max_cube_stated = limit == theirs || limit != DEFAULT_MAX_CUBE;
}

bool needs_cube_limit_tag(const Match *match)
{
    return match->rules.max_cube_stated && match->rules.max_cube > 1 &&
           !*match_tag(match, "CubeLimit") && !*match_tag(match, "MaxCube");
}

/* What was played shows the rules better than a header does: files seldom say that beavers were
 * allowed, and a limit that the cube went past was none. */
static void infer_rules(Match *match)
{
    Rules rules = match->rules;
    for (int number = 0; number < match_game_count(match); number++)
        for (int i = 0; i < game_length(match_game(match, number)); i++)
            rules.beavers |= game_action(match_game(match, number), i)->kind == ACTION_BEAVER;
    rules.cubeless &= match_highest_cube(match) == 1;
    read_cube_limit(match, &rules);
    match_set_rules(match, rules);
}

bool check_format_is_read(Reader bytes, const char *name, Error *error)
{
    enum { FIRST_LINE = 128 };
    bool says_bgf = bytes.left > 0 && bytes.data[0] == '{' &&
                    bytes_find(bytes.data, MIN(bytes.left, FIRST_LINE), "\"BGF\"");
    if (says_bgf || text_ends_with(name, ".bgf"))
        return bad_input(error, "this is BGBlitz's .bgf format, which shesh does not read: export "
                                "the match as .mat or .sgf instead");
    return true;
}

static bool holds_position(Error *error)
{
    return bad_input(
        error, "it holds one position, not a match: ask 'shesh move' or 'shesh cube' about it");
}

static bool read_text(Reader bytes, Match *match, Error *error)
{
    FREED_BY(buffer_free) Buffer text = {0};
    return text_decode(bytes, &text, error) &&
           (!is_snowie_text(text.data) || holds_position(error)) &&
           (is_sgf(text.data) ? sgf_read(text.data, match, error)
                              : mat_read(text.data, match, error));
}

bool match_read(Reader bytes, const char *name, Match *match, Error *error)
{
    FREED_BY(buffer_free) Buffer unpacked = {0};
    *match = (Match){0};
    bool ok = gunzip(&bytes, LARGEST_MATCH_FILE, &unpacked, error) &&
              check_format_is_read(bytes, name, error) &&
              (!is_jellyfish_position(bytes) || holds_position(error)) &&
              (is_xg_file(bytes) ? xg_read(bytes, match, error) : read_text(bytes, match, error));
    infer_rules(match);
    return ok;
}
