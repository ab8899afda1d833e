#include "eval/play/choice_text.h"

#include "base/text.h"
#include "engine/formats/notation.h"

#include <stdio.h>

void write_choice(const Driver *driver, int choice, char *text, size_t size)
{
    if (driver->stage == STAGE_ROLL) {
        Throw thrown = throw_of_choice(driver, choice);
        snprintf(text, size, "%d%d", thrown.first, thrown.second);
        return;
    }
    Action action = action_of_choice(driver, choice);
    snprintf(text, size, "%s",
             driver->stage == STAGE_PLAY ? play_text(&action.play).text
                                         : cube_action_name(action.kind));
}

static bool read_roll(const Driver *driver, const char *text, int *choice, Error *error)
{
    Dice dice;
    if (!dice_parse(text, &dice, error))
        return false;
    int first = awaits_opening_throw(driver) ? text[strcspn(text, "123456")] - '0' : dice.high;
    for (*choice = 0; *choice < driver->choices; ++*choice) {
        Throw thrown = throw_of_choice(driver, *choice);
        if (thrown.first == first && thrown.second == dice.high + dice.low - first)
            return true;
    }
    return bad_input(error, "a tie: throw again");
}

bool read_choice(const Driver *driver, const char *text, int *choice, Error *error)
{
    const Position *now = &match_last_game(&driver->match)->now;
    Action action = {.kind = ACTION_PLAY};
    if (driver->stage == STAGE_ROLL)
        return read_roll(driver, text, choice, error);
    if (driver->stage == STAGE_PLAY) {
        if (!play_parse(text, &now->board, now->dice, &action.play, error))
            return false;
        *choice = choice_of_action(driver, &action);
        return true;
    }
    const char *names[4] = {0};
    for (int i = 0; i < driver->choices; i++)
        names[i] = cube_action_name(action_of_choice(driver, i).kind);
    return parse_word(text, names, choice, error);
}
