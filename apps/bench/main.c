#include "apps/bench/commands.h"

static const Program BENCH = {
    "shesh-bench",
    "Measure shesh's speed and judgement, and export its nets and positions.",
    "  shesh-bench speed\n"
    "  shesh-bench perft start 3\n"
    "  shesh-bench rate --bot shesh,plies=0 --bot gnubg,plies=0\n",
    (const Command *const[]){&SPEED_COMMAND, &PERFT_COMMAND, &RATE_COMMAND, &YARDSTICK_COMMAND,
                             &SCORE_COMMAND, &POSITIONS_COMMAND, &EXPORT_COMMAND, &FIT_CUBE_COMMAND,
                             &CHECK_CUBE_COMMAND, &GAPS_COMMAND, &FIT_LEVELS_COMMAND,
                             &FIT_SEARCH_COMMAND, NULL},
};

int main(int argc, char **argv)
{
    return program_main(&BENCH, argc, argv);
}
