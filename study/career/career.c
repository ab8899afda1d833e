#include "study/career/career.h"

#include "base/common.h"
#include "base/text.h"
#include "study/ordering.h"

#include <assert.h>
#include <strings.h>

static const char BOT_NAME[] = "shesh";
enum { MOST_SUGGESTED_NAMES = 5 };

bool is_same_name(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0;
}

static bool is_one_of(const TextList *names, const char *name)
{
    for (int i = 0; i < names->count; i++)
        if (is_same_name(names->items[i], name))
            return true;
    return false;
}

/* Whether an earlier summary has this side of this match, under the same name or, if they are
 * given, one of the `aliases`. */
static bool is_duplicate(const Summary *summaries, int index, int seat, const TextList *aliases)
{
    const PlayerSummary *side = &summaries[index].players[seat];
    for (const Summary *earlier = summaries; earlier < summaries + index; earlier++)
        for (const PlayerSummary *other = earlier->players; other < earlier->players + 2; other++)
            if (other->id == side->id &&
                (aliases ? is_one_of(aliases, other->name) : is_same_name(other->name, side->name)))
                return true;
    return false;
}

static KnownPlayer *find_player(const Career *career, const char *name,
                                int (*compare)(const char *, const char *))
{
    for (int i = 0; i < career->player_count; i++)
        if (compare(career->players[i].name, name) == 0)
            return &career->players[i];
    return NULL;
}

static int most_matches_first(const void *a, const void *b)
{
    const KnownPlayer *first = a;
    const KnownPlayer *second = b;
    return larger_first(first->matches, second->matches, first->first_seen - second->first_seen);
}

/* Joins the spellings of each name under the commonest. */
static void join_spellings(Career *career)
{
    int spellings = career->player_count;
    qsort(career->players, spellings, sizeof *career->players, most_matches_first);
    career->player_count = 0;
    for (const KnownPlayer *next = career->players; next < career->players + spellings; next++) {
        KnownPlayer *player = find_player(career, next->name, strcasecmp);
        if (player)
            player->matches += next->matches;
        else
            career->players[career->player_count++] = *next;
    }
}

static void list_players(Career *career, const Summary *summaries, int count)
{
    for (int i = 0; i < count; i++) {
        for (int seat = 0; seat < 2; seat++) {
            const char *name = summaries[i].players[seat].name;
            KnownPlayer *spelling = find_player(career, name, strcmp);
            if (!spelling) {
                spelling = &career->players[career->player_count++];
                *spelling = (KnownPlayer){.name = name, .first_seen = career->player_count};
            }
            spelling->matches += !is_duplicate(summaries, i, seat, NULL);
        }
    }
    join_spellings(career);
    qsort(career->players, career->player_count, sizeof *career->players, most_matches_first);
}

/* In a person's matches against the bot, both have played equally often: the person is meant. */
static const KnownPlayer *most_frequent_player(const Career *career)
{
    const KnownPlayer *players = career->players;
    bool is_tie_with_bot = career->player_count > 1 && strcmp(players[0].name, BOT_NAME) == 0 &&
                           players[0].matches == players[1].matches;
    return &players[is_tie_with_bot ? 1 : 0];
}

static bool add_name(Career *career, const char *wanted, Error *error)
{
    const KnownPlayer *player = *wanted ? find_player(career, printable(wanted).text, strcasecmp)
                                        : most_frequent_player(career);
    if (player) {
        if (!is_one_of(&career->names, player->name))
            career->names.items[career->names.count++] = player->name;
        career->player = career->names.items[0];
        return true;
    }
    char names[MOST_SUGGESTED_NAMES * MAX_NAME] = "";
    for (int i = 0; i < MIN(career->player_count, MOST_SUGGESTED_NAMES); i++)
        text_append(names, sizeof names, "%s'%.40s'", i ? ", " : "", career->players[i].name);
    return bad_input(error, "'%.60s' is in none of these matches; the players are %s%s", wanted,
                     names, career->player_count > MOST_SUGGESTED_NAMES ? " and others" : "");
}

