#include "cli/support/table_options.h"

#include "base/text.h"
#include "engine/position_text.h"

#include <stdio.h>

static const Field RULES_FIELDS[] = {
    {"cubeless", FIELD_BOOL, offsetof(Rules, cubeless), .help = "play without the cube"},
    {"max-cube", FIELD_INT, offsetof(Rules, max_cube), "the cube's limit; 0 for none",
     .high = LARGEST_CUBE},
    {"jacoby", FIELD_BOOL, offsetof(Rules, jacoby),
     .help = "for money: gammons count only after a double"},
    {"beavers", FIELD_BOOL, offsetof(Rules, beavers),
     .help = "for money: a taker may redouble at once"},
    {"opening", FIELD_WORD, offsetof(Rules, opening), "reroll: the starter throws both dice afresh",
     .words = OPENING_NAMES},
    {"triple", FIELD_WORD, offsetof(Rules, triple), "when a win counts three times",
     .words = TRIPLE_NAMES},
    {0},
};

static const char *const OWNER_NAMES[] = {"me", "opp", "centre", "center", NULL};

static const Field SITUATION_FIELDS[] = {
    {"cube", FIELD_INT, offsetof(Situation, cube), "the cube's value", .low = 1,
     .high = LARGEST_CUBE},
    {"owner", FIELD_WORD, offsetof(Situation, owner), "who has the cube; me is on roll",
     .words = OWNER_NAMES},
    {"match", FIELD_INT, offsetof(Situation, length), "match length; 0 for money",
     .high = LARGEST_SCORE},
    {"score", FIELD_TEXT, offsetof(Situation, score),
     .help = "A-B: points won so far, the side on roll first"},
    {"crawford", FIELD_BOOL, offsetof(Situation, crawford), .help = "this is the Crawford game"},
    {0},
};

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

static bool read_score(const char *text, Score *score, Error *error)
{
    char copy[MAX_FIELD_TEXT];
    snprintf(copy, sizeof copy, "%s", text);
    char *second = copy + strcspn(copy, "-:,");
    if (second == copy || *second == '\0')
        return bad_input(error, "--score: '%.40s' is not a score such as 2-4", text);
    *second++ = '\0';
    if (!is_match(*score))
        return bad_input(error, "--score needs a match length: give --match too");
    return (parse_int(text_trim(copy), 0, LARGEST_SCORE, &score->own, error) &&
            parse_int(text_trim(second), 0, LARGEST_SCORE, &score->opp, error)) ||
           failed_in(error, "--score");
}

bool apply_to_position(const Invocation *invocation, const Situation *situation, Position *position,
                       Error *error)
{
    Score *score = &position->score;
    if (was_given(invocation, "cube"))
        position->cube.value = situation->cube;
    if (was_given(invocation, "owner"))
        position->cube.owner =
            situation->owner < OWNER_CENTRE ? (Owner)situation->owner : OWNER_CENTRE;
    if (was_given(invocation, "match") && situation->length != score->length)
        *score = is_match(*score) && situation->length != MONEY
                     ? (Score){situation->length, score->own, score->opp, false}
                     : (Score){.length = situation->length};
    if (was_given(invocation, "score") && !read_score(situation->score, score, error))
        return false;
    if (was_given(invocation, "crawford"))
        score->crawford = situation->crawford;
    else if (was_given(invocation, "score"))
        score->crawford &= is_match_point(*score);
    return apply_given(invocation, RULES_FIELDS, &position->rules, error) &&
           check_rules(invocation, &position->rules, score->length, error);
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
