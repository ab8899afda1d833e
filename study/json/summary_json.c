/* Users store summaries, so whatever a release has written here must go on being read. Version 1,
 * which has no number, holds each player's totals. Version 2 holds the groups that they are sums
 * of.
 */
#include "study/json/json.h"

#include "base/common.h"
#include "study/reasons/views.h"

#include <inttypes.h>

static const char *const KIND_NAMES[] = {
    [GRADE_PLAY] = "play", [GRADE_DOUBLE] = "double", [GRADE_TAKE] = "take", NULL};

/* No match has so many decisions, and the sums over a career then fit an int. */
enum { LARGEST_COUNT = 50000 };
enum { VERSION = 2 };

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
    json_object_set_new(object, "reasons", reasons_json(&mistake->reasons));
    return object;
}

/* A reason's sentence follows from its figures, so it is not stored. */
static json_t *stored_mistake_json(const Mistake *mistake)
{
    json_t *object = placed_mistake_json(mistake);
    FOR_EACH_ITEM (reason, json_object_get(object, "reasons"))
        json_object_del((json_t *)reason, "text");
    return object;
}

static json_t *tally_json(LossTally tally)
{
    return json_pack("[iiio]", tally.decisions, tally.errors, tally.blunders,
                     json_rounded(tally.loss));
}

static json_t *group_json(const DecisionGroup *group)
{
    const Circumstances *circumstances = &group->circumstances;
    return json_pack("[i [ii] s s o]", group->game, circumstances->away.own,
                     circumstances->away.opp, GAME_TYPE_NAMES[circumstances->type],
                     VERDICT_NAMES[group->verdict], tally_json(group->tally));
}

static json_t *player_json(const PlayerSummary *player)
{
    json_t *groups = JSON_LIST(i, player->group_count, group_json(&player->groups[i]));
    json_t *mistakes =
        JSON_LIST(i, player->mistake_count, stored_mistake_json(&player->mistakes[i]));
    return json_pack("{so so so so}", "name", json_text(player->name), "id", id_json(player->id),
                     "groups", groups, "mistakes", mistakes);
}

