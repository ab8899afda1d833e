/* The match itself: records of one size, with their fields at fixed places. Player 1 is seat 0. */
#include "engine/formats/matches/xg.h"

#include "base/common.h"
#include "base/text.h"
#include "base/unicode.h"
#include "engine/formats/matches/transcript.h"

#include <stdio.h>
#include <time.h>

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
    GAME_SCORES = 12,
    GAME_CRAWFORD = 20,
    GAME_BOARD = 21,
    CUBE_PLAYER = 12,
    CUBE_DOUBLED = 16,
    CUBE_ANSWER = 20,
    CUBE_VALUE = 32, /* log2, and negative if player 2 owns it */
    PLAY_BOARD = 9,
    PLAY_PLAYER = 64,
    PLAY_STEPS = 68,
    PLAY_DICE = 100,
    END_WINNER = 24,
    END_POINTS = 28,
};

enum { MONEY_LENGTH = 99999, NACKGAMMON = 1, FIRST_WITH_UNICODE = 24 };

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

/* With seat 0 as its own side. */
static bool board_at(Record record, int offset, Board *board, Error *error)
{
    static const char USUAL_START[PLACES] = {0};
    int counts[PLACES];
    *board = board_start();
    if (memcmp(record + offset, USUAL_START, PLACES) == 0)
        return true;
    for (int place = 0; place < PLACES; place++)
        counts[place] = (int8_t)record[offset + place]; // NOLINT(bugprone-signed-char-misuse)
    return board_from_counts(counts, board, error);
}

static bool read_name(Record record, int seat, Match *match, Error *error)
{
    static const int SHORT_AT[] = {9, 50};
    static const int WIDE_AT[] = {880, 1138};
    enum { LONGEST_SHORT = 40, LONGEST_WIDE = 128 };
    Buffer bytes = {0};
    Buffer name = {0};
    if (number_at(record, MATCH_VERSION) < FIRST_WITH_UNICODE) {
        const char *at = record + SHORT_AT[seat];
        buffer_write(&bytes, at + 1, strnlen(at + 1, MIN((uint8_t)*at, LONGEST_SHORT)));
    } else {
        buffer_write(&bytes, "\xff\xfe", 2);
        const char *at = record + WIDE_AT[seat];
        for (int i = 0; i < LONGEST_WIDE && (at[0] || at[1]); i++, at += 2)
            buffer_write(&bytes, at, 2);
    }
    bool ok = text_decode(buffer_reader(&bytes), &name, error);
    match_set_name(match, seat, ok ? text_trim(name.data) : "");
    buffer_free(&bytes);
    buffer_free(&name);
    return ok;
}

static void read_date(Record record, Match *match)
{
    enum { DAYS_BEFORE_1970 = 25569, LAST_DAY = 200000, SECONDS_A_DAY = 86400 };
    double days = 0;
    memcpy(&days, record + MATCH_DATE, sizeof days);
    if (!(days > DAYS_BEFORE_1970 && days < LAST_DAY))
        return;
    struct tm date;
    char text[16];
    gmtime_r(&(time_t){(time_t)((days - DAYS_BEFORE_1970) * SECONDS_A_DAY)}, &date);
    strftime(text, sizeof text, "%Y.%m.%d", &date);
    match_set_tag(match, "EventDate", text);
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
    return read_name(record, 0, match, error) && read_name(record, 1, match, error);
}

static bool read_game(Record record, Match *match, Error *error)
{
    Score score = {match->length, number_at(record, GAME_SCORES),
                   number_at(record, GAME_SCORES + 4)};
    Board board;
    score.crawford =
        record[GAME_CRAWFORD] && score.own >= 0 && score.opp >= 0 && is_match_point(score);
    Game *game = transcribe_game(match, score, error);
    if (!game || !board_at(record, GAME_BOARD, &board, error))
        return false;
    transcribe_board(game, 0, &board);
    return true;
}

/* Most turns have one of these, with no double in it. */
static bool read_cube(Record record, Game *game, Error *error)
{
    static const ActionKind ANSWERS[] = {ACTION_PASS, ACTION_TAKE, ACTION_BEAVER};
    int seat = seat_at(record, CUBE_PLAYER);
    int answer = number_at(record, CUBE_ANSWER);
    int cube = number_at(record, CUBE_VALUE);
    if (game_length(game) == 0 && cube != 0 && cube > -16 && cube < 16 && game->is_set_up)
        transcribe_cube_value(game, 1 << abs(cube), cube < 0);
    if (number_at(record, CUBE_DOUBLED) != 1)
        return true;
    return transcribe_cube(game, seat, ACTION_DOUBLE, error) &&
           (answer < 0 || answer >= COUNT_OF(ANSWERS) ||
            transcribe_cube(game, !seat, ANSWERS[answer], error));
}

/* Each play has the board before it, which mends any that was lost or illegally reached. */
static bool read_play(Record record, Game *game, Error *error)
{
    static const char UNPLAYED[MAX_STEPS * 2 * sizeof(int32_t)] = {0};
    int seat = seat_at(record, PLAY_PLAYER);
    Dice dice = dice_of(number_at(record, PLAY_DICE), number_at(record, PLAY_DICE + 4));
    Board board;
    if (dice.low < 1 || dice.high > DIE_FACES)
        return dice.high == 0 || bad_input(error, "%d and %d are not dice", dice.high, dice.low);
    if (memcmp(record + PLAY_STEPS, UNPLAYED, sizeof UNPLAYED) == 0)
        return transcribe_roll(game, seat, dice, "?", error);
    if (!board_at(record, PLAY_BOARD, &board, error))
        return false;
    transcribe_board(game, 0, &board);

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

bool xg_read_records(Reader records, Match *match, Error *error)
{
    *match = (Match){0};
    if (records.left < RECORD_SIZE || records.data[KIND_AT] != MATCH_RECORD)
        return bad_input(error, "the XG file does not begin with a match");
    if (!read_header(records.data, match, error))
        return false;
    for (size_t at = RECORD_SIZE; at + RECORD_SIZE <= records.left; at += RECORD_SIZE)
        if (!read_record(records.data + at, match, error))
            return failed_in(error, "game %d of the XG file", MAX(match_game_count(match), 1));
    return match_game_count(match) > 0 || bad_input(error, "the match has no games");
}
