#include "study/grade.h"

#include "base/common.h"
#include "eval/deep/deep.h"
#include "study/reasons/cube.h"
#include "study/reasons/play.h"

#include <assert.h>
#include <math.h>

/* XG does not count a decision whose choices differ by less than MEANINGLESS. Nor does it count not
 * doubling if a double would lose OBVIOUS or more, or if the equity is below HOPELESS. */
static const float MEANINGLESS = 0.001F, OBVIOUS = 0.2F, HOPELESS = -0.9F;

/* A deep analysis first searches every decision at two plies. It then looks deeply at those
 * where the player chose otherwise, or where the best two choices are closer than this. */
enum { FIRST_LOOK_PLIES = 2 };
static const float CLOSE_PLAYS = 0.015F, CLOSE_CUBE = 0.05F;

static SearchLimits first_look(const SearchLimits *limits)
{
    SearchLimits first = *limits;
    first.plies = limits->deep ? MIN(limits->plies, FIRST_LOOK_PLIES) : limits->plies;
    return first;
}

static bool are_all_alike(const Ranking *ranking)
{
    for (int i = 1; i < ranking->count; i++)
        if (play_loss(ranking, i) >= MEANINGLESS)
            return false;
    return true;
}

static float seat_zero_chance(const Stakes *stakes, const Position *position, Chances chances,
                              float equity)
{
    float chance = stakes->is_money ? win_chance(chances) : (float)stakes_absolute(stakes, equity);
    return position->seat == 0 ? chance : 1 - chance;
}

Grade grade_by_ranking(const Stakes *stakes, const Position *position, const Ranking *ranking,
                       const Play *made)
{
    int place = place_in_ranking(&position->board, ranking, made);
    assert(place >= 0 && place < ranking->count);
    const JudgedPlay *judged = &ranking->plays[place];
    Grade grade = {.kind = GRADE_PLAY,
                   .seat = position->seat,
                   .position = *position,
                   .made = *made,
                   .best = ranking->plays[0].play,
                   .loss = play_loss(ranking, place),
                   .chance = seat_zero_chance(stakes, position, judged->chances, judged->equity)};
    for (int i = 0; i < ranking->count; i++)
        if (i < BEST_PLAYS_KEPT || i == place)
            grade.plays[grade.play_count++] =
                (GradedPlay){.judged = ranking->plays[i],
                             .loss = play_loss(ranking, i),
                             .is_estimated = is_loss_estimated(ranking, i),
                             .was_made = i == place};
    return grade;
}

void explain_play_grade(Searcher *searcher, const Ranking *ranking, Grade *grade)
{
    int place = place_in_ranking(&grade->position.board, ranking, &grade->made);
    if (place == 0)
        return;
    Comparison comparison;
    compare_with_best(&grade->position, ranking, place, &comparison);
    grade->reasons = play_reasons(searcher, &comparison);
}

bool grade_play(Searcher *searcher, const SearchLimits *limits, const Position *position,
                const Play *play, Grade *grade)
{
    PlayList legal;
    generate_plays(&position->board, position->dice, &legal);
    if (legal.count == 1)
        return false;
    NamedPlays named = {.plays = play, .count = 1};
    SearchLimits first = first_look(limits);
    const Ranking *ranking = rank_plays(searcher, position, &first, named);
    if (limits->deep && !are_all_alike(ranking) &&
        (place_in_ranking(&position->board, ranking, play) > 0 ||
         play_loss(ranking, 1) < CLOSE_PLAYS))
        ranking = rank_plays_deeply(searcher, position, limits, named);
    *grade = grade_by_ranking(searcher_stakes(searcher), position, ranking, play);
    if (are_all_alike(ranking))
        return false;
    explain_play_grade(searcher, ranking, grade);
    return true;
}

static bool is_answer(ActionKind kind)
{
    return kind != ACTION_PLAY && kind != ACTION_DOUBLE;
}

ActionKind best_cube_action(const CubeDecision *decision, bool is_answer)
{
    if (is_answer)
        return best_answer(decision);
    return should_double(decision) ? ACTION_DOUBLE : ACTION_PLAY;
}

float cube_action_loss(const CubeDecision *decision, ActionKind made)
{
    return is_answer(made) ? MAX(answer_loss(decision, equity_of_answer(decision, made)), 0)
                           : doubling_loss(decision, made == ACTION_DOUBLE);
}

Grade grade_by_cube(const Stakes *stakes, const Position *position, const CubeDecision *decision,
                    ActionKind made)
{
    Grade grade = {
        .kind = is_answer(made) ? GRADE_TAKE : GRADE_DOUBLE,
        .seat = position->seat ^ is_answer(made),
        .position = *position,
        .made_cube = made,
        .best_cube = best_cube_action(decision, is_answer(made)),
        .cube = *decision,
        .loss = cube_action_loss(decision, made),
        .chance = seat_zero_chance(stakes, position, decision->chances, best_equity(decision))};
    grade.position.dice = (Dice){0};
    return grade;
}

void explain_cube_grade(Searcher *searcher, Grade *grade)
{
    grade->reasons =
        cube_reasons(searcher, (CubeQuestion){.position = &grade->position,
                                              .decision = &grade->cube,
                                              .is_for_taker = grade->kind == GRADE_TAKE,
                                              .was_beavered = grade->made_cube == ACTION_BEAVER,
                                              .was_wrong = grade->loss > 0});
}

bool grade_cube(Searcher *searcher, const SearchLimits *limits, const Position *position,
                ActionKind made, Grade *grade)
{
    if (why_no_double(position))
        return false;

    /* Most turns are plainly no double, so the search may stop early. It goes to the full depth
     * if the cube was turned, or should have been. */
    SearchLimits first = first_look(limits);
    CubeDecision decision = choose_cube(searcher, position, &first, is_answer(made));
    if (decision.plies < first.plies && (made != ACTION_PLAY || should_double(&decision)))
        decision = judge_cube(searcher, position, &first);
    float margin = fabsf(is_answer(made) ? decision.double_take - decision.double_pass
                                         : equity_if_doubled(&decision) - decision.no_double);
    if (limits->deep &&
        (cube_action_loss(&decision, made) > 0 || (margin < CLOSE_CUBE && margin >= MEANINGLESS)))
        decision = judge_cube_deeply(searcher, position, limits,
                                     is_answer(made) ? ABOUT_TAKE : ABOUT_DOUBLE);
    *grade = grade_by_cube(searcher_stakes(searcher), position, &decision, made);
    if (grade->made_cube != grade->best_cube)
        explain_cube_grade(searcher, grade);

    float gain = equity_if_doubled(&decision) - decision.no_double;
    bool is_obvious = fabsf(gain) < MEANINGLESS || gain <= -OBVIOUS ||
                      (gain < 0 && decision.no_double < HOPELESS);
    return made != ACTION_PLAY || !is_obvious;
}
