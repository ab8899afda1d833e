#include "api/study/summary.h"

#include "base/common.h"
#include "base/hash.h"
#include "eval/position_kind.h"

#include <inttypes.h>

const char *const CUBE_ERROR_NAMES[CUBE_ERRORS] = {"missed double", "wrong double", "wrong take",
                                                   "wrong pass"};

static int cube_error_of(const Grade *grade)
{
    return grade->made_cube == ACTION_BEAVER ? ACTION_TAKE : grade->made_cube;
}

static json_t *tally_json(LossTally tally)
{
    return json_pack("[iiio]", tally.decisions, tally.errors, tally.blunders,
                     json_rounded(tally.loss));
}

LossTally tally_from_json(const json_t *json)
{
    LossTally tally = {0};
    bool is_tally = json_unpack((json_t *)json, "[iiiF!]", &tally.decisions, &tally.errors,
                                &tally.blunders, &tally.loss) == 0;
    return is_tally ? tally : (LossTally){0};
}

static json_t *tallies_json(const LossTally *tallies, const char *const *names, int count)
{
    json_t *object = json_object();
    for (int i = 0; i < count; i++)
        if (tallies[i].decisions > 0)
            json_object_set_new(object, names[i], tally_json(tallies[i]));
    return object;
}

/* The same for any file of the match, whichever seat or name it gives the player. */
static uint64_t hash_of_side(const Match *match, int seat)
{
    enum { TELLING_PLAYS = 10 };
    uint64_t hash = 0;
    int plays = 0;
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *game = match_game(match, number);
        for (int i = 0; i < game_length(game); i++) {
            const Action *action = game_action(game, i);
            if (action->kind != ACTION_PLAY || action->play.count == 0)
                continue;
            Board after = board_after(&action->position.board, &action->play);
            hash = hash_bytes(hash, (uint64_t[]){board_hash(&after), action->seat == seat},
                              2 * sizeof(uint64_t));
            plays++;
        }
    }
    DateText date = match_date(match);
    const char *details[] = {match->names[seat], match->names[!seat], date.text};
    for (int i = 0; plays < TELLING_PLAYS && i < COUNT_OF(details); i++)
        hash = hash_bytes(hash, details[i], strlen(details[i]) + 1);
    return hash;
}

static json_t *hash_json(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

static json_t *games_json(const Analysis *analysis, int seat)
{
    json_t *games = json_array();
    LossTally game = {0};
    for (int i = 0; i < grade_count(analysis); i++) {
        const Grade *grade = grade_at(analysis, i);
        if (grade->seat == seat)
            count_loss(&game, grade->loss);
        if (i + 1 == grade_count(analysis) || grade[1].game != grade->game) {
            json_array_append_new(games, tally_json(game));
            game = (LossTally){0};
        }
    }
    return games;
}

static json_t *side_json(const Review *review, int seat)
{
    const Analysis *analysis = &review->analysis;
    LossTally kinds[POSITION_KINDS] = {0};
    LossTally cube_errors[CUBE_ERRORS] = {0};
    json_t *mistakes = json_array();
    for (int i = 0; i < grade_count(analysis); i++) {
        const Grade *grade = grade_at(analysis, i);
        if (grade->seat != seat)
            continue;
        count_loss(&kinds[position_kind(&grade->position.board)], grade->loss);
        if (grade->kind != GRADE_PLAY && grade->loss > 0)
            count_loss(&cube_errors[cube_error_of(grade)], grade->loss);
        if (grade->loss < ERROR_LOSS)
            continue;
        json_t *mistake = brief_grade_json(grade);
        set_integer(mistake, "game", grade->game + 1);
        set_integer(mistake, "decision", i);
        json_array_append_new(mistakes, mistake);
    }
    return json_pack("{so so so so so so so so}", "name", json_text(review->match.names[seat]),
                     "id", hash_json(hash_of_side(&review->match, seat)), "checker",
                     tally_json(analysis->players[seat].checker), "cube",
                     tally_json(analysis->players[seat].cube), "games", games_json(analysis, seat),
                     "kinds", tallies_json(kinds, POSITION_KIND_NAMES, POSITION_KINDS),
                     "cube_errors", tallies_json(cube_errors, CUBE_ERROR_NAMES, CUBE_ERRORS),
                     "mistakes", mistakes);
}

json_t *summary_json(const Review *review)
{
    const Match *match = &review->match;
    DateText date = match_date(match);
    return json_pack("{so so ss? si so s[oo]}", "id",
                     hash_json(hash_of_side(match, 0) + hash_of_side(match, 1)), "file",
                     json_text(review->file), "date", *date.text ? date.text : NULL, "match_length",
                     match->length, "rules", json_rules(match->rules), "players",
                     side_json(review, 0), side_json(review, 1));
}
