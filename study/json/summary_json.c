/* Users store summaries, so whatever a release has written here must go on being read. */
#include "study/json/json.h"

#include "base/common.h"

#include <inttypes.h>

static const char *const KIND_NAMES[] = {
    [GRADE_PLAY] = "play", [GRADE_DOUBLE] = "double", [GRADE_TAKE] = "take", NULL};

/* No match has so many decisions, and the sums over a career then fit an int. */
enum { LARGEST_COUNT = 50000 };

json_t *id_json(uint64_t id)
{
    return json_sprintf("%016" PRIx64, id);
}

json_t *mistake_json(const Mistake *mistake)
{
    return json_pack("{ss so so* so so so}", "kind", KIND_NAMES[mistake->kind], "xgid",
                     json_text(mistake->xgid.text), "cubeless",
                     is_without_cube(mistake) ? json_true() : NULL, "made",
                     json_text(mistake->made.text), "best", json_text(mistake->best.text), "loss",
                     json_rounded(mistake->loss));
}

json_t *placed_mistake_json(const Mistake *mistake)
{
    json_t *object = mistake_json(mistake);
    set_integer(object, "game", mistake->game);
    set_integer(object, "decision", mistake->decision);
    return object;
}

static json_t *tally_json(LossTally tally)
{
    return json_pack("[iiio]", tally.decisions, tally.errors, tally.blunders,
                     json_rounded(tally.loss));
}

static json_t *named_tallies_json(const LossTally *tallies, const char *const *names, int count)
{
    json_t *object = json_object();
    for (int i = 0; i < count; i++)
        if (tallies[i].decisions > 0)
            json_object_set_new(object, names[i], tally_json(tallies[i]));
    return object;
}

static json_t *player_json(const PlayerSummary *player)
{
    json_t *games = JSON_LIST(i, player->game_count, tally_json(player->games[i]));
    json_t *mistakes =
        JSON_LIST(i, player->mistake_count, placed_mistake_json(&player->mistakes[i]));
    return json_pack(
        "{so so so so so so so so}", "name", json_text(player->name), "id", id_json(player->id),
        "checker", tally_json(player->checker), "cube", tally_json(player->cube), "games", games,
        "kinds", named_tallies_json(player->kinds, POSITION_KIND_NAMES, POSITION_KINDS),
        "cube_errors", named_tallies_json(player->cube_errors, CUBE_ERROR_NAMES, CUBE_ERRORS),
        "mistakes", mistakes);
}

json_t *summary_json(const Summary *summary)
{
    return json_pack("{so so ss? si so s[oo]}", "id", id_json(summary->id), "file",
                     json_text(summary->file), "date",
                     *summary->date.text ? summary->date.text : NULL, "match_length",
                     summary->match_length, "rules", json_rules(summary->rules), "players",
                     player_json(&summary->players[0]), player_json(&summary->players[1]));
}

/* As json_unpack(), with its complaint as the error. */
static bool unpack(const json_t *json, Error *error, const char *format, ...)
{
    json_error_t cause;
    va_list values;
    va_start(values, format);
    int status = json_vunpack_ex((json_t *)json, &cause, 0, format, values);
    va_end(values);
    return status == 0 || bad_input(error, "%s", cause.text);
}

static void copy_text(char *text, size_t size, const char *from)
{
    snprintf(text, size, "%s", from);
    text_make_printable(text);
}

/* Some languages write every number with a point, so 3.0 is a count too. */
static bool read_count(const json_t *json, int *count, Error *error)
{
    double value = json_number_value(json);
    if (!json_is_number(json) || value < 0 || value > LARGEST_COUNT)
        return bad_input(error, "a count is missing, or is not from 0 to %d", LARGEST_COUNT);
    *count = (int)value;
    return true;
}

