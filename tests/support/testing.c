#include "tests/support/testing.h"

#include "base/os/file.h"
#include "base/os/system.h"
#include "base/text.h"
#include "engine/formats/position_text.h"
#include "engine/formats/situation.h"
#include "eval/net/shipped.h"

#include <ftw.h>
#include <unistd.h>

bool is_slow_machine(void)
{
    return getenv("SHESH_SLOW_MACHINE");
}

int how_many(int quick, int full)
{
    return getenv("SHESH_FULL_TESTS") ? full : quick;
}

Position position_from(const char *text)
{
    char copy[512];
    char *parts[8];
    Position position;
    Error error;
    snprintf(copy, sizeof copy, "%s", text);
    int count = text_split(copy, ';', parts, COUNT_OF(parts));
    if (!position_parse_with_dice(parts[0], &position, &error))
        fail_msg("%s", error.message);
    for (int i = 1; i < count; i++) {
        char *setting[2] = {"", "yes"};
        text_split(text_trim(parts[i]), ' ', setting, 2);
        if (!position_set(&position, setting[0], setting[1], &error))
            fail_msg("%s", error.message);
    }
    return position;
}

static void scatter(Board *board, Random *random)
{
    static const int REACHES[] = {3, 6, 6, 8, 12, 18, BAR, BAR, BAR};
    int reach = REACHES[random_below(random, COUNT_OF(REACHES))];
    int staying_off = random_below(random, 3) == 0 ? random_below(random, CHECKERS) : 0;
    for (int tries = 0; board->own.at[OFF] > staying_off; tries++) {
        int place = 1 + random_below(random, tries < 50 ? reach : BAR);
        if (place < BAR && board->opp.at[opposite(place)] > 0)
            continue;
        int count = 1 + random_below(random, MIN(3, board->own.at[OFF] - staying_off));
        board->own.at[place] += count;
        board->own.at[OFF] -= count;
    }
}

Board random_board(Random *random)
{
    Board board = {.own.at[OFF] = CHECKERS, .opp.at[OFF] = CHECKERS};
    scatter(&board, random);
    board = board_flipped(&board);
    scatter(&board, random);
    return board;
}

Position random_position(Random *random)
{
    Board board = random_board(random);
    Position position = position_of(&board);
    position.dice = dice_throw(random);
    position.seat = random_below(random, 2);
    position.cube.owner = (Owner)random_below(random, OWNERS);
    position.cube.value = position.cube.owner == OWNER_CENTRE ? 1 : 2 << random_below(random, 3);
    if (random_below(random, 2)) {
        int length = 2 + random_below(random, LONGEST_MATCH - 1);
        Score *score = &position.score;
        *score = (Score){length, random_below(random, length), random_below(random, length), false};
        score->crawford = is_match_point(*score) && score->own != score->opp &&
                          position.cube.value == 1 && random_below(random, 2);
    }
    return position;
}

const Engine *default_engine(void)
{
    static Engine engine;
    if (!engine.model)
        engine = (Engine){model_open("default", &(Error){0}), &KAZAROSS_XG2, backend_fastest()};
    assert_non_null(engine.model);
    return &engine;
}

Searcher *default_searcher(void)
{
    static Searcher *searcher;
    if (!searcher)
        searcher = searcher_create(default_engine(), 1, &(Error){0});
    return searcher;
}

static char scratch[256];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)place;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    static char path[LONGEST_PATH];
    if (!path[0]) {
        const char *folder = getenv("TEMP"); /* Windows has this */
        snprintf(scratch, sizeof scratch, "%s/shesh-test-%llx", folder ? folder : "/tmp",
                 (unsigned long long)random_seed());
        assert_true(folder_make_private(scratch, &(Error){0}));
        atexit(remove_scratch);
    }
    snprintf(path, sizeof path, "%s/%s", scratch, name);
    return path;
}
