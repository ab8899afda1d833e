#include "cli/support/table_options.h"

#include "base/text.h"
#include "engine/position_text.h"

OptionGroup rules_options(Rules *rules)
{
    *rules = rules_default();
    return (OptionGroup){"Table rules", RULES_FIELDS, rules};
}

OptionGroup situation_options(Situation *situation)
{
    *situation = (Situation){.cube = 1, .owner = OWNER_CENTRE};
    return (OptionGroup){"Cube and score (these override the ID)", SITUATION_FIELDS, situation};
}

bool check_rules(const Invocation *invocation, Rules *rules, int match_length, Error *error)
{
    rules->max_cube_stated |= was_given(invocation, "max-cube");
    if (rules->max_cube != NO_CUBE_LIMIT && !is_cube_value(rules->max_cube))
        return bad_input(error, "--max-cube must be a power of two, or 0 for no limit, not %d",
                         rules->max_cube);
    if (match_length != MONEY && ((rules->jacoby && was_given(invocation, "jacoby")) ||
                                  (rules->beavers && was_given(invocation, "beavers"))))
        return bad_input(error, "the Jacoby rule and beavers belong to money play, not to a match");
    return true;
}

static bool apply_fields(const Invocation *invocation, const Field *fields, Position *position,
                         Error *error)
{
    for (const Field *field = fields; field->name; field++) {
        const char *value = NULL;
        for (int n = 0; (value = given_value(invocation, field->name, n)); n++)
            if (!position_set(position, field->name, value, error))
                return failed_in(error, "--%s", field->name);
    }
    return true;
}

bool apply_to_position(const Invocation *invocation, Position *position, Error *error)
{
    return apply_fields(invocation, SITUATION_FIELDS, position, error) &&
           apply_fields(invocation, RULES_FIELDS, position, error) &&
           check_rules(invocation, &position->rules, position->score.length, error);
}

bool position_from_operands(const Invocation *invocation, int end, Position *position, Error *error)
{
    if (end == 1)
        return position_parse_with_dice(invocation->operands[0], position, error);
    char dice[64] = "";
    for (int i = 1; i < end; i++)
        text_append(dice, sizeof dice, "%s%s", i > 1 ? " " : "", invocation->operands[i]);
    if (!position_parse(invocation->operands[0], position, error))
        return false;
    position->offer = OFFER_NONE;
    return dice_parse(dice, &position->dice, error);
}
