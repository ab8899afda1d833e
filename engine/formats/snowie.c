#include "engine/formats/snowie.h"

#include "base/text.h"

#include <stdio.h>

/* Each pair has the side on roll first. */
enum {
    LENGTH,
    JACOBY,
    BEAVERS = 3,
    SEAT,
    NAMES,
    CRAWFORD = NAMES + 2,
    SCORES,
    CUBE = SCORES + 2,
    OWNER,
    COUNTS,
    DICE = COUNTS + PLACES,
    FIELDS = DICE + 2
};

SnowieText snowie_text(const Position *position)
{
    SnowieText out;
    const Board *board = &position->board;
    Score score = position->score;
    Owner owner = position->cube.owner;
    snprintf(out.text, sizeof out.text, "%d;%d;0;%d;%d;X;O;%d;%d;%d;%d;%d;", score.length,
             position->rules.jacoby, position->rules.beavers, position->seat, score.crawford,
             score.own, score.opp, position->cube.value,
             (owner == OWNER_OWN) - (owner == OWNER_OPP));
    for (int place = 0; place < PLACES; place++)
        text_append(out.text, sizeof out.text, "%d;",
                    (place > OFF ? board->own.at[place] : 0) -
                        (place < BAR ? board->opp.at[opposite(place)] : 0));
    text_append(out.text, sizeof out.text, "%d;%d;", position->dice.high, position->dice.low);
    return out;
}

bool is_snowie_text(const char *text)
{
    int fields = 0;
    for (const char *at = text; *at && *at != '\n'; at++)
        fields += *at == ';';
    size_t digits = strspn(text, "0123456789"); /* a .mat header begins with a semicolon */
    return fields >= FIELDS - 1 && digits > 0 && text[digits] == ';';
}

static bool read_fields(char **fields, Position *position, Error *error)
{
    int numbers[FIELDS] = {0};
    for (int i = 0; i < FIELDS; i++)
        if (i != NAMES && i != NAMES + 1 &&
            !parse_int(text_trim(fields[i]), i >= OWNER && i < DICE ? -CHECKERS : 0,
                       i < DICE ? LARGEST_CUBE : DIE_FACES, &numbers[i], error))
            return failed_in(error, "field %d", i + 1);
    Board board;
    if (!board_from_counts(numbers + COUNTS, &board, error))
        return false;
    bool is_money = numbers[LENGTH] == MONEY;
    *position = position_of(&board);
    position->seat = numbers[SEAT] != 0;
    position->cube = (Cube){numbers[CUBE], numbers[OWNER] > 0   ? OWNER_OWN
                                           : numbers[OWNER] < 0 ? OWNER_OPP
                                                                : OWNER_CENTRE};
    position->score = (Score){numbers[LENGTH], numbers[SCORES], numbers[SCORES + 1],
                              numbers[CRAWFORD] && !is_money};
    position->rules.jacoby = is_money && numbers[JACOBY];
    position->rules.beavers = is_money && numbers[BEAVERS];
    if (numbers[DICE] > 0 && numbers[DICE + 1] > 0)
        position->dice = dice_of(numbers[DICE], numbers[DICE + 1]);
    return is_cube_value(numbers[CUBE]) ||
           bad_input(error, "the cube cannot be on %d", numbers[CUBE]);
}

bool snowie_parse(const char *text, Position *position, Error *error)
{
    char copy[1024];
    char *fields[FIELDS];
    snprintf(copy, sizeof copy, "%s", text);
    int count = text_split(copy, ';', fields, FIELDS);
    if (count < FIELDS)
        return bad_input(error, "bad Snowie text: it has %d fields, and needs %d", count, FIELDS);
    return read_fields(fields, position, error) || failed_in(error, "bad Snowie text");
}
