/* move, cube, eval, rolls, legal and show: for one position, or for each line of standard input. */
#include "apps/shesh/commands.h"
#include "apps/support/lines.h"

static bool run(Invocation *invocation, Error *error)
{
    FREED_BY(client_close) Client client;
    if (!client_open(&client, invocation, invocation->command->name, (FieldGroup){0}, error))
        return false;
    if (strcmp(invocation->operands[0], "-") != 0)
        return print_answer(&client, ask_about_operands(&client, error));
    if (invocation->operand_count > 1)
        return bad_input(error, "with '-', the dice go on each line of the input");
    return answer_lines(&client, error);
}

#define ABOUT_POSITIONS                                                                            \
    "\nPOSITION is 'start', an XGID, a GNU Backgammon ID, a FIBS board, or each side's "           \
    "checkers,\n"                                                                                  \
    "the side on roll first; or a file that holds a position. With '-', each line of standard\n"   \
    "input gets a line of JSON."

const Command MOVE_COMMAND = {
    .name = "move",
    .operands = "POSITION [DICE]",
    .summary = "Rank the plays of a roll." ABOUT_POSITIONS,
    .examples =
        "  shesh move start 31\n"
        "  shesh move start 41 --after \"62 24/18 13/11\" --scores\n"
        "  shesh move start 43 --deep --play \"13/6\" --away 2-4\n"
        "  shesh move 4HPwATDgc/ABMA 6-5 --plies 3 --top all\n"
        "  shesh move \"24:2 13:5 8:3 6:5 / bar:1 24:1 13:5 8:3 6:5\" 55 --match 7 --score 5-6\n",
    .fewest_operands = 1,
    .most_operands = 3,
    .run = run,
};

const Command CUBE_COMMAND = {
    .name = "cube",
    .operands = "POSITION",
    .summary = "Say whether to double, and whether to take." ABOUT_POSITIONS,
    .examples = "  shesh cube \"6:3 5:3 4:2 / 6:4 5:3 4:2\"\n"
                "  shesh cube \"6:3 5:3 4:2 / 6:4 5:3 4:2\" --scores --match 5\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};

const Command EVAL_COMMAND = {
    .name = "eval",
    .operands = "POSITION",
    .summary = "Give the chances and the equity before the roll." ABOUT_POSITIONS,
    .examples = "  shesh eval start --json\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};

const Command ROLLS_COMMAND = {
    .name = "rolls",
    .operands = "POSITION [DICE]",
    .summary = "Show how each of the 21 rolls plays, and what it is worth." ABOUT_POSITIONS,
    .examples = "  shesh rolls start\n"
                "  shesh rolls start 43 --play \"24/21 13/9\" --play \"13/10 13/9\"\n",
    .fewest_operands = 1,
    .most_operands = 3,
    .run = run,
};

const Command LEGAL_COMMAND = {
    .name = "legal",
    .operands = "POSITION [DICE]",
    .summary = "List the legal plays of a roll." ABOUT_POSITIONS,
    .examples = "  shesh legal start 66\n",
    .fewest_operands = 1,
    .most_operands = 3,
    .run = run,
};

const Command SHOW_COMMAND = {
    .name = "show",
    .operands = "POSITION [DICE]",
    .summary = "Draw the board, and give its IDs." ABOUT_POSITIONS,
    .examples = "  shesh show XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10\n",
    .fewest_operands = 1,
    .most_operands = 3,
    .run = run,
};
