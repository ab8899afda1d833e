/* The match itself: records of one size, with their fields at fixed places. Player 1 is seat 0. */
#include "engine/formats/matches/xg.h"

#include "base/common.h"
#include "base/os/calendar.h"
#include "base/text.h"
#include "base/unicode.h"
#include "engine/formats/matches/transcript.h"
#include "engine/formats/matches/xg_comments.h"

#include <stdio.h>

enum { RECORD_SIZE = 2560, KIND_AT = 8 };
enum { MATCH_RECORD, GAME_RECORD, CUBE_RECORD, PLAY_RECORD, END_RECORD };

enum {
    MATCH_LENGTH = 92,
    MATCH_VARIANT = 96,
    MATCH_CRAWFORD = 100,
    MATCH_JACOBY = 101,
    MATCH_BEAVERS = 102,
    MATCH_DATE = 128,
    MATCH_VERSION = 552,
    MATCH_COMMENTS = 576,   /* the numbers of two: for before it, and for after */
    MATCH_CUBE_LIMIT = 612, /* log2 */
    GAME_SCORES = 12,
    GAME_CRAWFORD = 20,
    GAME_BOARD = 21,
    GAME_COMMENTS = 56, /* likewise */
    GAME_AUTOMATIC_DOUBLES = 64,
    CUBE_PLAYER = 12,
    CUBE_DOUBLED = 16,
    CUBE_ANSWER = 20,
    CUBE_BEAVER_ANSWER = 24,
    CUBE_RACCOON_ANSWER = 28,
    CUBE_VALUE = 32, /* log2, and negative if player 2 owns it */
    CUBE_BOARD = 36,
    CUBE_COMMENT = 292,
    PLAY_BOARD = 9,
    PLAY_PLAYER = 64,
    PLAY_STEPS = 68,
    PLAY_DICE = 100,
    PLAY_CUBE = 108,
    PLAY_COMMENT = 2524,
    END_WINNER = 24,
    END_POINTS = 28,
};

enum { MONEY_LENGTH = 99999, NACKGAMMON = 1, FIRST_WITH_UNICODE = 24, LARGEST_EXPONENT = 15 };

typedef const char *Record;

static int32_t number_at(Record record, int offset)
{
    int32_t number = 0;
    memcpy(&number, record + offset, sizeof number);
    return number;
}

static int seat_at(Record record, int offset)
{
    return number_at(record, offset) < 0;
}

/* A board of all zeros is the one that the game has reached. */
static bool read_board(Record record, int offset, Game *game, Error *error)
{
    static const char UNCHANGED[PLACES] = {0};
    int counts[PLACES];
    Board board;
    if (memcmp(record + offset, UNCHANGED, PLACES) == 0)
        return true;
    for (int place = 0; place < PLACES; place++)
        counts[place] = (int8_t)record[offset + place]; // NOLINT(bugprone-signed-char-misuse)
    if (!board_from_counts(counts, &board, error))
        return false;
    transcribe_board(game, 0, &board);
    return true;
}

/* The record's word on an owned cube stands, as it may have been edited. It need not count the
 * automatic doubles, which are what the cube was on when the game began. */
static void read_owned_cube(Record record, int offset, Game *game)
{
    int exponent = number_at(record, offset);
    if (exponent == 0 || exponent < -LARGEST_EXPONENT || exponent > LARGEST_EXPONENT)
        return;
    Cube first = game_position_after(game, -1)->cube;
    int automatic = first.owner == OWNER_CENTRE ? first.value : 1;
    int value = 1 << abs(exponent);
    bool leaves_them_out = value * automatic == game->now.cube.value;
    transcribe_cube_value(game, leaves_them_out ? value * automatic : value, exponent < 0);
}

/* Each turn has its own board and cube. They follow any edit, and mend a board that was lost. */
static bool read_position(Record record, int board_offset, int cube_offset, Game *game,
                          Error *error)
{
    if (game_is_over(game) || game->now.offer != OFFER_NONE)
        return true;
    read_owned_cube(record, cube_offset, game);
    return read_board(record, board_offset, game, error);
}

static bool read_name(Record record, int seat, Match *match, Error *error)
{
    static const int SHORT_AT[] = {9, 50};
    static const int WIDE_AT[] = {880, 1138};
    enum { LONGEST_SHORT = 40, LONGEST_WIDE = 128 };
    FREED_BY(buffer_free) Buffer bytes = {0};
    FREED_BY(buffer_free) Buffer name = {0};
    const char *wide = record + WIDE_AT[seat];
    if (number_at(record, MATCH_VERSION) < FIRST_WITH_UNICODE || !(wide[0] || wide[1])) {
        const char *at = record + SHORT_AT[seat];
        buffer_write(&bytes, at + 1, strnlen(at + 1, MIN((uint8_t)*at, LONGEST_SHORT)));
    } else {
        buffer_write(&bytes, "\xff\xfe", 2);
        for (int i = 0; i < LONGEST_WIDE && (wide[0] || wide[1]); i++, wide += 2)
            buffer_write(&bytes, wide, 2);
    }
    bool ok = text_decode(buffer_reader(&bytes), &name, error);
    match_set_name(match, seat, ok ? text_trim(name.data) : "");
    return ok;
}

