#include "engine/formats/matches/mat.h"

#include "base/common.h"
#include "base/text.h"
#include "engine/formats/matches/mat_line.h"
#include "engine/formats/matches/transcript.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_LINE = 4096, RIGHT_COLUMN_INDENT = 14 };

typedef struct {
    Match *match;
    bool has_length, expects_names;
    int recorded;
    int entries_in_row; /* since the last move number */
} MatReader;

static bool read_tag(MatReader *reader, char *line, Error *error)
{
    char *parts[3];
    char *open = strchr(line, '[');
    if (!open || text_split(open + 1, '"', parts, 3) != 3 || match_game_count(reader->match) > 0)
        return true;
    const char *name = text_trim(parts[0]);
    const char *value = parts[1];
    Rules *rules = &reader->match->rules;
    bool is_on = strcasecmp(value, "on") == 0;

    if (strcasecmp(name, "Crawford") == 0)
        reader->match->no_crawford = strcasecmp(value, "off") == 0;
    else if (strcasecmp(name, "Jacoby") == 0)
        rules->jacoby = is_on;
    else if (strcasecmp(name, "Beaver") == 0)
        rules->beavers |= is_on;
    else if (strcasecmp(name, "CubeLimit") == 0 && strcmp(value, "1") == 0)
        rules->cubeless = true;
    else if (strcasecmp(name, "Triple") == 0)
        return parse_word(value, TRIPLE_NAMES, (int *)&rules->triple, error);
    else if (strcasecmp(name, "Opening") == 0)
        rules->opening =
            strcasecmp(value, OPENING_NAMES[OPENING_REROLL]) == 0 ? OPENING_REROLL : OPENING_DICE;
    else if (strcasecmp(name, "Variation") == 0 && strcasecmp(value, "Backgammon") != 0)
        return bad_input(error, "this is %.40s, and shesh plays only backgammon", value);
    else
        match_set_tag(reader->match, name, value);
    return true;
}

/* Reads the number at the start of `text`. Returns what follows it, or NULL. */
static char *read_count(const char *text, int *count)
{
    char *end = NULL;
    long value = strtol(text, &end, 10);
    *count = (int)CLAMP(value, 0, INT32_MAX / 4);
    return end == text || value < 0 ? NULL : end;
}

static bool is_length_line(const char *line, int *length)
{
    const char *rest = read_count(line, length);
    rest = rest ? rest + strspn(rest, " \t-") : "";
    return text_starts_with(rest, "point") && strcasestr(rest, "match");
}

static bool is_game_line(const char *line)
{
    int number = 0;
    const char *rest =
        text_starts_with(line, "game") ? read_count(line + strlen("game"), &number) : NULL;
    return rest && *rest == '\0';
}

/* "North : 0    South : 2" */
static bool split_names(char *line, char *names[2], int scores[2])
{
    char *last = strrchr(line, ':');
    for (char *colon = strchr(line, ':'); colon != last; colon = strchr(colon + 1, ':')) {
        char *second = read_count(colon + 1, &scores[0]);
        if (second && isblank((unsigned char)*second) && read_count(last + 1, &scores[1])) {
            *colon = *last = '\0';
            names[0] = text_trim(line);
            names[1] = text_trim(second);
            return true;
        }
    }
    return false;
}

/* The score above a game is the last word on who won the one before. */
static void settle_previous_game(Game *previous, const int scores[2])
{
    int gains[2] = {scores[0] - previous->score.own, scores[1] - previous->score.opp};
    int winner = gains[1] > 0;
    bool is_in_doubt =
        !game_is_over(previous) || (previous->resigned && previous->winner != winner);
    if (is_in_doubt && gains[winner] > 0 && gains[!winner] == 0)
        transcribe_result(previous, winner, gains[winner]);
}

static bool begin_game(MatReader *reader, char *line, Error *error)
{
    Match *match = reader->match;
    char *names[2];
    int scores[2];
    if (!split_names(line, names, scores))
        return bad_input(error,
                         "expected the players and their scores, such as 'North : 0  South : 0'");
    Game *previous = match_last_game(match);
    Score score = {match->length, scores[0], scores[1], false};
    if (is_match_over(score))
        return bad_input(error, "a game begins at %d-%d in a match to %d", scores[0], scores[1],
                         match->length);
    if (previous)
        settle_previous_game(previous, scores);
    for (int seat = 0; !previous && seat < 2; seat++)
        match_set_name(match, seat, names[seat]);
    score.crawford = !match->no_crawford && is_match_point(score) && score.own != score.opp &&
                     !(previous && is_match_point(previous->score));
    reader->expects_names = false;
    return count_recorded(&reader->recorded, error) && match_add_game(match, score, error);
}

