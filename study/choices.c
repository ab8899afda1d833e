#include "study/choices.h"

#include "eval/answer.h"

#include <assert.h>
#include <stdio.h>

static PlayText choice_text(const Grade *grade, const Play *play, ActionKind cube_action)
{
    PlayText text = play_text(play);
    if (grade->kind != GRADE_PLAY)
        snprintf(text.text, sizeof text.text, "%s", cube_action_name(cube_action));
    return text;
}

PlayText made_text(const Grade *grade)
{
    return choice_text(grade, &grade->made, grade->made_cube);
}

PlayText best_text(const Grade *grade)
{
    if (grade->kind == GRADE_DOUBLE && grade->made_cube == ACTION_DOUBLE &&
        is_too_good(&grade->cube))
        return (PlayText){"too good"};
    return choice_text(grade, &grade->best, grade->best_cube);
}

const char *better_choice(const char *best)
{
    return strcmp(best, "too good") == 0 ? "to play on for a gammon" : best;
}

static Choice cube_choice(const Grade *grade, ActionKind action)
{
    const CubeDecision *cube = &grade->cube;
    Choice choice = {.name = choice_text(grade, &grade->made, action),
                     .chances = cube->chances,
                     .loss = cube_action_loss(cube, action),
                     .was_made = action == grade->made_cube};
    if (grade->kind == GRADE_TAKE) {
        choice.chances = chances_flipped(cube->chances);
        choice.equity = -equity_of_answer(cube, action);
    } else {
        choice.equity = action == ACTION_DOUBLE ? equity_if_doubled(cube) : cube->no_double;
    }
    return choice;
}

static int list_cube_choices(const Grade *grade, Choice choices[MAX_CHOICES])
{
    ActionKind first = ACTION_PLAY;
    ActionKind last = ACTION_DOUBLE;
    if (grade->kind == GRADE_TAKE) {
        first = ACTION_TAKE;
        last = grade->cube.can_beaver || grade->made_cube == ACTION_BEAVER ? ACTION_BEAVER
                                                                           : ACTION_PASS;
    }
    int count = 0;
    choices[count++] = cube_choice(grade, grade->best_cube);
    for (ActionKind action = first; action <= last; action++)
        if (action != grade->best_cube)
            choices[count++] = cube_choice(grade, action);
    return count;
}

int list_choices(const Grade *grade, Choice choices[MAX_CHOICES])
{
    if (grade->kind != GRADE_PLAY)
        return list_cube_choices(grade, choices);
    assert(grade->play_count <= MAX_CHOICES);
    for (int i = 0; i < grade->play_count; i++) {
        const GradedPlay *play = &grade->plays[i];
        choices[i] = (Choice){.name = play_text(&play->judged.play),
                              .chances = play->judged.chances,
                              .equity = play->judged.equity,
                              .loss = play->loss,
                              .is_estimated = play->is_estimated,
                              .was_made = play->was_made};
    }
    return grade->play_count;
}

static bool check_action(const Position *position, ActionKind action, Error *error)
{
    if (is_rolled(position->dice))
        return bad_input(error, "the dice are rolled: give a play");
    if (position->offer != OFFER_DOUBLE)
        return action <= ACTION_DOUBLE || bad_input(error, "there is no double to answer");
    return action == ACTION_TAKE || action == ACTION_PASS ||
           (action == ACTION_BEAVER && may_beaver(position)) ||
           bad_input(error, "answer the double: take or pass");
}

bool grade_choice(Searcher *searcher, const SearchLimits *limits, const Position *position,
                  NamedPlays play, const ActionKind *action, Grade *grade, Error *error)
{
    Answer answer;
    if ((action && !check_action(position, *action, error)) ||
        !find_answer(is_rolled(position->dice) ? ASK_MOVE : ASK_CUBE, position, play, searcher,
                     limits, &answer, error))
        return false;
    if (answer.ranking) {
        *grade = grade_by_ranking(&answer.stakes, &answer.position, answer.ranking,
                                  play.count ? play.plays : &answer.ranking->plays[0].play);
        explain_play_grade(searcher, answer.ranking, grade);
    } else {
        *grade = grade_by_cube(
            &answer.stakes, &answer.position, &answer.cube,
            action ? *action : best_cube_action(&answer.cube, position->offer == OFFER_DOUBLE));
        explain_cube_grade(searcher, grade);
    }
    return true;
}
