#include "engine/formats/fibs.h"

#include "base/common.h"
#include "base/text.h"

#include <stdio.h>

/* The line speaks of a first player and an opponent; either may be on roll. */
enum {
    LENGTH = 3,
    SCORE,
    OPP_SCORE,
    COUNTS,
    TURN = COUNTS + PLACES,
    DIE,
    OTHER_DIE,
    OPP_DIE,
    OPP_OTHER_DIE,
    CUBE,
    MAY_DOUBLE,
    OPP_MAY_DOUBLE,
    DOUBLED,
    COLOUR,
    DIRECTION,
    DID_CRAWFORD = DIRECTION + 9,
    POST_CRAWFORD,
    FIELDS,
};
enum { UNLIMITED_MATCH = 9999 };

FibsLine fibs_line(const Position *position)
{
    const Board *board = &position->board;
    Score score = position->score;
    Dice dice = position->dice;
    Owner owner = position->cube.owner;
    bool post_crawford = is_match_point(score) && !score.crawford;

    FibsLine line = {""};
    text_append(line.text, sizeof line.text, "board:roller:opponent:%d:%d:%d", score.length,
                score.own, score.opp);
    for (int place = 0; place < PLACES; place++)
        text_append(line.text, sizeof line.text, ":%d",
                    (place > OFF ? board->own.at[place] : 0) -
                        (place < BAR ? board->opp.at[opposite(place)] : 0));
    text_append(line.text, sizeof line.text,
                ":1:%d:%d:%d:%d:%d:%d:%d:%d:1:-1:0:25:%d:%d:0:0:0:0:%d:%d", dice.high, dice.low,
                dice.high, dice.low, position->cube.value, owner != OWNER_OPP, owner != OWNER_OWN,
                position->offer != OFFER_NONE, board->own.at[OFF], board->opp.at[OFF],
                post_crawford, post_crawford);
    return line;
}

/* For the first player. */
static bool read_checkers(const int *numbers, Board *board, Error *error)
{
    *board = (Board){0};
    for (int i = 0; i < PLACES; i++) {
        int count = numbers[COUNTS + i] * numbers[COLOUR];
        int place = numbers[DIRECTION] < 0 ? i : opposite(i);
        if (abs(count) > CHECKERS)
            return bad_input(error, "a point has %d checkers", abs(count));
        bool is_bar = place == OFF || place == BAR; /* the sign says whose, at either end */
        if (count > 0)
            board->own.at[is_bar ? BAR : place] += count;
        else
            board->opp.at[is_bar ? BAR : opposite(place)] += -count;
    }
    return true;
}

static bool read_dice(const int *numbers, bool first_rolls, Dice *dice, Error *error)
{
    const int *own = &numbers[first_rolls ? DIE : OPP_DIE];
    const int *other = &numbers[first_rolls ? OPP_DIE : DIE];
    const int *pair = own[0] || own[1] ? own : other;
    *dice = dice_of(pair[0], pair[1]);
    bool is_roll = dice->low >= 1 && dice->high <= DIE_FACES;
    return is_roll || (!pair[0] && !pair[1]) ||
           bad_input(error, "%d and %d are not dice", pair[0], pair[1]);
}

static bool read_position(const int *numbers, Position *position, Error *error)
{
    if (abs(numbers[COLOUR]) != 1 || abs(numbers[DIRECTION]) != 1 || abs(numbers[TURN]) > 1)
        return bad_input(error, "the turn, colour and direction must each be 1 or -1");
    if (numbers[LENGTH] < 0 || numbers[SCORE] < 0 || numbers[OPP_SCORE] < 0)
        return bad_input(error, "the match length and scores cannot be negative");
    if (!is_cube_value(numbers[CUBE]))
        return bad_input(error, "the cube cannot be on %d", numbers[CUBE]);
    Board board;
    if (!read_checkers(numbers, &board, error))
        return false;

    Position first = position_of(&board);
    first.seat = numbers[COLOUR] > 0;
    first.ended = numbers[TURN] == 0;
    first.offer = numbers[DOUBLED] ? OFFER_DOUBLE : OFFER_NONE;
    first.cube.value = numbers[CUBE];
    if (numbers[CUBE] > 1 && !numbers[MAY_DOUBLE] != !numbers[OPP_MAY_DOUBLE])
        first.cube.owner = numbers[MAY_DOUBLE] ? OWNER_OWN : OWNER_OPP;

    Score *score = &first.score;
    *score = (Score){numbers[LENGTH] == UNLIMITED_MATCH ? MONEY : numbers[LENGTH], numbers[SCORE],
                     numbers[OPP_SCORE], false};
    score->crawford = is_match_point(*score) && score->own != score->opp && numbers[CUBE] == 1 &&
                      !numbers[DID_CRAWFORD] && !numbers[POST_CRAWFORD] && !numbers[DOUBLED];

    bool first_rolls = numbers[TURN] != -numbers[COLOUR];
    *position = first_rolls ? first : position_flipped(&first);
    return read_dice(numbers, first_rolls, &position->dice, error) &&
           board_complete(&position->board, error);
}

static bool read_line(const char *text, Position *position, Error *error)
{
    FibsLine copy;
    if (strlen(text) >= sizeof copy.text)
        return bad_input(error, "it is longer than %d characters", MAX_FIBS_LINE - 1);
    snprintf(copy.text, sizeof copy.text, "%s", text);
    char *fields[FIELDS];
    int count = text_split(copy.text, ':', fields, FIELDS);
    if (count != FIELDS)
        return bad_input(error, "it must have %d fields, not %d", FIELDS, count);
    int numbers[FIELDS] = {0};
    for (int i = LENGTH; i < FIELDS; i++)
        if (!parse_int(text_trim(fields[i]), -LARGEST_SCORE, LARGEST_SCORE, &numbers[i], error))
            return failed_in(error, "field %d", i + 1);
    return read_position(numbers, position, error);
}

bool fibs_parse(const char *text, Position *position, Error *error)
{
    return read_line(text, position, error) || failed_in(error, "bad FIBS board");
}
