#include "api/study/career.h"

#include "base/common.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

NameKey name_key(const char *name)
{
    NameKey key;
    snprintf(key.text, sizeof key.text, "%s", name);
    text_make_printable(key.text);
    for (char *at = key.text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return key;
}

typedef struct {
    double value;
    size_t place;
    json_t *item;
} Ranked;

static int larger_first(const void *a, const void *b)
{
    const Ranked *first = a;
    const Ranked *second = b;
    if (first->value != second->value)
        return first->value > second->value ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

void sort_by(json_t *list, const char *key)
{
    size_t count = json_array_size(list);
    Ranked *ranked = allocate(count, sizeof *ranked);
    if (!ranked)
        return;
    for (size_t i = 0; i < count; i++)
        ranked[i] = (Ranked){number_in(json_array_get(list, i), key), i,
                             json_incref(json_array_get(list, i))};
    qsort(ranked, count, sizeof *ranked, larger_first);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(list, i, ranked[i].item);
    free(ranked);
}

static const json_t *side_of(const json_t *summary, int seat)
{
    return json_array_get(json_object_get(summary, "players"), seat);
}

/* Whether this side of this match is new to `seen`, which then has it. */
static bool is_first_sight(json_t *seen, const json_t *side)
{
    json_t *key = json_sprintf("%s %s", text_in(side, "id"), name_key(text_in(side, "name")).text);
    bool is_new = !json_object_get(seen, json_string_value(key));
    json_object_set_new(seen, json_string_value(key), json_true());
    json_decref(key);
    return is_new;
}

static json_t *list_players(const json_t *summaries)
{
    json_t *players = json_array();
    json_t *by_name = json_object();
    json_t *seen = json_object();
    for (size_t i = 0; i < 2 * json_array_size(summaries); i++) {
        const json_t *side = side_of(json_array_get(summaries, i / 2), (int)(i % 2));
        NameKey key = name_key(text_in(side, "name"));
        json_t *player = json_object_get(by_name, key.text);
        if (!player) {
            player = json_pack("{ss}", "name", text_in(side, "name"));
            json_object_set(by_name, key.text, player);
            json_array_append_new(players, player);
        }
        set_integer(player, "matches", count_in(player, "matches") + is_first_sight(seen, side));
    }
    sort_by(players, "matches");
    json_decref(seen);
    json_decref(by_name);
    return players;
}

static const char *name_at(const json_t *players, size_t place)
{
    return text_in(json_array_get(players, place), "name");
}

static bool choose_player(Career *career, const char *wanted, Error *error)
{
    enum { MOST_SUGGESTED = 5 };
    const json_t *players = career->players;
    if (!*wanted) { /* the bot has played as many of a person's matches as the person */
        bool is_bots_tie = strcmp(name_at(players, 0), "shesh") == 0 &&
                           count_in(json_array_get(players, 0), "matches") ==
                               count_in(json_array_get(players, 1), "matches");
        career->player = name_at(players, is_bots_tie);
        return true;
    }
    char names[MOST_SUGGESTED * 48] = "";
    for (size_t i = 0; i < json_array_size(players); i++) {
        career->player = name_at(players, i);
        if (strcmp(name_key(career->player).text, name_key(wanted).text) == 0)
            return true;
        if (i < MOST_SUGGESTED)
            text_append(names, sizeof names, "%s'%.40s'", i ? ", " : "", career->player);
    }
    return bad_input(error, "'%.60s' is in none of these matches; the players are %s%s", wanted,
                     names, json_array_size(players) > MOST_SUGGESTED ? " and others" : "");
}

static int earlier_first(const void *a, const void *b)
{
    const PlayedMatch *first = a;
    const PlayedMatch *second = b;
    int by_date = strcmp(text_in(first->summary, "date"), text_in(second->summary, "date"));
    return by_date ? by_date : first->order - second->order;
}

static void pick_matches(Career *career, const json_t *summaries)
{
    json_t *seen = json_object();
    for (int i = 0; i < (int)json_array_size(summaries); i++) {
        const json_t *summary = json_array_get(summaries, i);
        for (int seat = 0; seat < 2; seat++) {
            const json_t *side = side_of(summary, seat);
            if (strcmp(name_key(text_in(side, "name")).text, name_key(career->player).text) != 0)
                continue;
            if (is_first_sight(seen, side))
                career->matches[career->count++] =
                    (PlayedMatch){summary, side, side_of(summary, !seat), i};
            else
                career->duplicates++;
            break;
        }
    }
    json_decref(seen);
    qsort(career->matches, career->count, sizeof *career->matches, earlier_first);
}

static bool is_side(const json_t *side)
{
    const json_t *mistakes = json_object_get(side, "mistakes");
    FOR_EACH_ITEM (mistake, mistakes)
        if (!*text_in(mistake, "xgid"))
            return false;
    return *text_in(side, "id") && json_is_array(mistakes);
}

bool career_find(const json_t *summaries, const char *player, Career *career, Error *error)
{
    *career = (Career){0};
    if (json_array_size(summaries) == 0)
        return bad_input(error, "'matches' must be a list of what 'summary' answers");
    for (size_t i = 0; i < json_array_size(summaries); i++)
        if (!is_side(side_of(json_array_get(summaries, i), 0)) ||
            !is_side(side_of(json_array_get(summaries, i), 1)))
            return bad_input(error, "match %zu is not an answer to 'summary'", i + 1);
    career->players = list_players(summaries);
    if (!(career->matches = allocate(json_array_size(summaries), sizeof *career->matches)))
        return out_of_memory(error);
    if (!choose_player(career, player, error))
        return false;
    pick_matches(career, summaries);
    return true;
}

void career_free(Career *career)
{
    json_decref(career->players);
    free(career->matches);
}

/* An ID of ours that ends in :0 has no cube. A request must be told so, and a summary from the
 * first release does not say it anywhere else. */
static void mark_if_cubeless(json_t *mistake)
{
    if (!text_ends_with(text_in(mistake, "xgid"), ":0"))
        return;
    json_t *rules = json_pack("{sb}", "cubeless", true);
    json_object_update_missing(rules, json_object_get(mistake, "rules"));
    json_object_set_new(mistake, "rules", rules);
    set_bool(mistake, "cubeless", true);
}

json_t *career_mistakes(const Career *career)
{
    json_t *all = json_array();
    for (const PlayedMatch *match = career->matches; match < career->matches + career->count;
         match++) {
        const json_t *mistakes = json_object_get(match->own, "mistakes");
        json_t *particulars = json_pack(
            "{ss ss sO* ss sO*}", "match", text_in(match->summary, "id"), "file",
            text_in(match->summary, "file"), "date", json_object_get(match->summary, "date"),
            "opponent", text_in(match->opp, "name"), "rules",
            json_object_get(match->summary, "rules"));
        for (size_t i = 0; i < json_array_size(mistakes); i++) {
            json_t *mistake = json_copy(json_array_get(mistakes, i));
            json_object_update(mistake, particulars);
            mark_if_cubeless(mistake);
            json_array_append_new(all, mistake);
        }
        json_decref(particulars);
    }
    sort_by(all, "loss");
    return all;
}
