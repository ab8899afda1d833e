#include "api/study/profile.h"

#include "base/common.h"
#include "base/tally.h"
#include "base/text.h"
#include "eval/position_kind.h"

#include <stdio.h>

static json_t *rating_json(LossTally tally)
{
    return tally.decisions > 0 ? json_rounded(performance_rating(tally)) : json_null();
}

static LossTally own_tally(const PlayedMatch *matches, int count)
{
    LossTally total = {0};
    for (int i = 0; i < count; i++)
        total = tally_sum(total, side_tally(matches[i].own));
    return total;
}

/* One game's decisions are not independent, so the interval is from the spread between games. */
static json_t *rating_of_matches(const PlayedMatch *matches, int count)
{
    LossTally total = own_tally(matches, count);
    Tally excess = {0};
    for (int i = 0; total.decisions > 0 && i < count; i++) {
        const json_t *games = json_object_get(matches[i].own, "games");
        for (size_t number = 0; number < json_array_size(games); number++) {
            LossTally game = tally_from_json(json_array_get(games, number));
            tally_add(&excess, game.loss - game.decisions * total.loss / total.decisions);
        }
    }
    LossTally margin = {total.decisions, .loss = tally_ci95(&excess) * (double)excess.count};
    return json_pack("{so so}", "pr", rating_json(total), "pr_ci95", rating_json(margin));
}

/* Over every match, of the player's member `key`, or of `name` within that. */
static LossTally total_of(const Career *career, const char *key, const char *name)
{
    LossTally total = {0};
    for (int i = 0; i < career->count; i++) {
        const json_t *part = json_object_get(career->matches[i].own, key);
        total = tally_sum(total, tally_from_json(name ? json_object_get(part, name) : part));
    }
    return total;
}

static json_t *losses_by(const Career *career, const char *key, const char *const *names, int count)
{
    LossTally whole = own_tally(career->matches, career->count);
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        LossTally part = total_of(career, key, names[i]);
        json_array_append_new(
            list, json_pack("{ss si so so so}", "kind", names[i], "decisions", part.decisions,
                            "loss", json_rounded(part.loss), "pr", rating_json(part), "share_of_pr",
                            rating_json((LossTally){whole.decisions, .loss = part.loss})));
    }
    sort_by(list, "loss");
    return list;
}

/* `trend` is the rating over the last tenth of the matches up to each, and at least three. */
static json_t *history_json(const Career *career)
{
    int window = MAX(career->count / 10, 3);
    json_t *history = json_array();
    for (int i = 0; i < career->count; i++) {
        const PlayedMatch *match = &career->matches[i];
        LossTally tally = side_tally(match->own);
        int first = MAX(i + 1 - window, 0);
        json_array_append_new(
            history, json_pack("{ss ss sO? ss so si so so}", "match", text_in(match->summary, "id"),
                               "file", text_in(match->summary, "file"), "date",
                               json_object_get(match->summary, "date"), "opponent",
                               text_in(match->opp, "name"), "pr", rating_json(tally), "decisions",
                               tally.decisions, "loss", json_rounded(tally.loss), "trend",
                               rating_json(own_tally(career->matches + first, i + 1 - first))));
    }
    return history;
}

static json_t *opponents_json(const Career *career)
{
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(career->players); i++) {
        const char *name = text_in(json_array_get(career->players, i), "name");
        NameKey key = name_key(name);
        LossTally own = {0};
        LossTally opp = {0};
        int matches = 0;
        for (const PlayedMatch *match = career->matches; match < career->matches + career->count;
             match++) {
            if (strcmp(name_key(text_in(match->opp, "name")).text, key.text) != 0)
                continue;
            own = tally_sum(own, side_tally(match->own));
            opp = tally_sum(opp, side_tally(match->opp));
            matches++;
        }
        if (matches > 0)
            json_array_append_new(list,
                                  json_pack("{ss si so so}", "name", name, "matches", matches, "pr",
                                            rating_json(own), "opponent_pr", rating_json(opp)));
    }
    sort_by(list, "matches");
    return list;
}

static void add_change(json_t *profile, const Career *career)
{
    int half = career->count / 2;
    json_t *earlier = rating_of_matches(career->matches, half);
    json_t *later = rating_of_matches(career->matches + half, career->count - half);
    double change = number_in(later, "pr") - number_in(earlier, "pr");
    double margin = hypot(number_in(earlier, "pr_ci95"), number_in(later, "pr_ci95"));
    bool is_known = json_is_number(json_object_get(earlier, "pr_ci95")) &&
                    json_is_number(json_object_get(later, "pr_ci95"));
    json_object_set_new(profile, "earlier", earlier);
    json_object_set_new(profile, "later", later);
    set_text(profile, "change",
             !is_known                ? NULL
             : fabs(change) <= margin ? "unclear"
             : change < 0             ? "better"
                                      : "worse");
}

json_t *profile_json(const Career *career, int mistakes)
{
    LossTally whole = own_tally(career->matches, career->count);
    json_t *profile =
        json_pack("{ss si si si so si si}", "player", career->player, "matches", career->count,
                  "duplicates", career->duplicates, "decisions", whole.decisions, "loss",
                  json_rounded(whole.loss), "errors", whole.errors, "blunders", whole.blunders);
    json_object_update_new(profile, rating_of_matches(career->matches, career->count));
    json_object_set_new(profile, "checker_pr", rating_json(total_of(career, "checker", NULL)));
    json_object_set_new(profile, "cube_pr", rating_json(total_of(career, "cube", NULL)));
    add_change(profile, career);
    json_object_set_new(profile, "kinds",
                        losses_by(career, "kinds", POSITION_KIND_NAMES, POSITION_KINDS));
    json_object_set_new(profile, "cube_errors",
                        losses_by(career, "cube_errors", CUBE_ERROR_NAMES, CUBE_ERRORS));
    json_object_set_new(profile, "history", history_json(career));
    json_object_set_new(profile, "opponents", opponents_json(career));
    json_object_set_new(profile, "mistakes", shortened(career_mistakes(career), mistakes));
    json_object_set(profile, "players", career->players);
    return profile;
}

RatingText rating_in(const json_t *object, const char *key)
{
    RatingText out = {"-"};
    if (json_is_number(json_object_get(object, key)))
        snprintf(out.text, sizeof out.text, "%.2f", number_in(object, key));
    return out;
}

RatingText rating_with_interval(const json_t *object)
{
    RatingText out = rating_in(object, "pr");
    if (json_is_number(json_object_get(object, "pr_ci95")))
        text_append(out.text, sizeof out.text, " ± %.2f", number_in(object, "pr_ci95"));
    return out;
}

const char *verdict_on_change(const json_t *profile)
{
    const char *change = text_in(profile, "change");
    return !*change                        ? NULL
           : strcmp(change, "better") == 0 ? "That is a real improvement."
           : strcmp(change, "worse") == 0  ? "That is really worse."
                                           : "The difference could be chance.";
}
