#include "engine/formats/matches/mat.h"

#include "base/common.h"
#include "base/os/string_search.h"
#include "base/text.h"
#include "engine/formats/matches/mat_line.h"
#include "engine/formats/matches/transcript.h"
#include "engine/formats/xgid.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

enum { LONGEST_LINE = 4096, RIGHT_COLUMN_INDENT = 14 };

typedef struct {
    Match *match;
    bool has_length, expects_names;
    int left_seat;    /* players may change columns between games */
    char *last_title; /* a single game has its players there */
    int recorded;
    int entries_in_row; /* since the last move number */
    char *names[2];     /* as written above the game */
    Entry last_roll;
    bool is_last_roll_repeated; /* it is word for word the one before it */
} MatReader;

/* "Set Pos=BOARD/CUBE". Capitals are the left player's. The cube is an exponent, which is negative
 * if the left player owns it. */
static bool read_set_up(const MatReader *reader, char *text, Error *error)
{
    Game *game = match_last_game(reader->match);
    char *parts[2] = {0};
    Board board;
    int cube = 0;
    text_split(text, '/', parts, 2);
    if (!game || game_is_over(game))
        return bad_input(error, "a board is set up outside any game");
    if (!xgid_board_parse(text_trim(parts[0]), &board, error) || !board_complete(&board, error) ||
        (parts[1] && !parse_int(text_trim(parts[1]), -15, 15, &cube, error)))
        return failed_in(error, "Set Pos");
    transcribe_board(game, reader->left_seat, &board);
    transcribe_cube_value(game, 1 << abs(cube),
                          cube == 0 ? NOBODY : reader->left_seat ^ (cube > 0));
    return true;
}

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

    reader->match->states_jacoby |= strcasecmp(name, "Jacoby") == 0;
    reader->match->states_beavers |= strcasecmp(name, "Beaver") == 0;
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
    else if (strcasecmp(name, "Variation") == 0 && strcasecmp(value, "Nackgammon") == 0)
        rules->variant = VARIANT_NACKGAMMON;
    else if (strcasecmp(name, "Variation") == 0 && strcasecmp(value, "Backgammon") != 0)
        return bad_input(error, "this is %.40s, and shesh plays only backgammon and nackgammon",
                         value);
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
    return text_starts_with(rest, "point") && text_find(rest, "match");
}

static bool is_game_line(const char *line)
{
    int number = 0;
    const char *rest =
        text_starts_with(line, "game") ? read_count(line + strlen("game"), &number) : NULL;
    return rest && *rest == '\0';
}

/* "North : 0    South : 2". A name may hold a colon, so one with a space before it is preferred. */
static bool split_names(char *line, char *names[2], int scores[2])
{
    char *last = strrchr(line, ':');
    for (int needs_space = 1; needs_space >= 0; needs_space--) {
        for (char *colon = strchr(line, ':'); colon != last; colon = strchr(colon + 1, ':')) {
            char *second = read_count(colon + 1, &scores[0]);
            if (second && isblank((unsigned char)*second) && read_count(last + 1, &scores[1]) &&
                (!needs_space || (colon > line && isblank((unsigned char)colon[-1])))) {
                *colon = *last = '\0';
                names[0] = text_trim(line);
                names[1] = text_trim(second);
                return true;
            }
        }
    }
    return false;
}

/* Returns what follows the line. */
static const char *copy_line(const char *text, char line[LONGEST_LINE + 1])
{
    text += strspn(text, " \t\n");
    size_t length = strcspn(text, "\n");
    snprintf(line, LONGEST_LINE + 1, "%.*s", (int)MIN(length, LONGEST_LINE), text);
    return text + length;
}

bool mat_begins_game(const char *text)
{
    char heading[LONGEST_LINE + 1];
    char names[LONGEST_LINE + 1];
    copy_line(copy_line(text, heading), names);
    return is_game_line(text_trim(heading)) && split_names(names, (char *[2]){0}, (int[2]){0});
}

/* Other programs cannot read a colon under "Game", so we write the true name in a tag. */
static void name_player(Match *match, int seat, const char *name)
{
    const char *tagged = match_tag(match, seat == 0 ? "Player 1" : "Player 2");
    match_set_name(match, seat, strcmp(name_for_mat(tagged).text, name) == 0 ? tagged : name);
}

static bool is_named(const Match *match, int seat, const char *name)
{
    return strcasecmp(name_for_mat(match->names[seat]).text, name_for_mat(name).text) == 0;
}

/* The score above a game is the last word on who won the one before. */
static void settle_previous_game(Game *previous, Score score)
{
    int gains[2] = {score.own - previous->score.own, score.opp - previous->score.opp};
    int winner = gains[1] > 0;
    bool is_in_doubt =
        !game_is_over(previous) || (previous->resigned && previous->winner != winner);
    if (is_in_doubt && gains[winner] > 0 && gains[!winner] == 0)
        transcribe_result(previous, winner, gains[winner]);
}

/* Some exports repeat the winner's last play in the cell of whoever resigns. Where that play is
 * legal for the loser too, it may be real, and stays. */
static void forget_echoed_play(const MatReader *reader, Game *game)
{
    if (!reader->is_last_roll_repeated || !game->resigned || game_length(game) < 2)
        return;
    const Action *last = game_action(game, game_length(game) - 1);
    const Action *before = last - 1;
    if (last->kind == ACTION_ILLEGAL && last->seat != game->winner && before->kind == ACTION_PLAY &&
        before->seat == game->winner)
        forget_last_roll(game);
}