static void read_date(Record record, Match *match)
{
    enum { DAYS_BEFORE_1970 = 25569, LAST_DAY = 200000 };
    double days = 0;
    memcpy(&days, record + MATCH_DATE, sizeof days);
    if (!(days > DAYS_BEFORE_1970 && days < LAST_DAY))
        return;
    match_set_tag(match, "EventDate", day_text((int)days - DAYS_BEFORE_1970, '.').text);
}

static void read_cube_limit(Record record, Match *match)
{
    int exponent = number_at(record, MATCH_CUBE_LIMIT);
    if (exponent < 1 || exponent > LARGEST_EXPONENT || 1 << exponent == XG_NO_CUBE_LIMIT)
        return;
    char text[16];
    snprintf(text, sizeof text, "%d", 1 << exponent);
    match_set_tag(match, "CubeLimit", text);
}

static bool read_header(Record record, Match *match, Error *error)
{
    int length = number_at(record, MATCH_LENGTH);
    if (number_at(record, MATCH_VARIANT) != 0 && number_at(record, MATCH_VARIANT) != NACKGAMMON)
        return bad_input(error, "this is a variant that shesh does not play");
    if (length != MONEY_LENGTH && (length < 0 || length > LARGEST_SCORE))
        return bad_input(error, "a match cannot be %d points long", length);
    match->length = length == MONEY_LENGTH ? MONEY : length;
    match->no_crawford = !record[MATCH_CRAWFORD];
    match->rules = recorded_rules();
    match->rules.jacoby = match->length == MONEY && record[MATCH_JACOBY];
    match->rules.beavers = match->length == MONEY && record[MATCH_BEAVERS];
    match->states_jacoby = match->states_beavers = true;
    if (number_at(record, MATCH_VARIANT) == NACKGAMMON)
        match->rules.variant = VARIANT_NACKGAMMON;
    read_date(record, match);
    read_cube_limit(record, match);
    return read_name(record, 0, match, error) && read_name(record, 1, match, error);
}

static bool read_game(Record record, Match *match, Error *error)
{
    Score score = {match->length, number_at(record, GAME_SCORES),
                   number_at(record, GAME_SCORES + 4)};
    if (transcribe_end_of_match(match, score))
        return true;
    score.crawford =
        record[GAME_CRAWFORD] && score.own >= 0 && score.opp >= 0 && is_match_point(score);
    Game *game = transcribe_game(match, score, error);
    int doubles = number_at(record, GAME_AUTOMATIC_DOUBLES);
    if (game && !is_match(score) && doubles > 0 && doubles <= LARGEST_EXPONENT)
        transcribe_cube_value(game, 1 << doubles, NOBODY);
    return game && read_board(record, GAME_BOARD, game, error);
}

/* The sides answer in turn, for as long as each turns the cube again. */
static bool read_answers(Record record, Game *game, int doubler, Error *error)
{
    enum { PASSES, TAKES, TURNS_IT_AGAIN };
    static const int FIELDS[] = {CUBE_ANSWER, CUBE_BEAVER_ANSWER, CUBE_RACCOON_ANSWER};
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        int answer = number_at(record, FIELDS[i]);
        int seat = i % 2 == 0 ? !doubler : doubler;
        if (answer == PASSES || answer == TAKES)
            return transcribe_cube(game, seat, answer == TAKES ? ACTION_TAKE : ACTION_PASS, error);
        if (answer != TURNS_IT_AGAIN)
            break;
        if (!transcribe_cube(game, seat, i == 0 ? ACTION_BEAVER : ACTION_RACCOON, error))
            return false;
    }
    return true;
}

/* Most turns have one of these, with no double in it. */
static bool read_cube(Record record, Game *game, Error *error)
{
    int seat = seat_at(record, CUBE_PLAYER);
    if (!read_position(record, CUBE_BOARD, CUBE_VALUE, game, error))
        return false;
    if (game->now.offer == OFFER_NONE)
        game_give_turn(game, seat);
    return number_at(record, CUBE_DOUBLED) != 1 ||
           (transcribe_cube(game, seat, ACTION_DOUBLE, error) &&
            read_answers(record, game, seat, error));
}