static int seat_of(const MatReader *reader, const Entry *entry, const char *rest)
{
    Entry next;
    bool has_partner = next_entry(&rest, &next) && next.kind != ENTRY_NUMBER;
    return reader->entries_in_row > 0 || (!has_partner && entry->indent >= RIGHT_COLUMN_INDENT);
}

/* If blanks were squeezed, a lone first roll looks as if it were on the left. The next row shows
 * that it was not. */
static void reseat_opening(Game *game, int next_seat)
{
    if (game_length(game) != 1 || game_action(game, 0)->seat != next_seat ||
        game_action(game, 0)->kind != ACTION_PLAY)
        return;
    Action opening = *game_action(game, 0);
    game_rewind(game, 0);
    game_give_turn(game, !next_seat);
    game_play(game, &opening.play);
}

static bool apply_entry(Game *game, const Entry *entry, int seat, Error *error)
{
    int points = 0;
    bool has_points =
        read_count(entry->text + strcspn(entry->text, "0123456789"), &points) && points > 0;
    switch (entry->kind) {
    case ENTRY_ROLL:
        reseat_opening(game, seat);
        return transcribe_roll(game, seat, entry->dice, entry->text, error);
    case ENTRY_CUBE:
        return transcribe_cube(game, seat, entry->cube_action, error);
    case ENTRY_WINS:
        if (!has_points)
            return bad_input(error, "'Wins' needs a number of points");
        transcribe_result(game, game_is_over(game) && !game->resigned ? game->winner : seat,
                          points);
        return true;
    case ENTRY_LOSES: /* its column is unreliable, and a 'Wins' usually follows */
        if (!game_is_over(game))
            transcribe_result(game, !seat, has_points ? points : game->now.cube.value);
        return true;
    case ENTRY_NUMBER:
        break;
    }
    return true;
}

static bool read_entries(MatReader *reader, Game *game, const char *line, Error *error)
{
    Entry entry;
    reader->entries_in_row = 0;
    while (next_entry(&line, &entry)) {
        int seat = seat_of(reader, &entry, line);
        reader->entries_in_row = entry.kind == ENTRY_NUMBER ? 0 : reader->entries_in_row + 1;
        if (entry.kind != ENTRY_NUMBER &&
            (!count_recorded(&reader->recorded, error) || !apply_entry(game, &entry, seat, error)))
            return false;
    }
    return *line == '\0' || game_is_over(game) ||
           bad_input(error, "'%.40s' is not a roll, a cube action or a result", line);
}

static bool read_mat_line(MatReader *reader, char *line, Error *error)
{
    Match *match = reader->match;
    int length = 0;
    if (strlen(line) > LONGEST_LINE)
        return bad_input(error, "the line is longer than %d bytes", LONGEST_LINE);
    char *text = text_trim(line);
    if (*text == '\0')
        return true;
    if (reader->expects_names && (!strchr(";#", *text) || strchr(text, ':') != strrchr(text, ':')))
        return begin_game(reader, text, error);
    if (strchr(";#[", *text))
        return read_tag(reader, text, error);

    if (is_length_line(text, &length)) {
        if (match_game_count(match) > 0)
            return bad_input(error, "a second match begins here; give each match its own file");
        match->length = length;
        reader->has_length = true;
        return length <= LARGEST_SCORE ||
               bad_input(error, "a match cannot be longer than %d points", LARGEST_SCORE);
    }
    if (is_game_line(text)) {
        reader->expects_names = true;
        return reader->has_length ||
               bad_input(error, "a game begins before any line such as '7 point match'");
    }
    Game *game = match_last_game(match);
    return !game || read_entries(reader, game, line, error); /* anything before a game is a title */
}

bool mat_read(char *text, Match *match, Error *error)
{
    *match = (Match){.rules = recorded_rules()};
    MatReader reader = {.match = match};
    for (int number = 1; text; number++)
        if (!read_mat_line(&reader, strsep(&text, "\n"), error))
            return failed_in(error, "line %d", number);
    if (!reader.has_length)
        return bad_input(error,
                         "not a match file: no line says 'N point match', and it is not SGF");
    return match_game_count(match) > 0 || bad_input(error, "the match has no games");
}