static bool begin_game(MatReader *reader, char *line, Error *error)
{
    Match *match = reader->match;
    char **names = reader->names;
    int scores[2];
    if (!split_names(line, names, scores))
        return bad_input(error,
                         "expected the players and their scores, such as 'North : 0  South : 0'");
    Game *previous = match_last_game(match);
    reader->left_seat = previous && !is_named(match, 0, names[0]) &&
                        !is_named(match, 1, names[1]) &&
                        (is_named(match, 1, names[0]) || is_named(match, 0, names[1]));
    Score score = {match->length, scores[reader->left_seat], scores[!reader->left_seat], false};
    if (previous) {
        settle_previous_game(previous, score);
        forget_echoed_play(reader, previous);
    }
    reader->is_last_roll_repeated = false;
    if (transcribe_end_of_match(match, score))
        return true;
    for (int seat = 0; !previous && seat < 2; seat++)
        name_player(match, seat, names[seat]);
    score.crawford = !match->no_crawford && is_match_point(score) && score.own != score.opp &&
                     !(previous && is_match_point(previous->score));
    reader->expects_names = false;
    return count_recorded(&reader->recorded, error) && transcribe_game(match, score, error);
}

/* A .gam file has only the players' names above its moves, and is for money. */
static bool begin_single_game(MatReader *reader, Error *error)
{
    char *left = reader->last_title;
    char *right = left ? strstr(left, "  ") : NULL;
    char *names[2] = {"Left", "Right"};
    right = right || !left ? right : strpbrk(left, " \t");
    if (!(left && split_names(left, names, (int[2]){0})) && right) {
        *right++ = '\0';
        names[0] = left;
        names[1] = text_trim(right);
    }
    for (int seat = 0; seat < 2; seat++)
        name_player(reader->match, seat, names[seat]);
    reader->has_length = true;
    return transcribe_game(reader->match, (Score){0}, error);
}

static bool is_first_turn(const char *line)
{
    Entry number;
    Entry roll;
    return text_starts_with(line, "1)") && next_entry(&line, &number) && next_entry(&line, &roll) &&
           roll.kind == ENTRY_ROLL;
}

static int seat_of(const MatReader *reader, const Entry *entry, const char *rest)
{
    Entry next;
    bool has_partner = next_entry(&rest, &next) && next.kind != ENTRY_NUMBER;
    return reader->left_seat ^
           (reader->entries_in_row > 0 || (!has_partner && entry->indent >= RIGHT_COLUMN_INDENT));
}

/* If blanks were squeezed, a lone first roll looks as if it were on the left. The next row shows
 * that it was not. */
static void reseat_opening(Game *game, int next_seat)
{
    if (game_length(game) != 1 || game->is_set_up || game_action(game, 0)->seat != next_seat ||
        game_action(game, 0)->kind != ACTION_PLAY)
        return;
    Action opening = *game_action(game, 0);
    game_rewind(game, 0);
    game_give_turn(game, !next_seat);
    game_play(game, &opening.play);
}

/* Automatic doubles show only in what the first double is to. */
static void infer_automatic_doubles(Game *game, int doubled_to)
{
    if (game->score.length != MONEY || game->now.cube.owner != OWNER_CENTRE ||
        game->now.offer != OFFER_NONE || doubled_to <= 2 * game->now.cube.value ||
        !is_cube_value(doubled_to))
        return;
    for (int i = 0; i < game_length(game); i++)
        ((Action *)game->actions.data)[i].position.cube.value = doubled_to / 2;
    game->now.cube.value = doubled_to / 2;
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
        if (has_points && entry->cube_action == ACTION_DOUBLE)
            infer_automatic_doubles(game, points);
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
    case ENTRY_EMPTY:
        break;
    }
    return true;
}

static void note_roll(MatReader *reader, const Entry *roll)
{
    const Entry *before = &reader->last_roll;
    reader->is_last_roll_repeated = roll->dice.high == before->dice.high &&
                                    roll->dice.low == before->dice.low &&
                                    strcmp(roll->text, before->text) == 0;
    reader->last_roll = *roll;
}

static bool read_entries(MatReader *reader, Game *game, const char *line, Error *error)
{
    Entry entry;
    reader->entries_in_row = 0;
    while (next_entry(&line, &entry)) {
        int seat = seat_of(reader, &entry, line);
        reader->entries_in_row = entry.kind == ENTRY_NUMBER ? 0 : reader->entries_in_row + 1;
        if (entry.kind == ENTRY_ROLL)
            note_roll(reader, &entry);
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
    if (*text == ';' && text_starts_with(text + strspn(text, "; \t"), "Set Pos="))
        return read_set_up(reader, strchr(text, '=') + 1, error);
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
    if (!reader->has_length && is_first_turn(text) && !begin_single_game(reader, error))
        return false;
    Game *game = match_last_game(match);
    if (!game)
        reader->last_title = text; /* anything before a game is a title */
    for (int column = 0; column < 2 && reader->names[column]; column++)
        empty_stale_cells(text, reader->names[column]);
    return !game || read_entries(reader, game, line, error);
}

bool mat_read(char *text, Match *match, Error *error)
{
    *match = (Match){.rules = recorded_rules()};
    MatReader reader = {.match = match};
    for (int number = 1; text && !match->has_games_past_end; number++)
        if (!read_mat_line(&reader, text_cut(&text, "\n"), error))
            return failed_in(error, "line %d", number);
    if (!reader.has_length)
        return bad_input(error,
                         "not a match file: no line says 'N point match', and it is not SGF");
    if (match_game_count(match) == 0)
        return bad_input(error, "the match has no games");
    forget_echoed_play(&reader, match_last_game(match));
    return true;
}
