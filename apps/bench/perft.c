#include "apps/bench/commands.h"
#include "apps/support/client.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "base/os/clock.h"
#include "base/text.h"
#include "engine/formats/matches/position_file.h"
#include "engine/formats/position_text.h"
#include "eval/views/json_game.h"

#include <inttypes.h>

enum { DEEPEST = 6 };

static bool read_operand(const char *operand, Position *position, Error *error)
{
    if (!names_position_file(operand))
        return position_parse(operand, position, error);
    FREED_BY(buffer_free) Buffer file = {0};
    return file_read(operand, LARGEST_RECORD, &file, error) &&
           position_file_read(buffer_reader(&file), operand, position, error);
}

static bool run(Invocation *invocation, Error *error)
{
    Position position;
    int depth = 0;
    if (!read_arguments(invocation, &(FieldGroup){0}, error) ||
        !read_operand(invocation->operands[0], &position, error))
        return false;
    if (!parse_int(invocation->operands[1], 0, DEEPEST, &depth, error))
        return failed_in(error, "the depth");

    static PlayList lists[DEEPEST];
    double began = wall_seconds();
    uint64_t nodes = perft(&position.board, depth, lists);
    double seconds = wall_seconds() - began;
    if (invocation->json) {
        json_t *result = json_position(&position);
        set_integer(result, "depth", depth);
        set_integer(result, "nodes", (int64_t)nodes);
        set_number(result, "seconds", seconds);
        print_json(result);
    } else {
        printf("%" PRIu64 " positions at depth %d, in %s\n", nodes, depth,
               duration_text(seconds).text);
    }
    return true;
}

const Command PERFT_COMMAND = {
    "perft",
    "POSITION DEPTH",
    "Count every way to play so many turns, to check and time the move generator.\n"
    "Each turn has all 21 rolls. A turn with no play counts once, and so does a finished game.",
    "  shesh-bench perft start 3\n",
    2,
    2,
    run};