static bool read_tally(const json_t *json, LossTally *tally, Error *error)
{
    const json_t *counts[3];
    return unpack(json, error, "[oooF!]", &counts[0], &counts[1], &counts[2], &tally->loss) &&
           read_count(counts[0], &tally->decisions, error) &&
           read_count(counts[1], &tally->errors, error) &&
           read_count(counts[2], &tally->blunders, error);
}

static bool read_named_tallies(const json_t *object, const char *const *names, int count,
                               LossTally *tallies, Error *error)
{
    for (int i = 0; i < count; i++) {
        const json_t *tally = json_object_get(object, names[i]);
        if (tally && !read_tally(tally, &tallies[i], error))
            return false;
    }
    return true;
}

static bool read_mistake(const json_t *json, Mistake *mistake, Error *error)
{
    const char *kind = NULL;
    const char *xgid = NULL;
    const char *made = NULL;
    const char *best = NULL;
    if (!unpack(json, error, "{ss ss ss ss sF}", "kind", &kind, "xgid", &xgid, "made", &made,
                "best", &best, "loss", &mistake->loss) ||
        !read_count(json_object_get(json, "game"), &mistake->game, error) ||
        !read_count(json_object_get(json, "decision"), &mistake->decision, error))
        return false;
    copy_text(mistake->xgid.text, sizeof mistake->xgid.text, xgid);
    copy_text(mistake->made.text, sizeof mistake->made.text, made);
    copy_text(mistake->best.text, sizeof mistake->best.text, best);
    return parse_word(kind, KIND_NAMES, (int *)&mistake->kind, error);
}

static bool read_player(const json_t *json, PlayerSummary *player, Error *error)
{
    const char *id = NULL;
    const json_t *games = json_object_get(json, "games");
    const json_t *mistakes = json_object_get(json, "mistakes");
    if (!unpack(json, error, "{ss ss s[] s[] s{} s{}}", "name", &player->name, "id", &id, "games",
                "mistakes", "kinds", "cube_errors") ||
        !read_tally(json_object_get(json, "checker"), &player->checker, error) ||
        !read_tally(json_object_get(json, "cube"), &player->cube, error) ||
        !read_named_tallies(json_object_get(json, "kinds"), POSITION_KIND_NAMES, POSITION_KINDS,
                            player->kinds, error) ||
        !read_named_tallies(json_object_get(json, "cube_errors"), CUBE_ERROR_NAMES, CUBE_ERRORS,
                            player->cube_errors, error) ||
        !reserve_lists(player, json_array_size(games), json_array_size(mistakes), error))
        return false;
    player->id = strtoull(id, NULL, 16);
    FOR_EACH_ITEM (game, games)
        if (!read_tally(game, &player->games[player->game_count++], error))
            return false;
    FOR_EACH_ITEM (mistake, mistakes)
        if (!read_mistake(mistake, &player->mistakes[player->mistake_count++], error))
            return false;
    return true;
}

bool summary_from_json(const json_t *json, Summary *summary, Error *error)
{
    const char *id = NULL;
    const char *triple = NULL;
    const json_t *max_cube = NULL;
    const json_t *players[2];
    int cubeless = false;
    *summary = (Summary){0};
    if (!unpack(json, error, "{ss ss s{ss so s?b} s[oo!]}", "id", &id, "file", &summary->file,
                "rules", "triple", &triple, "max_cube", &max_cube, "cubeless", &cubeless, "players",
                &players[0], &players[1]) ||
        !read_count(max_cube, &summary->rules.max_cube, error) ||
        !read_count(json_object_get(json, "match_length"), &summary->match_length, error))
        return false;
    summary->id = strtoull(id, NULL, 16);
    summary->rules.cubeless = cubeless;
    copy_text(summary->date.text, sizeof summary->date.text, text_in(json, "date"));
    return parse_word(triple, TRIPLE_NAMES, (int *)&summary->rules.triple, error) &&
           read_player(players[0], &summary->players[0], error) &&
           read_player(players[1], &summary->players[1], error);
}
