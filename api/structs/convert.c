#include "api/structs/convert.h"

#include "engine/formats/notation.h"

#include <stdio.h>

_Static_assert((int)SHESH_MAX_PLAYS == MAX_PLAYS && (int)SHESH_PLACES == PLACES,
               "the header agrees");

shesh_probs public_probs(Chances chances)
{
    double probs[PROBS];
    for (int i = 0; i < PROBS; i++)
        probs[i] = chance_of(chances, PROB_RESULTS[i]);
    return (shesh_probs){probs[0], probs[1], probs[2], probs[3], probs[4]};
}

shesh_play public_play(const JudgedPlay *judged)
{
    Play ordered = play_in_order(&judged->play);
    shesh_play play = {.step_count = ordered.count,
                       .plies = judged->plies,
                       .equity = judged->equity,
                       .equity_se = judged->standard_error,
                       .probs = public_probs(judged->chances)};
    snprintf(play.text, sizeof play.text, "%s", play_text(&ordered).text);
    for (int i = 0; i < ordered.count; i++) {
        play.steps[i][0] = ordered.steps[i].from;
        play.steps[i][1] = ordered.steps[i].to;
    }
    return play;
}

shesh_cube public_cube(const CubeDecision *decision)
{
    shesh_cube cube = {.probs = public_probs(decision->chances),
                       .no_double = decision->no_double,
                       .double_take = decision->double_take,
                       .double_pass = decision->double_pass,
                       .no_double_se = decision->standard_errors[0],
                       .double_take_se = decision->standard_errors[1],
                       .should_double = should_double(decision),
                       .should_take = should_take(decision),
                       .should_beaver = should_beaver(decision),
                       .plies = decision->plies};
    snprintf(cube.action, sizeof cube.action, "%s", cube_action_words(decision));
    return cube;
}

shesh_board public_board(const Board *board)
{
    shesh_board plain;
    memcpy(plain.checkers[0], board->own.at, PLACES);
    memcpy(plain.checkers[1], board->opp.at, PLACES);
    return plain;
}
