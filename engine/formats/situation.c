#include "engine/formats/situation.h"

#include "base/common.h"
#include "base/text.h"
#include "engine/formats/turn_text.h"

#include <ctype.h>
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

const Field VARIANT_FIELDS[] = {
    {"variant", FIELD_WORD, offsetof(Rules, variant), "where the checkers start",
     .words = VARIANT_NAMES},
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
    {"away", FIELD_TEXT, offsetof(Situation, away),
     .help = "A-B: points needed, the side on roll first; or dmp, gammon-go, gammon-save"},
    {"crawford", FIELD_BOOL, offsetof(Situation, crawford), .help = "this is the Crawford game",
     .is_negatable = true},
    {0},
};

static bool read_pair(const char *text, int least, int *own, int *opp, Error *error)
{
    char copy[MAX_FIELD_TEXT];
    snprintf(copy, sizeof copy, "%s", text);
    char *second = copy + strcspn(copy, "-:,");
    if (second == copy || *second == '\0')
        return bad_input(error, "'%.40s' is not a score such as 2-4", text);
    *second++ = '\0';
    return parse_int(text_trim(copy), least, LARGEST_SCORE, own, error) &&
           parse_int(text_trim(second), least, LARGEST_SCORE, opp, error);
}

static bool read_score(const char *text, Score *score, Error *error)
{
    if (!read_pair(text, 0, &score->own, &score->opp, error))
        return false;
    score->crawford &= is_match_point(*score);
    return is_match(*score) || bad_input(error, "a score needs a match length: give --match too");
}

/* The match keeps its length if that is long enough. */
static bool read_away(const char *text, Score *score, Error *error)
{
    static const char *const NAMES[] = {"dmp", "gammon-go", "gammon-save", NULL};
    static const int NAMED[][2] = {{1, 1}, {2, 1}, {1, 2}};
    int own = 0;
    int opp = 0;
    int name = 0;
    bool is_named = parse_word(text, NAMES, &name, error);
    if (is_named) {
        own = NAMED[name][0];
        opp = NAMED[name][1];
    } else if (!isdigit((unsigned char)*text)) {
        return bad_input(error, "'%.40s' is not like 2-4, or dmp, gammon-go or gammon-save", text);
    } else if (!read_pair(text, 1, &own, &opp, error)) {
        return false;
    }
    int length = MAX(score->length, MAX(own, opp));
    *score = (Score){length, length - own, length - opp, is_named && own != opp};
    return true;
}

static Score at_length(Score score, int length)
{
    if (length == score.length)
        return score;
    bool fits = is_match(score) && MAX(score.own, score.opp) < length;
    return fits ? (Score){length, score.own, score.opp, false} : (Score){.length = length};
}

bool apply_situation(Position *position, const char *name, const Situation *given, Error *error)
{
    if (strcmp(name, "cube") == 0)
        position->cube.value = given->cube;
    else if (strcmp(name, "owner") == 0)
        position->cube.owner = given->owner < OWNER_CENTRE ? (Owner)given->owner : OWNER_CENTRE;
    else if (strcmp(name, "match") == 0)
        position->score = at_length(position->score, given->length);
    else if (strcmp(name, "crawford") == 0)
        position->score.crawford = given->crawford;
    else if (strcmp(name, "away") == 0)
        return read_away(given->away, &position->score, error);
    return strcmp(name, "score") != 0 || read_score(given->score, &position->score, error);
}

bool position_set(Position *position, const char *name, const char *value, Error *error)
{
    const Field *rule = field_find(RULES_FIELDS, name);
    const Field *field = field_find(SITUATION_FIELDS, name);
    Situation given = {0};
    if (strcmp(name, "after") == 0)
        return make_turn(value, position, error);
    if (rule) {
        position->rules.max_cube_stated |= strcmp(name, "max-cube") == 0;
        return field_parse(rule, value, &position->rules, error);
    }
    if (!field)
        return bad_input(error, "a position has no setting '%.40s'", name);
    return field_parse(field, value, &given, error) &&
           apply_situation(position, name, &given, error);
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

SituationText situation_text(const Position *position)
{
    SituationText out = {""};
    size_t size = sizeof out.text;
    Score score = position->score;
    Cube cube = position->cube;
    if (is_match(score))
        text_append(out.text, size, "Match to %d, %d-%d%s", score.length, score.own, score.opp,
                    score.crawford                              ? ", Crawford game"
                    : is_match_point(score) && score.length > 1 ? ", after Crawford"
                                                                : "");
    else
        text_append(out.text, size, "Money play%s%s", position->rules.jacoby ? ", Jacoby rule" : "",
                    position->rules.beavers ? ", beavers" : "");

    if (position->rules.cubeless)
        text_append(out.text, size, ", no cube");
    else if (cube.owner != OWNER_CENTRE)
        text_append(out.text, size, ", %s cube on %d",
                    cube.owner == OWNER_OWN ? "own" : "opponent's", cube.value);
    else if (!score.crawford)
        text_append(out.text, size, cube.value > 1 ? ", centred cube on %d" : ", centred cube",
                    cube.value);
    if (position->offer != OFFER_NONE)
        text_append(out.text, size, ", %s offered",
                    position->offer == OFFER_DOUBLE   ? "double"
                    : position->offer == OFFER_BEAVER ? "beaver"
                                                      : "raccoon");
    return out;
}
