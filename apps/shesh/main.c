#include "apps/arena/commands.h"
#include "apps/shesh/commands.h"

static const Program SHESH = {
    .name = "shesh",
    .summary = "A backgammon (shesh-besh) bot that learned by playing itself.",
    .examples = "  shesh move start 31\n"
                "  shesh cube \"6:3 5:3 4:2 / 6:4 5:3 4:2\" --match 7 --score 2-4\n"
                "  shesh arena shesh,plies=0 heuristic --games 1000\n",
    .commands =
        (const Command *const[]){&MOVE_COMMAND, &CUBE_COMMAND, &EVAL_COMMAND, &LEGAL_COMMAND,
                                 &SHOW_COMMAND, &ROLLS_COMMAND, &ROLLOUT_COMMAND, &ARENA_COMMAND,
                                 &MERGE_COMMAND, &ANALYZE_COMMAND, &PROFILE_COMMAND, &QUIZ_COMMAND,
                                 &CONVERT_COMMAND, &PLAY_COMMAND, &SERVE_COMMAND, &EXTERNAL_COMMAND,
                                 &UBGI_COMMAND, NULL},
};

int main(int argc, char **argv)
{
    return program_main(&SHESH, argc, argv);
}