static bool read_play(Record record, Game *game, Error *error)
{
    static const char UNPLAYED[MAX_STEPS * 2 * sizeof(int32_t)] = {0};
    int seat = seat_at(record, PLAY_PLAYER);
    Dice dice = dice_of(number_at(record, PLAY_DICE), number_at(record, PLAY_DICE + 4));
    if (dice.low < 1 || dice.high > DIE_FACES)
        return dice.high == 0 || bad_input(error, "%d and %d are not dice", dice.high, dice.low);
    if (!read_position(record, PLAY_BOARD, PLAY_CUBE, game, error))
        return false;
    if (memcmp(record + PLAY_STEPS, UNPLAYED, sizeof UNPLAYED) == 0)
        return transcribe_roll(game, seat, dice, "", error);

    char text[64] = "";
    for (int i = 0; i < MAX_STEPS && number_at(record, PLAY_STEPS + 8 * i) >= 0; i++) {
        int from = MIN(number_at(record, PLAY_STEPS + 8 * i), BAR);
        int to = CLAMP(number_at(record, PLAY_STEPS + 8 * i + 4), -1, BAR);
        text_append(text, sizeof text, "%d/%d ", from + 1, to + 1);
    }
    return transcribe_roll(game, seat, dice, text, error);
}

static bool read_record(Record record, Match *match, Error *error)
{
    Game *game = match_last_game(match);
    int kind = (uint8_t)record[KIND_AT];
    if (kind == GAME_RECORD)
        return read_game(record, match, error);
    if (kind == MATCH_RECORD)
        return bad_input(error, "a second match begins here");
    if (kind > END_RECORD)
        return true;
    if (!game)
        return bad_input(error, "a turn comes before any game");
    if (kind != END_RECORD)
        return (kind == CUBE_RECORD ? read_cube : read_play)(record, game, error);
    if (number_at(record, END_WINNER) != 0 && number_at(record, END_POINTS) > 0)
        transcribe_result(game, seat_at(record, END_WINNER),
                          MIN(number_at(record, END_POINTS), BACKGAMMON * LARGEST_CUBE));
    return true;
}

static bool take_comments(XgComments *comments, Record record, int offset, int count, Match *match,
                          CommentId *comment, Error *error)
{
    for (int i = 0; i < count; i++)
        if (!xg_comment_take(comments, number_at(record, offset + 4 * i), match, comment, error))
            return false;
    return true;
}

/* Of a record that has just been read; `first` is the first action that it added, if any. A cube
 * record without a double is about the roll that comes next. What has no action is on the game. */
static bool read_comments(XgComments *comments, Record record, bool precedes_play, int first,
                          Match *match, Error *error)
{
    Game *game = match_last_game(match);
    Action *action = first < game_length(game) ? (Action *)game->actions.data + first : NULL;
    CommentId *on_cube = action ? &action->cube_comment : &game->comment;
    Record previous = record - RECORD_SIZE;
    switch (record[KIND_AT]) {
    case GAME_RECORD:
        return take_comments(comments, record, GAME_COMMENTS, 2, match, &game->comment, error);
    case CUBE_RECORD:
        return (!action && precedes_play) ||
               take_comments(comments, record, CUBE_COMMENT, 1, match, on_cube, error);
    case PLAY_RECORD:
        return (previous[KIND_AT] != CUBE_RECORD ||
                take_comments(comments, previous, CUBE_COMMENT, 1, match, on_cube, error)) &&
               take_comments(comments, record, PLAY_COMMENT, 1, match,
                             action ? &action->comment : &game->comment, error);
    default:
        return true;
    }
}

bool xg_read_records(Reader records, Reader comment_lines, Match *match, Error *error)
{
    *match = (Match){0};
    size_t count = records.left / RECORD_SIZE;
    if (count == 0 || records.data[KIND_AT] != MATCH_RECORD)
        return bad_input(error, "the XG file does not begin with a match");
    FREED_BY(xg_comments_free) XgComments comments;
    if (!xg_comments_open(comment_lines, &comments, error) ||
        !read_header(records.data, match, error) ||
        !take_comments(&comments, records.data, MATCH_COMMENTS, 2, match, &match->comment, error))
        return false;
    for (size_t i = 1; i < count && !match->has_games_past_end; i++) {
        Record record = records.data + i * RECORD_SIZE;
        bool precedes_play = i + 1 < count && record[RECORD_SIZE + KIND_AT] == PLAY_RECORD;
        int actions = match_last_game(match) ? game_length(match_last_game(match)) : 0;
        if (!read_record(record, match, error) ||
            (match_last_game(match) && !match->has_games_past_end &&
             !read_comments(&comments, record, precedes_play, actions, match, error)))
            return failed_in(error, "game %d of the XG file", MAX(match_game_count(match), 1));
    }
    return match_game_count(match) > 0 || bad_input(error, "the match has no games");
}
