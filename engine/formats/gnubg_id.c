#include "engine/formats/gnubg_id.h"

#include "base/common.h"

#include <stdio.h>

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { POSITION_BITS = 80, OWNED_BY_NOBODY = 3 };
enum { STATE_NONE, STATE_PLAYING, STATE_OVER };

/* Both IDs are one little-endian number, filled from its lowest bit. */
typedef struct {
    __uint128_t value;
    int used;
} Bits;

static void put(Bits *bits, int count, int value)
{
    bits->value |= (__uint128_t)(value & ((1 << count) - 1)) << bits->used;
    bits->used += count;
}

static int take(Bits *bits, int count)
{
    int value = (int)(bits->value >> bits->used & ((1U << count) - 1));
    bits->used += count;
    return value;
}

/* Base64 starts at the highest bit of the lowest byte. With the bytes reversed, its digits lie in
 * order from the top of the number. */
static __uint128_t bytes_reversed(__uint128_t value)
{
    return (__uint128_t)__builtin_bswap64((uint64_t)value) << 64 |
           __builtin_bswap64((uint64_t)(value >> 64));
}

static int place_of_digit(int digit)
{
    return 128 - 6 * (digit + 1);
}

static void write_base64(Bits bits, int length, char *text)
{
    __uint128_t digits = bytes_reversed(bits.value);
    for (int i = 0; i < length; i++)
        text[i] = BASE64[digits >> place_of_digit(i) & 63];
    text[length] = '\0';
}

static bool read_base64(const char *text, int length, const char *name, Bits *bits, Error *error)
{
    *bits = (Bits){0};
    if (strspn(text, BASE64) != (size_t)length || text[length] != '\0')
        return bad_input(error, "'%.40s' is not a %s, which is %d letters, digits, + or /", text,
                         name, length);
    __uint128_t digits = 0;
    for (int i = 0; i < length; i++)
        digits |= (__uint128_t)(strchr(BASE64, text[i]) - BASE64) << place_of_digit(i);
    bits->value = bytes_reversed(digits);
    return true;
}

Id position_id(const Board *board)
{
    const Side *sides[] = {&board->opp, &board->own};
    Bits bits = {0};
    for (int side = 0; side < 2; side++)
        for (int place = 1; place <= BAR; place++)
            put(&bits, sides[side]->at[place] + 1, (1 << sides[side]->at[place]) - 1);
    Id id;
    write_base64(bits, POSITION_ID_LENGTH, id.text);
    return id;
}

bool position_id_parse(const char *text, Board *board, Error *error)
{
    Bits bits;
    if (!read_base64(text, POSITION_ID_LENGTH, "Position ID", &bits, error))
        return false;
    *board = (Board){0};
    Side *sides[] = {&board->opp, &board->own};
    for (int side = 0; side < 2; side++)
        for (int place = 1; place <= BAR; place++)
            while (bits.used < POSITION_BITS && take(&bits, 1))
                sides[side]->at[place]++;
    if (bits.used < POSITION_BITS && take(&bits, 1))
        return bad_input(error, "the Position ID %s has checkers past the last point", text);
    return board_complete(board, error) || failed_in(error, "the Position ID %s", text);
}

Id gnubg_id(const Position *position)
{
    int seat = position->seat;
    /* Here a beaver or a raccoon shows the cube as the double before it left it. */
    int doubles_taken = MAX((int)position->offer - OFFER_DOUBLE, 0);
    Owner owner = doubles_taken > 0 ? OWNER_OPP : position->cube.owner;
    Score score = position->score;
    bool doubled = position->offer != OFFER_NONE;
    bool over = position->ended || is_finished(&position->board);

    Bits bits = {0};
    put(&bits, 4, __builtin_ctz(position->cube.value) + doubles_taken);
    put(&bits, 2, owner == OWNER_CENTRE ? OWNED_BY_NOBODY : owner == OWNER_OWN ? seat : !seat);
    put(&bits, 1, seat);
    put(&bits, 1, score.crawford);
    put(&bits, 3, over ? STATE_OVER : STATE_PLAYING);
    put(&bits, 1, doubled && position->offer != OFFER_BEAVER ? !seat : seat);
    put(&bits, 1, doubled);
    put(&bits, 2, 0); /* no resignation on offer */
    put(&bits, 3, position->dice.high);
    put(&bits, 3, position->dice.low);
    put(&bits, 15, score.length);
    put(&bits, 15, seat == 0 ? score.own : score.opp);
    put(&bits, 15, seat == 0 ? score.opp : score.own);
    put(&bits, 1, is_match(score) || !position->rules.jacoby);

    Id id = position_id(&position->board);
    id.text[POSITION_ID_LENGTH] = ':';
    write_base64(bits, MATCH_ID_LENGTH, id.text + POSITION_ID_LENGTH + 1);
    return id;
}

static void step_back_to_double(Position *position, Offer offer)
{
    int value = position->cube.value >> (offer - OFFER_DOUBLE);
    if (value == 0)
        return;
    position->cube = (Cube){value, value == 1 ? OWNER_CENTRE : OWNER_OWN};
    position->offer = offer;
}

static bool read_match_id(const char *text, Position *position, Error *error)
{
    Bits bits;
    if (!read_base64(text, MATCH_ID_LENGTH, "Match ID", &bits, error))
        return false;
    position->cube.value = 1 << take(&bits, 4);
    int owner = take(&bits, 2);
    int seat = position->seat = take(&bits, 1);
    position->cube.owner = owner > 1 ? OWNER_CENTRE : owner == seat ? OWNER_OWN : OWNER_OPP;
    bool crawford = take(&bits, 1);
    position->ended = take(&bits, 3) >= STATE_OVER;
    int decider = take(&bits, 1);
    position->offer = take(&bits, 1) ? OFFER_DOUBLE : OFFER_NONE;
    if (position->offer == OFFER_DOUBLE && position->cube.owner == OWNER_OPP)
        step_back_to_double(position, decider == seat ? OFFER_BEAVER : OFFER_RACCOON);
    take(&bits, 2); /* a resignation on offer changes no equity */
    int first_die = take(&bits, 3);
    position->dice = dice_of(first_die, take(&bits, 3));

    int length = take(&bits, 15);
    int scores[2];
    scores[0] = take(&bits, 15);
    scores[1] = take(&bits, 15);
    position->score = (Score){length, scores[seat], scores[!seat], crawford && length != MONEY};
    position->rules.jacoby = !take(&bits, 1) && length == MONEY;

    if (position->dice.high > DIE_FACES || (position->dice.low == 0 && is_rolled(position->dice)))
        return bad_input(error, "the Match ID %s has impossible dice", text);
    return true;
}

bool gnubg_id_parse(const char *text, Position *position, Error *error)
{
    char first[48];
    size_t length = strcspn(text, ": \t");
    snprintf(first, sizeof first, "%.*s", (int)MIN(length, sizeof first), text);
    Board board;
    if (!position_id_parse(first, &board, error))
        return false;
    *position = position_of(&board);
    const char *second = text + length + strspn(text + length, ": \t");
    return text[length] == '\0' || read_match_id(second, position, error);
}