static int earlier_first(const void *a, const void *b)
{
    const Summary *first = ((const PlayedMatch *)a)->summary;
    const Summary *second = ((const PlayedMatch *)b)->summary;
    int by_date = strcmp(first->date.text, second->date.text);
    return by_date ? by_date : (int)(first - second);
}

static void add_match(Career *career, Summary *summary, int seat, bool needs_totals)
{
    const CareerFilter *filter = &career->filter;
    const PlayerSummary *own = &summary->players[seat];
    if (!passes_date(filter, summary->date)) {
        career->undated += !*summary->date.text;
        return;
    }
    if (splits_matches(filter)) {
        if (needs_totals && !own->groups) {
            career->outdated++;
            return;
        }
        filter_summary(filter, seat, summary);
        if (own->groups && own->group_count == 0)
            return;
    }
    career->matches[career->match_count++] =
        (PlayedMatch){.summary = summary, .own = own, .opp = &summary->players[!seat]};
}

static void list_matches(Career *career, Summary *summaries, int count, bool needs_totals)
{
    for (int i = 0; i < count; i++) {
        const PlayerSummary *players = summaries[i].players;
        int seat = is_one_of(&career->names, players[0].name) ? 0 : 1;
        if (!is_one_of(&career->names, players[seat].name))
            continue;
        if (is_duplicate(summaries, i, seat, &career->names))
            career->duplicates++;
        else
            add_match(career, &summaries[i], seat, needs_totals);
    }
    qsort(career->matches, career->match_count, sizeof *career->matches, earlier_first);
}

static int costlier_first(const void *a, const void *b)
{
    const PlayedMistake *first = a;
    const PlayedMistake *second = b;
    return larger_first(first->mistake->loss, second->mistake->loss,
                        first->match != second->match ? first->match - second->match
                                                      : first->mistake - second->mistake);
}

static bool list_career_mistakes(Career *career, Error *error)
{
    const PlayedMatch *end = career->matches + career->match_count;
    size_t count = 0;
    for (const PlayedMatch *match = career->matches; match < end; match++)
        count += match->own->mistake_count;
    if (!(career->mistakes = allocate(count, sizeof *career->mistakes)))
        return out_of_memory(error);
    for (const PlayedMatch *match = career->matches; match < end; match++)
        for (int i = 0; i < match->own->mistake_count; i++)
            career->mistakes[career->mistake_count++] =
                (PlayedMistake){.mistake = &match->own->mistakes[i], .match = match};
    qsort(career->mistakes, count, sizeof *career->mistakes, costlier_first);
    return true;
}

bool career_find(Summary *summaries, int count, const CareerQuery *query, Career *career,
                 Error *error)
{
    assert(count > 0);
    *career = (Career){.filter = query->filter,
                       .players = allocate(2 * (size_t)count, sizeof *career->players),
                       .matches = allocate(count, sizeof *career->matches)};
    if (!career->players || !career->matches)
        return out_of_memory(error);
    list_players(career, summaries, count);
    for (int i = 0; i < MAX(query->names.count, 1); i++)
        if (!add_name(career, query->names.count ? query->names.items[i] : "", error))
            return false;
    list_matches(career, summaries, count, query->needs_totals);
    return list_career_mistakes(career, error);
}

void career_free(Career *career)
{
    free(career->players);
    free(career->matches);
    free(career->mistakes);
}

int listed_mistake_count(const Career *career)
{
    int count = 0;
    while (count < career->mistake_count &&
           career->mistakes[count].mistake->loss >= career->filter.min_loss)
        count++;
    return count;
}

Rules mistake_rules(const PlayedMistake *played)
{
    Rules rules = played->match->summary->rules;
    rules.cubeless |= is_without_cube(played->mistake);
    return rules;
}

bool mistake_position(const PlayedMistake *played, Position *position, Error *error)
{
    if (!stored_xgid_parse(played->mistake->xgid.text, position, error))
        return false;
    position->rules.max_cube = mistake_rules(played).max_cube;
    position->rules.triple = mistake_rules(played).triple;
    return position_check_playable(position, error);
}
