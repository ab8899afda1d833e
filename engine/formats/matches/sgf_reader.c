#include "engine/formats/matches/sgf.h"

#include "base/common.h"
#include "base/os/string_search.h"
#include "base/text.h"
#include "engine/comments.h"
#include "engine/formats/matches/sgf_syntax.h"
#include "engine/formats/matches/transcript.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

typedef struct {
    Match *match;
    int recorded;
    Buffer *comment; /* that waits for the end of its node, or for the play of loose dice */

    /* Of the game being read. It begins when its first node has given the score and the rules. */
    Game *game;
    SgfScanner root; /* at that node, which is then read again like any other */
    Score score;
    int winner, points; /* from RE; 0 points if it names none */
    int resigner;       /* if the last move was "resign" */
    bool was_cleared;   /* since the last move */

    /* Of the node being read. Sides are by seat. */
    Side kept[2], added[2];
    bool is_setting_up;
    int turn;
    Dice loose_dice;   /* rolled, with no play yet */
    bool has_new_dice; /* in this node */
} SgfReader;

static bool is(const char *text, const char *word)
{
    return strcasecmp(text, word) == 0;
}

static bool read_match_info(SgfReader *reader, const char *value, Error *error)
{
    const char *number = strchr(value, ':');
    int *field = text_starts_with(value, "length:") ? &reader->score.length
                 : text_starts_with(value, "ws:")   ? &reader->score.own
                 : text_starts_with(value, "bs:")   ? &reader->score.opp
                                                    : NULL;
    int most = field == &reader->score.length ? LARGEST_SCORE : INT32_MAX; /* money has no end */
    return !field || !number || parse_int(number + 1, 0, most, field, error);
}

static bool read_rules(SgfReader *reader, const char *value, Error *error)
{
    Match *match = reader->match;
    match->no_crawford &= !text_find(value, "Crawford");
    match->rules.jacoby = text_find(value, "Jacoby");
    match->rules.cubeless = text_find(value, "NoCube");
    reader->score.crawford = text_find(value, "CrawfordGame");
    match->states_jacoby = true;
    match->rules.variant = text_find(value, "Nackgammon") ? VARIANT_NACKGAMMON : VARIANT_STANDARD;
    return !text_find(value, "gammon") || match->rules.variant == VARIANT_NACKGAMMON ||
           bad_input(error, "this is %.40s, and shesh plays only backgammon and nackgammon", value);
}

/* SH[NAME:VALUE] is our own, for what a .mat file has in its tags. */
static void read_tag(Match *match, const char *value)
{
    char name[32];
    size_t length = strcspn(value, ":");
    const char *rest = value + length + (value[length] != '\0');
    snprintf(name, sizeof name, "%.*s", (int)length, value);
    if (match_game_count(match) > 0)
        return;
    if (is(name, "Beaver"))
        match->rules.beavers = true;
    else if (is(name, "Opening"))
        match->rules.opening = OPENING_REROLL;
    else if (is(name, "Triple"))
        parse_word(rest, TRIPLE_NAMES, (int *)&match->rules.triple, &(Error){0});
    else if (!strpbrk(value, "\"[]") && *name)
        match_set_tag(match, name, rest);
}

static bool read_root_value(SgfReader *reader, const char *property, const char *value,
                            Error *error)
{
    if (is(property, "GM") && !text_starts_with(value, "6"))
        return bad_input(error, "GM[%.10s] is not backgammon", value);
    if (is(property, "MI"))
        return read_match_info(reader, value, error);
    if (is(property, "SH"))
        read_tag(reader->match, value);
    if (is(property, "DT") && !strpbrk(value, "\"[]") && !*match_tag(reader->match, "EventDate"))
        match_set_tag(reader->match, "EventDate", value);
    if (is(property, "RU"))
        return read_rules(reader, value, error);
    if ((is(property, "PW") || is(property, "PB")) && match_game_count(reader->match) == 0)
        match_set_name(reader->match, is(property, "PB"), value);
    return true;
}

/* Without the lines that our own analysis added, as the next one makes them anew. */
static void read_comment(const SgfScanner *scanner, Buffer *comment)
{
    FREED_BY(buffer_free) Buffer text = {0};
    sgf_whole_value(scanner, &text);
    buffer_print(comment, "\n");
    for (const char *line = buffer_text(&text); *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (!text_starts_with(line, SGF_REMARK_MARK))
            buffer_write(comment, line, length);
        line += length;
    }
    comment->exhausted |= text.exhausted;
}

/* A node's comment is on the last action, or on the game if there has been none. */
static bool place_comment(SgfReader *reader, Error *error)
{
    Game *game = reader->game;
    Buffer *text = reader->comment;
    if (text->size == 0 || is_rolled(reader->loose_dice))
        return true;
    CommentId *comment = game_length(game) > 0 ? &last_action(game)->comment : &game->comment;
    bool ok = (!text->exhausted || out_of_memory(error)) &&
              match_add_comment(reader->match, comment, text->data, error);
    buffer_truncate(text, 0);
    return ok;
}

