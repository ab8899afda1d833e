#include "engine/formats/xgid.h"

#include "base/common.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

enum { BOARD, CUBE, OWNER, TURN, DICE, BOTTOM_SCORE, TOP_SCORE, RULES, LENGTH, LIMIT, FIELDS };
enum { BOTTOM = 1, JACOBY = 1, BEAVERS = 2, USUAL_LIMIT = 10 };

static const char OFFER_LETTERS[] = "-DBR";

/* The limit is an exponent, so we write 0 for no cube. XG writes 10 for no limit, and so do we, so
 * that IDs compare equal between programs. */
static int limit_field(const Position *position)
{
    Rules rules = position->rules;
    if (rules.cubeless)
        return 0;
    if (rules.max_cube_stated && rules.max_cube != NO_CUBE_LIMIT)
        return __builtin_ctz(rules.max_cube);
    return position->cube.value > 1 << USUAL_LIMIT ? __builtin_ctz(LARGEST_CUBE) : USUAL_LIMIT;
}

Id xgid_board(const Board *bottom)
{
    Id board = {""};
    for (int place = 0; place < PLACES; place++) {
        int own = place > OFF ? bottom->own.at[place] : 0;
        int opp = place < BAR ? bottom->opp.at[opposite(place)] : 0;
        board.text[place] = (char)(own ? 'A' + own - 1 : opp ? 'a' + opp - 1 : '-');
    }
    return board;
}

Id xgid(const Position *position)
{
    Position bottom = position->seat == BOTTOM ? *position : position_flipped(position);
    char dice[] = {(char)('0' + position->dice.high), (char)('0' + position->dice.low), '\0'};
    if (position->offer != OFFER_NONE)
        snprintf(dice, sizeof dice, "%c", OFFER_LETTERS[position->offer]);

    Score score = bottom.score;
    Rules rules = position->rules;
    Owner owner = bottom.cube.owner;
    Id id;
    snprintf(id.text, sizeof id.text, "XGID=%s:%d:%d:%d:%s:%d:%d:%d:%d:%d",
             xgid_board(&bottom.board).text, __builtin_ctz(position->cube.value),
             (owner == OWNER_OWN) - (owner == OWNER_OPP), position->seat == BOTTOM ? 1 : -1, dice,
             score.own, score.opp,
             is_match(score) ? score.crawford : rules.jacoby * JACOBY + rules.beavers * BEAVERS,
             score.length, limit_field(position));
    return id;
}

bool xgid_board_parse(const char *text, Board *board, Error *error)
{
    if (strlen(text) != PLACES)
        return bad_input(error, "the board has %zu characters, and must have %d", strlen(text),
                         PLACES);
    *board = (Board){0};
    for (int place = 0; place < PLACES; place++) {
        char letter = text[place];
        if (letter >= 'A' && letter <= 'Z' && place > OFF)
            board->own.at[place] = (uint8_t)(letter - 'A' + 1);
        else if (letter >= 'a' && letter <= 'z' && place < BAR)
            board->opp.at[opposite(place)] = (uint8_t)(letter - 'a' + 1);
        else if (letter != '-')
            return bad_input(error, "the board cannot have '%c' as character %d", letter,
                             place + 1);
    }
    return true;
}

static bool read_dice(const char *text, Position *position, Error *error)
{
    const char *offer =
        strlen(text) == 1 ? strchr(OFFER_LETTERS + 1, toupper((unsigned char)text[0])) : NULL;
    if (offer)
        position->offer = (Offer)(offer - OFFER_LETTERS);
    return offer || strcmp(text, "00") == 0 || dice_parse(text, &position->dice, error);
}

static bool read_numbers(char **fields, int count, int *numbers, Error *error)
{
    static const struct {
        const char *name;
        int low, high;
    } RANGES[FIELDS] = {
        [CUBE] = {"cube", 0, 15},
        [OWNER] = {"cube owner", -1, 1},
        [TURN] = {"turn", -1, 1},
        [BOTTOM_SCORE] = {"first score", 0, LARGEST_SCORE},
        [TOP_SCORE] = {"second score", 0, LARGEST_SCORE},
        [RULES] = {"rules field", 0, JACOBY + BEAVERS},
        [LENGTH] = {"match length", 0, LARGEST_SCORE},
        [LIMIT] = {"cube limit", 0, 15},
    };
    for (int i = 0; i < count; i++)
        if (RANGES[i].name &&
            !parse_int(fields[i], RANGES[i].low, RANGES[i].high, &numbers[i], error))
            return failed_in(error, "the %s", RANGES[i].name);
    return numbers[TURN] != 0 || bad_input(error, "the turn must be 1 or -1, not 0");
}

static bool read_xgid(char *text, Position *position, Error *error)
{
    char *fields[FIELDS];
    int numbers[FIELDS] = {0};
    int count = text_split(text, ':', fields, FIELDS);
    if (count < FIELDS - 1 || count > FIELDS)
        return bad_input(error, "it must have 9 or 10 fields, not %d", count);
    Board board;
    if (!xgid_board_parse(fields[BOARD], &board, error) ||
        !read_numbers(fields, count, numbers, error))
        return false;

    bool money = numbers[LENGTH] == MONEY;
    Position bottom = position_of(&board);
    bottom.cube.value = 1 << numbers[CUBE];
    if (numbers[OWNER] != 0)
        bottom.cube.owner = numbers[OWNER] == 1 ? OWNER_OWN : OWNER_OPP;
    bottom.score = (Score){numbers[LENGTH], numbers[BOTTOM_SCORE], numbers[TOP_SCORE],
                           !money && (numbers[RULES] & 1)};
    bottom.rules.jacoby = money && (numbers[RULES] & JACOBY);
    bottom.rules.beavers = money && (numbers[RULES] & BEAVERS);
    if (count == FIELDS) {
        bottom.rules.max_cube = numbers[LIMIT] == 0 ? NO_CUBE_LIMIT : 1 << numbers[LIMIT];
        bottom.rules.max_cube_stated = true;
    }
    *position = numbers[TURN] == 1 ? bottom : position_flipped(&bottom);
    return read_dice(fields[DICE], position, error) && board_complete(&position->board, error);
}

bool xgid_parse(const char *text, Position *position, Error *error)
{
    Id copy;
    if (text_starts_with(text, "XGID="))
        text += strlen("XGID=");
    if (strlen(text) >= sizeof copy.text)
        return bad_input(error, "bad XGID: it is longer than %zu characters", sizeof copy.text - 1);
    snprintf(copy.text, sizeof copy.text, "%s", text);
    return read_xgid(text_trim(copy.text), position, error) || failed_in(error, "bad XGID");
}

/* No other ID can state that the cube has no limit. */
static bool has_limit_field_of_zero(const Position *parsed)
{
    return parsed->rules.max_cube_stated && parsed->rules.max_cube == NO_CUBE_LIMIT;
}

bool may_mean_no_cube(const Position *parsed)
{
    return has_limit_field_of_zero(parsed) && parsed->cube.owner == OWNER_CENTRE &&
           parsed->offer == OFFER_NONE;
}

bool stored_xgid_parse(const char *text, Position *position, Error *error)
{
    if (!xgid_parse(text, position, error))
        return false;
    if (has_limit_field_of_zero(position)) {
        position->rules.cubeless = true;
        position->rules.max_cube = DEFAULT_MAX_CUBE;
        position->rules.max_cube_stated = false;
    }
    return true;
}
