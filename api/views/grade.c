#include "api/views/grade.h"

#include "base/common.h"
#include "eval/position_kind.h"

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

static Choice cube_choice(const Grade *grade, ActionKind action)
{
    const CubeDecision *cube = &grade->cube;
    Choice choice = {choice_text(grade, &grade->made, action), cube->chances,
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

int list_choices(const Grade *grade, Choice choices[MAX_CHOICES])
{
    int count = 0;
    for (const GradedPlay *play = grade->plays; play < grade->plays + grade->play_count; play++)
        choices[count++] = (Choice){play_text(&play->judged.play),
                                    play->judged.chances,
                                    play->judged.equity,
                                    play->loss,
                                    play->is_estimated,
                                    play->was_made};
    if (grade->kind == GRADE_PLAY)
        return count;
    ActionKind last = grade->kind == GRADE_DOUBLE                                   ? ACTION_DOUBLE
                      : grade->cube.can_beaver || grade->made_cube == ACTION_BEAVER ? ACTION_BEAVER
                                                                                    : ACTION_PASS;
    choices[count++] = cube_choice(grade, grade->best_cube);
    for (ActionKind action = grade->kind == GRADE_DOUBLE ? ACTION_PLAY : ACTION_TAKE;
         action <= last; action++)
        if (action != grade->best_cube)
            choices[count++] = cube_choice(grade, action);
    return count;
}

static json_t *candidates_json(const Grade *grade)
{
    Choice choices[MAX_CHOICES];
    int count = list_choices(grade, choices);
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_t *choice =
            json_pack("{ss so so sb sb so}", grade->kind == GRADE_PLAY ? "play" : "action",
                      choices[i].name.text, "equity", json_rounded(choices[i].equity), "loss",
                      json_rounded(choices[i].loss), "estimated", choices[i].is_estimated, "made",
                      choices[i].was_made, "probs", json_probs(choices[i].chances));
        if (grade->kind == GRADE_PLAY)
            json_object_set_new(choice, "steps", json_steps(&grade->plays[i].judged.play));
        json_array_append_new(list, choice);
    }
    return list;
}

json_t *brief_grade_json(const Grade *grade)
{
    static const char *const KINDS[] = {"play", "double", "take"};
    json_t *object = json_pack("{ss}", "kind", KINDS[grade->kind]);
    set_xgid(object, &grade->position);
    set_text(object, "made", made_text(grade).text);
    set_text(object, "best", best_text(grade).text);
    set_number(object, "loss", grade->loss);
    return object;
}

json_t *grade_json(const Grade *grade)
{
    json_t *object = json_pack("{si}", "player", grade->seat);
    json_object_update_new(object, brief_grade_json(grade));
    set_number(object, "chance", grade->chance);
    set_text(object, "position_kind", POSITION_KIND_NAMES[position_kind(&grade->position.board)]);
    if (grade->kind == GRADE_PLAY) {
        json_object_set_new(object, "dice", json_dice(grade->position.dice));
        json_object_set_new(object, "made_steps", json_steps(&grade->made));
        json_object_set_new(object, "best_steps", json_steps(&grade->best));
    } else {
        set_text(object, "action", cube_action_words(&grade->cube));
        set_number(object, "no_double", grade->cube.no_double);
        set_number(object, "double_take", grade->cube.double_take);
        set_number(object, "double_pass", grade->cube.double_pass);
    }
    json_object_set_new(object, "candidates", candidates_json(grade));
    return object;
}

void write_choices(Page *out, const Grade *grade)
{
    Choice choices[MAX_CHOICES];
    int count = list_choices(grade, choices);
    say(out, "%s  %-26s Equity    Loss   Win%%    G%%  Lose G%%%s\n", styled(out, STYLE_DIM), "",
        styled(out, STYLE_PLAIN));
    for (const Choice *choice = choices; choice < choices + count; choice++)
        say(out, "%s%c %-26s %+.3f  %c%.3f  %5.1f %5.1f    %5.1f%s\n",
            styled(out, choice == choices ? STYLE_GREEN : STYLE_PLAIN),
            choice->was_made ? '>' : ' ', choice->name.text, choice->equity,
            choice->is_estimated ? '~' : ' ', choice->loss, 100 * win_chance(choice->chances),
            100 * chance_of(choice->chances, PROB_RESULTS[PROB_WIN_GAMMON]),
            100 * chance_of(choice->chances, PROB_RESULTS[PROB_LOSE_GAMMON]),
            styled(out, STYLE_PLAIN));
}
