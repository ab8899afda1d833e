#include "engine/formats/situation.h"

#include "base/text.h"

#include <stdio.h>

const Field RULES_FIELDS[] = {
    {"cubeless", FIELD_BOOL, offsetof(Rules, cubeless), .help = "play without the cube",
     .is_negatable = true},
    {"max-cube", FIELD_INT, offsetof(Rules, max_cube), "the cube's limit; 0 for none",
     .high = LARGEST_CUBE},
    {"jacoby", FIELD_BOOL, offsetof(Rules, jacoby),
     .help = "for money: gammons count only after a double", .is_negatable = true},
    {"beavers", FIELD_BOOL, offsetof(Rules, beavers),
     .help = "for money: a taker may redouble at once", .is_negatable = true},
    {"opening", FIELD_WORD, offsetof(Rules, opening), "reroll: the starter throws both dice afresh",
     .words = OPENING_NAMES},
    {"triple", FIELD_WORD, offsetof(Rules, triple), "when a win counts three times",
     .words = TRIPLE_NAMES},
    {0},
};

static const char *const OWNER_NAMES[] = {"me", "opp", "centre", "center", NULL};

const Field SITUATION_FIELDS[] = {
    {"cube", FIELD_INT, offsetof(Situation, cube), "the cube's value", .low = 1,
     .high = LARGEST_CUBE},
    {"owner", FIELD_WORD, offsetof(Situation, owner), "who has the cube; me is on roll",
     .words = OWNER_NAMES},
    {"match", FIELD_INT, offsetof(Situation, length), "match length; 0 for money",
     .high = LARGEST_SCORE},
    {"score", FIELD_TEXT, offsetof(Situation, score),
     .help = "A-B: points won so far, the side on roll first"},
    {"crawford", FIELD_BOOL, offsetof(Situation, crawford), .help = "this is the Crawford game",
     .is_negatable = true},
    {0},
};

static bool read_score(const char *text, Score *score, Error *error)
{
    char copy[MAX_FIELD_TEXT];
    snprintf(copy, sizeof copy, "%s", text);
    char *second = copy + strcspn(copy, "-:,");
    if (second == copy || *second == '\0')
        return bad_input(error, "'%.40s' is not a score such as 2-4", text);
    *second++ = '\0';
    if (!is_match(*score))
        return bad_input(error, "a score needs a match length: give --match too");
    if (!parse_int(text_trim(copy), 0, LARGEST_SCORE, &score->own, error) ||
        !parse_int(text_trim(second), 0, LARGEST_SCORE, &score->opp, error))
        return false;
    score->crawford &= is_match_point(*score);
    return true;
}

static Score at_length(Score score, int length)
{
    if (length == score.length)
        return score;
    return is_match(score) && length != MONEY ? (Score){length, score.own, score.opp, false}
                                              : (Score){.length = length};
}

bool position_set(Position *position, const char *name, const char *value, Error *error)
{
    const Field *rule = field_find(RULES_FIELDS, name);
    const Field *field = field_find(SITUATION_FIELDS, name);
    Situation given = {0};
    if (rule) {
        position->rules.max_cube_stated |= strcmp(name, "max-cube") == 0;
        return field_parse(rule, value, &position->rules, error);
    }
    if (!field)
        return bad_input(error, "a position has no setting '%.40s'", name);
    if (!field_parse(field, value, &given, error))
        return false;

    if (strcmp(name, "cube") == 0)
        position->cube.value = given.cube;
    else if (strcmp(name, "owner") == 0)
        position->cube.owner = given.owner < OWNER_CENTRE ? (Owner)given.owner : OWNER_CENTRE;
    else if (strcmp(name, "match") == 0)
        position->score = at_length(position->score, given.length);
    else if (strcmp(name, "crawford") == 0)
        position->score.crawford = given.crawford;
    return strcmp(name, "score") != 0 || read_score(given.score, &position->score, error);
}

bool check_asked_rules(const Rules *asked, int match_length, Error *error)
{
    if (asked->max_cube != NO_CUBE_LIMIT && !is_cube_value(asked->max_cube))
        return bad_input(error, "--max-cube must be a power of two, or 0 for no limit, not %d",
                         asked->max_cube);
    if (match_length != MONEY && (asked->jacoby || asked->beavers))
        return bad_input(error, "the Jacoby rule and beavers belong to money play, not to a match");
    return true;
}