/* The first game's GC is on the match. GNU Backgammon repeats it in every game. */
static bool read_general_comment(SgfReader *reader, const SgfScanner *scanner, Error *error)
{
    Match *match = reader->match;
    FREED_BY(buffer_free) Buffer text = {0};
    read_comment(scanner, &text);
    if (text.exhausted)
        return out_of_memory(error);
    if (match_game_count(match) == 1)
        return match_add_comment(match, &match->comment, text.data, error);
    return strcmp(text_trim(text.data), comment_text(match, match->comment)) == 0 ||
           match_add_comment(match, &reader->game->comment, text.data, error);
}

static bool drop_loose_dice(SgfReader *reader, Error *error)
{
    Dice dice = reader->loose_dice;
    reader->loose_dice = (Dice){0};
    return !is_rolled(dice) ||
           (transcribe_roll(reader->game, reader->game->now.seat, dice, "", error) &&
            place_comment(reader, error));
}

static bool read_move(SgfReader *reader, int seat, const char *value, Error *error)
{
    Game *game = reader->game;
    if (game->now.seat == seat && isdigit((unsigned char)*value)) /* this is their play */
        reader->loose_dice = (Dice){0};
    if (!drop_loose_dice(reader, error) || !count_recorded(&reader->recorded, error))
        return false;
    reader->was_cleared = false;
    reader->resigner = text_starts_with(value, "resign") ? seat : NOBODY;
    if (reader->resigner != NOBODY)
        return true;
    if (is(value, "double") || is(value, "take") || is(value, "drop"))
        return transcribe_cube(game, seat,
                               is(value, "double") ? ACTION_DOUBLE
                               : is(value, "take") ? ACTION_TAKE
                                                   : ACTION_PASS,
                               error);

    Dice dice;
    char text[64];
    snprintf(text, sizeof text, "%.2s", value);
    if (!dice_parse(text, &dice, error))
        return false;
    text[0] = '\0';
    for (const char *pair = value + 2; *pair; pair += 2) {
        int from = sgf_place(seat, (char)tolower((unsigned char)pair[0]));
        int to = sgf_place(seat, (char)tolower((unsigned char)pair[1]));
        if (from < 0 || to < 0 || pair - value > 2L * MAX_STEPS)
            return bad_input(error, "'%.20s' is not a move", value);
        text_append(text, sizeof text, "%d/%d ", from, to);
    }
    return transcribe_roll(game, seat, dice, text, error);
}

/* A point such as "d", or a range such as "a:y". */
static bool set_up(SgfReader *reader, const char *property, const char *value, Error *error)
{
    size_t length = strlen(value);
    int first = tolower((unsigned char)value[0]);
    int last = length == 3 ? tolower((unsigned char)value[2]) : first;
    if ((length != 1 && length != 3) || first < 'a' || last > 'z')
        return bad_input(error, "'%.20s' is not a point", value);
    for (int seat = 0; !reader->is_setting_up && seat < 2; seat++) {
        const Position *now = &reader->game->now;
        reader->kept[seat] = seat == now->seat ? now->board.own : now->board.opp;
        reader->added[seat] = (Side){0};
    }
    reader->is_setting_up = true;
    reader->was_cleared |= is(property, "AE");
    for (int letter = first; letter <= last; letter++) {
        for (int seat = 0; seat < 2; seat++) {
            int place = sgf_place(seat, (char)letter);
            if (is(property, "AE"))
                reader->kept[seat].at[place] = 0;
            else if (is(property, seat == 0 ? "AW" : "AB") &&
                     reader->added[seat].at[place] <= CHECKERS)
                reader->added[seat].at[place]++;
        }
    }
    return true;
}

/* Checkers that are added with no AE are the whole board, which may take several nodes. */
static Side side_set_up(const SgfReader *reader, int seat)
{
    Side side = reader->added[seat];
    for (int place = 0; reader->was_cleared && place < PLACES; place++)
        side.at[place] += reader->kept[seat].at[place];
    return side;
}

/* A board set up after loose dice is how an illegal play is written. But a game that is edited
 * before it has begun already has its opening roll, which is then void, as are dice where no roll
 * may come. */
static bool end_node(SgfReader *reader, Error *error)
{
    Game *game = reader->game;
    int seat = game->now.seat;
    if (reader->is_setting_up) {
        Board board = {side_set_up(reader, seat), side_set_up(reader, !seat)};
        reader->was_cleared = true;
        if (!board_complete(&board, error))
            return false;
        bool is_void = (game_length(game) == 0 && reader->turn != !seat) ||
                       !check_roll_may_come(game, &(Error){0});
        if (is_rolled(reader->loose_dice) && !is_void && !reader->has_new_dice) {
            game->now.dice = reader->loose_dice;
            game_skip(game, ACTION_ILLEGAL, &board);
        } else {
            transcribe_board(game, seat, &board);
        }
        if (!reader->has_new_dice)
            reader->loose_dice = (Dice){0};
    }
    if (reader->turn != NOBODY && (!is_rolled(reader->loose_dice) || reader->has_new_dice))
        game_give_turn(game, reader->turn);
    reader->is_setting_up = reader->has_new_dice = false;
    reader->turn = NOBODY;
    return true;
}

