#include "engine/formats/jellyfish.h"

enum { OLDEST = 124, WITH_RULES = 125, WITH_CAUTION = 126 };
enum { MONEY_GAME = 3, CRAWFORD_GAME = 2, COUNT_BIAS = 20 };

/* The file's parts, in order. Players are 1 and 2, and the second is our seat 1. */
typedef struct {
    int16_t uses_cube, jacoby, beavers;
} Options;

typedef struct {
    int16_t cube, owner, on_roll, unused[3], mode, opponent, level, length, scores[2];
} Table;

typedef struct {
    int16_t is_swapped, crawford, has_moved;
} Progress;

typedef struct {
    int16_t dice[2];
    struct {
        int16_t before, now;
    } places[PLACES]; /* from player 2's bar to player 1's; player 2's checkers are positive */
} Checkers;

bool is_jellyfish_position(Reader bytes)
{
    return bytes.left > sizeof(Table) + sizeof(Checkers) && bytes.left < 1024 &&
           bytes.data[0] >= OLDEST && bytes.data[0] <= WITH_CAUTION && bytes.data[1] == 0;
}

static bool skip_text(Reader *bytes, Error *error)
{
    char text[UINT8_MAX];
    uint8_t length = 0;
    return reader_read(bytes, &length, 1, error) && reader_read(bytes, text, length, error);
}

static bool describe(Options options, Table table, Progress progress, const Checkers *checkers,
                     Position *position, Error *error)
{
    int counts[PLACES];
    Board board;
    for (int place = 0; place < PLACES; place++)
        counts[place] = checkers->places[BAR - place].now - COUNT_BIAS;
    if (!board_from_counts(counts, &board, error))
        return false;
    bool is_money = table.mode == MONEY_GAME || table.length <= 0;
    Dice dice = dice_of(checkers->dice[0], checkers->dice[1]);
    *position = position_of(&board);
    position->cube = (Cube){table.cube, table.owner == 2   ? OWNER_OWN
                                        : table.owner == 1 ? OWNER_OPP
                                                           : OWNER_CENTRE};
    position->rules.cubeless = !options.uses_cube;
    position->rules.jacoby = is_money && options.jacoby;
    position->rules.beavers = is_money && options.beavers;
    if (!is_money)
        position->score = (Score){table.length, table.scores[1], table.scores[0],
                                  progress.crawford == CRAWFORD_GAME};
    if (table.on_roll % 2 == 1) /* 3 and 4 are the two players before they roll */
        *position = position_flipped(position);
    if (dice.low >= 1 && dice.high <= DIE_FACES)
        position->dice = dice;
    return ((table.scores[0] >= 0 && table.scores[1] >= 0) ||
            bad_input(error, "a score is negative")) &&
           position_check(position, error);
}

bool jellyfish_read(Reader bytes, Position *position, Error *error)
{
    int16_t version = 0;
    int16_t caution[2];
    Options options = {.uses_cube = true};
    Table table;
    Progress progress;
    Checkers checkers;
    bool ok = reader_read(&bytes, &version, sizeof version, error) &&
              (version < WITH_CAUTION || reader_read(&bytes, caution, sizeof caution, error)) &&
              (version < WITH_RULES || reader_read(&bytes, &options, sizeof options, error)) &&
              reader_read(&bytes, &table, sizeof table, error) && skip_text(&bytes, error) &&
              skip_text(&bytes, error) && reader_read(&bytes, &progress, sizeof progress, error) &&
              skip_text(&bytes, error) && reader_read(&bytes, &checkers, sizeof checkers, error) &&
              describe(options, table, progress, &checkers, position, error);
    return ok || failed_in(error, "bad Jellyfish position");
}
