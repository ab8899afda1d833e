#include "study/assumptions.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

PRINTF_LIKE(2) static void warn(const Assumptions *assumptions, const char *format, ...)
{
    PrintableText warning;
    va_list values;
    va_start(values, format);
    vsnprintf(warning.text, sizeof warning.text, format, values);
    va_end(values);
    assumptions->warn(assumptions->context, warning.text);
}

static void assume_cube(const Assumptions *assumptions, const Match *match, Rules *rules)
{
    Rules assumed = assumptions->rules;
    int highest = match_highest_cube(match);
    if (assumed.cubeless && highest > 1)
        warn(assumptions, "--cubeless does not apply to %s, in which the cube is used",
             assumptions->file);
    rules->cubeless |= assumed.cubeless && highest == 1;

    if (!assumptions->gives_max_cube || assumed.max_cube == rules->max_cube)
        return;
    if (rules->max_cube_stated) {
        warn(assumptions, "--max-cube does not apply to %s, which gives a limit of %d",
             assumptions->file, rules->max_cube);
    } else if (assumed.max_cube != NO_CUBE_LIMIT && highest > assumed.max_cube) {
        warn(assumptions, "--max-cube does not apply to %s, in which the cube reaches %d",
             assumptions->file, highest);
    } else {
        rules->max_cube = assumed.max_cube;
        rules->max_cube_stated = assumed.max_cube != NO_CUBE_LIMIT;
    }
}

void assume_rules(const Assumptions *assumptions, Match *match)
{
    Rules rules = match->rules;
    if (match->length == MONEY) {
        rules.jacoby |= assumptions->rules.jacoby && !match->states_jacoby;
        rules.beavers |= assumptions->rules.beavers && !match->states_beavers;
    }
    assume_cube(assumptions, match, &rules);
    match_set_rules(match, rules);
}

/* GNU Backgammon's .mat files do not say when there was no cube. */
static void warn_if_cubeless(const Assumptions *assumptions, const Review *review)
{
    int missed = 0;
    for (int i = 0; i < grade_count(&review->analysis); i++) {
        const Grade *grade = grade_at(&review->analysis, i);
        missed += grade->kind == GRADE_DOUBLE && is_mistake(grade);
    }
    if (missed > 0 && match_game_count(&review->match) > 1 &&
        match_highest_cube(&review->match) == 1 && !assumptions->gives_cubeless)
        warn(assumptions,
             "%s has missed doubles and no double at all: if it was played without the "
             "cube, give --cubeless",
             assumptions->file);
}

static void warn_if_position(const Assumptions *assumptions, const Match *match)
{
    const Game *game = match_game(match, 0);
    bool has_choice = game_length(game) > 1 ||
                      (game_length(game) == 1 && game_action(game, 0)->kind != ACTION_UNRECORDED);
    if (match_game_count(match) == 1 && game->is_set_up && !game_is_over(game) && !has_choice)
        warn(assumptions,
             "%s holds one position and nothing to grade: ask 'shesh move' or 'shesh cube' "
             "about it",
             assumptions->file);
}

void check_assumptions(const Assumptions *assumptions, const Review *review)
{
    warn_if_position(assumptions, &review->match);
    warn_if_cubeless(assumptions, review);
}