static bool set_cube(Game *game, const char *property, const char *value, Error *error)
{
    Cube cube = game->now.cube;
    int owner = cube.owner == OWNER_CENTRE ? NOBODY : game->now.seat ^ (cube.owner == OWNER_OPP);
    if (is(property, "CP"))
        owner = is(value, "c") ? NOBODY : is(value, "b");
    else if (!parse_int(value, 1, LARGEST_CUBE, &cube.value, error))
        return false;
    if (!is_cube_value(cube.value))
        return bad_input(error, "the cube cannot be on %.10s", value);
    transcribe_cube_value(game, cube.value, owner);
    return true;
}

static bool read_loose_dice(SgfReader *reader, const char *value, Error *error)
{
    if (!drop_loose_dice(reader, error) || !count_recorded(&reader->recorded, error))
        return false;
    if (reader->turn != NOBODY)
        game_give_turn(reader->game, reader->turn);
    reader->has_new_dice = true;
    return dice_parse(value, &reader->loose_dice, error);
}

static bool read_value(SgfReader *reader, const char *property, const char *value, Error *error)
{
    if (is(property, "W") || is(property, "B"))
        return (!reader->is_setting_up || end_node(reader, error)) &&
               read_move(reader, is(property, "B"), value, error);
    if (is(property, "AE") || is(property, "AW") || is(property, "AB"))
        return set_up(reader, property, value, error);
    if (is(property, "CP") || is(property, "CV"))
        return set_cube(reader->game, property, value, error);
    if (is(property, "DI"))
        return read_loose_dice(reader, value, error);
    if (is(property, "PL"))
        reader->turn = is(value, "B");
    if (is(property, "RE") && (text_starts_with(value, "W+") || text_starts_with(value, "B+"))) {
        long points = strtol(value + 2, NULL, 10);
        reader->winner = text_starts_with(value, "B");
        reader->points = (int)CLAMP(points, 0, BACKGAMMON * (long)LARGEST_CUBE);
    }
    return true;
}

static bool begin_game(SgfReader *reader, SgfScanner *scanner, Error *error)
{
    Match *match = reader->match;
    Score *score = &reader->score;
    if (match_game_count(match) > 0 && score->length != match->length)
        return bad_input(error, "a second match begins here; give each match its own file");
    if (transcribe_end_of_match(match, *score))
        return true;
    match->length = score->length;
    score->crawford &= is_match_point(*score);
    *scanner = reader->root;
    return count_recorded(&reader->recorded, error) &&
           (reader->game = transcribe_game(match, *score, error));
}

static bool end_game(SgfReader *reader, Error *error)
{
    Game *game = reader->game;
    if (!game || !drop_loose_dice(reader, error))
        return !game;
    if (reader->resigner != NOBODY && !game_is_over(game) && reader->winner == NOBODY)
        reader->winner = !reader->resigner;
    int unstated = game->winner == reader->winner ? game->points : game->now.cube.value;
    if (reader->winner != NOBODY)
        transcribe_result(game, reader->winner, reader->points > 0 ? reader->points : unstated);
    return true;
}

static bool handle(SgfReader *reader, SgfScanner *scanner, SgfEvent event, Error *error)
{
    switch (event) {
    case SGF_GAME:
        *reader =
            (SgfReader){reader->match,    reader->recorded,   reader->comment, .root = *scanner,
                        .winner = NOBODY, .resigner = NOBODY, .turn = NOBODY};
        return true;
    case SGF_VALUE:
        if (reader->game && is(scanner->property, "GC"))
            return read_general_comment(reader, scanner, error);
        if (reader->game && is(scanner->property, "C"))
            read_comment(scanner, reader->comment);
        return (reader->game ? read_value : read_root_value)(reader, scanner->property,
                                                             scanner->value, error);
    case SGF_NODE_END:
        return reader->game ? end_node(reader, error) && place_comment(reader, error)
                            : begin_game(reader, scanner, error);
    case SGF_GAME_END:
        return end_game(reader, error);
    case SGF_END:
        break;
    }
    return true;
}

bool sgf_read(const char *text, Match *match, Error *error)
{
    *match = (Match){{"White", "Black"}, .rules = recorded_rules(), .no_crawford = true};
    SgfScanner scanner = {text, .line = 1};
    FREED_BY(buffer_free) Buffer comment = {0};
    SgfReader reader = {.match = match, .comment = &comment};
    for (SgfEvent event = SGF_GAME; event != SGF_END && !match->has_games_past_end;)
        if (!sgf_next(&scanner, &event, error) || !handle(&reader, &scanner, event, error))
            return failed_in(error, "line %d", scanner.line);
    return match_game_count(match) > 0 || bad_input(error, "the file has no games");
}