json_t *summary_json(const Summary *summary)
{
    return json_pack("{si so so ss? si so s[oo]}", "version", VERSION, "id", id_json(summary->id),
                     "file", json_text(summary->file), "date",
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

/* What mistake_json() writes, which every decision of an analysis also has. */
static bool read_decision(const json_t *json, Mistake *decision, Error *error)
{
    const char *kind = NULL;
    const char *xgid = NULL;
    const char *made = NULL;
    const char *best = NULL;
    Position position;
    if (!unpack(json, error, "{ss ss ss ss sF}", "kind", &kind, "xgid", &xgid, "made", &made,
                "best", &best, "loss", &decision->loss) ||
        !parse_word(kind, KIND_NAMES, (int *)&decision->kind, error))
        return false;
    copy_text(decision->xgid.text, sizeof decision->xgid.text, xgid);
    copy_text(decision->made.text, sizeof decision->made.text, made);
    copy_text(decision->best.text, sizeof decision->best.text, best);
    /* An ID that cannot be read spoils its own card, and not the whole match. */
    decision->circumstances =
        stored_xgid_parse(xgid, &position, &(Error){0})
            ? circumstances_of(&position, decision->kind)
            : (Circumstances){.type = TYPE_MIDDLE_GAME, .is_cube = decision->kind != GRADE_PLAY};
    return true;
}

static bool read_mistakes(const json_t *list, PlayerSummary *player, Error *error)
{
    if (!(player->mistakes = allocate(json_array_size(list), sizeof *player->mistakes)))
        return out_of_memory(error);
    FOR_EACH_ITEM (json, list) {
        Mistake *mistake = &player->mistakes[player->mistake_count++];
        mistake->reasons = reasons_from_json(json_object_get(json, "reasons"));
        if (!read_decision(json, mistake, error) ||
            !read_count(json_object_get(json, "game"), &mistake->game, error) ||
            !read_count(json_object_get(json, "decision"), &mistake->decision, error))
            return false;
    }
    return true;
}

static bool read_group(const json_t *json, DecisionGroup *group, Error *error)
{
    Circumstances *circumstances = &group->circumstances;
    const json_t *counts[3];
    const char *type = NULL;
    const char *verdict = NULL;
    const json_t *tally = NULL;
    bool ok = unpack(json, error, "[o [oo!] s s o!]", &counts[0], &counts[1], &counts[2], &type,
                     &verdict, &tally) &&
              read_count(counts[0], &group->game, error) &&
              read_count(counts[1], &circumstances->away.own, error) &&
              read_count(counts[2], &circumstances->away.opp, error) &&
              parse_word(type, GAME_TYPE_NAMES, (int *)&circumstances->type, error) &&
              parse_word(verdict, VERDICT_NAMES, (int *)&group->verdict, error) &&
              read_tally(tally, &group->tally, error);
    circumstances->is_cube = group->verdict != ANY_PLAY;
    return ok;
}

static bool read_groups(const json_t *json, PlayerSummary *player, Error *error)
{
    const json_t *groups = json_object_get(json, "groups");
    if (!unpack(json, error, "{s[]}", "groups") ||
        !reserve_groups(player, json_array_size(groups), error))
        return false;
    LossTally total = {0};
    FOR_EACH_ITEM (item, groups) {
        DecisionGroup *group = &player->groups[player->group_count++];
        if (!read_group(item, group, error))
            return false;
        total = tally_sum(total, group->tally);
        if (MAX(total.decisions, total.errors + total.blunders) > 2 * LARGEST_COUNT)
            return bad_input(error, "a player has more than %d decisions", 2 * LARGEST_COUNT);
    }
    add_up_groups(player);
    return true;
}

/* Version 1 has only totals. Its nine kinds of position are rougher, but their names remain. */
static bool read_totals(const json_t *json, PlayerSummary *player, Error *error)
{
    const json_t *games = json_object_get(json, "games");
    if (!unpack(json, error, "{s[] s{} s{}}", "games", "kinds", "cube_errors") ||
        !read_tally(json_object_get(json, "checker"), &player->checker, error) ||
        !read_tally(json_object_get(json, "cube"), &player->cube, error) ||
        !read_named_tallies(json_object_get(json, "kinds"), GAME_TYPE_NAMES, GAME_TYPES,
                            player->kinds, error) ||
        !read_named_tallies(json_object_get(json, "cube_errors"), VERDICT_NAMES, CUBE_ERRORS,
                            player->cube_errors, error))
        return false;
    if (!(player->games = allocate(json_array_size(games), sizeof *player->games)))
        return out_of_memory(error);
    FOR_EACH_ITEM (game, games)
        if (!read_tally(game, &player->games[player->game_count++], error))
            return false;
    return true;
}

static bool read_player(const json_t *json, bool has_groups, PlayerSummary *player, Error *error)
{
    const char *id = NULL;
    if (!unpack(json, error, "{ss ss s[]}", "name", &player->name, "id", &id, "mistakes"))
        return false;
    player->id = strtoull(id, NULL, 16);
    return (has_groups ? read_groups : read_totals)(json, player, error) &&
           read_mistakes(json_object_get(json, "mistakes"), player, error);
}

bool summary_from_json(const json_t *json, Summary *summary, Error *error)
{
    const char *id = NULL;
    const char *triple = NULL;
    const json_t *max_cube = NULL;
    const json_t *players[2];
    int cubeless = false;
    int version = count_in(json, "version");
    *summary = (Summary){0};
    if (version > VERSION)
        return bad_input(error, "it is of version %d, which only a later shesh can read", version);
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
           read_player(players[0], version > 1, &summary->players[0], error) &&
           read_player(players[1], version > 1, &summary->players[1], error);
}

static bool regroup(const json_t *games, int seat, PlayerSummary *player, Error *error)
{
    size_t count = 0;
    FOR_EACH_ITEM (game, games)
        count += json_array_size(json_object_get(game, "decisions"));
    if (!reserve_groups(player, count, error))
        return false;
    Mistake decision = {0};
    FOR_EACH_ITEM (game, games) {
        decision.game++;
        FOR_EACH_ITEM (json, json_object_get(game, "decisions")) {
            if (!read_decision(json, &decision, error))
                return false;
            if (count_in(json, "player") == seat)
                count_decision(player, &decision);
        }
    }
    int expected = player_tally(player).decisions;
    add_up_groups(player);
    return player_tally(player).decisions == expected ||
           bad_input(error, "its decisions are not those of its summary");
}

bool summary_from_analysis(const json_t *analysis, Summary *summary, Error *error)
{
    const json_t *games = json_object_get(analysis, "games");
    return summary_from_json(json_object_get(analysis, "summary"), summary, error) &&
           regroup(games, 0, &summary->players[0], error) &&
           regroup(games, 1, &summary->players[1], error);
}
