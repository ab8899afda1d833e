#include "study/json/json.h"

#include "base/common.h"

static json_t *pr_json(LossTally tally)
{
    return json_rounded(performance_rating(tally));
}

static json_t *rating_json(Rating rating)
{
    return json_pack("{so so}", "pr", json_rounded(rating.pr), "pr_ci95",
                     json_rounded(rating.margin));
}

static json_t *group_json(const LossGroup *group)
{
    return json_pack("{ss si so so so}", "kind", group->name, "decisions", group->tally.decisions,
                     "loss", json_rounded(group->tally.loss), "pr", pr_json(group->tally),
                     "share_of_pr", json_rounded(group->share_of_pr));
}

static json_t *match_json(const PlayedMatch *match)
{
    const Summary *summary = match->summary;
    return json_pack("{so so so so}", "match", id_json(summary->id), "file",
                     json_text(summary->file), "date",
                     *summary->date.text ? json_text(summary->date.text) : json_null(), "opponent",
                     json_text(match->opp->name));
}

json_t *played_mistake_json(const PlayedMistake *played)
{
    json_t *object = placed_mistake_json(played->mistake);
    set_text(object, "position_kind", GAME_TYPE_NAMES[played->mistake->circumstances.type]);
    json_object_update_new(object, match_json(played->match));
    json_object_set_new(object, "rules", json_rules(mistake_rules(played)));
    return object;
}

static json_t *rated_match_json(const Career *career, int index)
{
    LossTally tally = player_tally(career->matches[index].own);
    json_t *match = match_json(&career->matches[index]);
    set_number(match, "pr", performance_rating(tally));
    set_integer(match, "decisions", tally.decisions);
    set_number(match, "loss", tally.loss);
    set_number(match, "trend", trend_at(career, index));
    return match;
}

static json_t *opponent_json(const Opponent *opponent)
{
    return json_pack("{so si so so}", "name", json_text(opponent->player->name), "matches",
                     opponent->matches, "pr", pr_json(opponent->own), "opponent_pr",
                     pr_json(opponent->opp));
}

json_t *profile_json(const Profile *profile, int mistakes)
{
    static const char *const CHANGES[] = {[CHANGE_UNKNOWN] = NULL,
                                          [CHANGE_UNCLEAR] = "unclear",
                                          [CHANGE_BETTER] = "better",
                                          [CHANGE_WORSE] = "worse"};
    const Career *career = profile->career;
    LossTally whole = profile->whole;
    json_t *costliest = JSON_LIST(i, MIN(career->mistake_count, mistakes),
                                  played_mistake_json(&career->mistakes[i]));
    json_t *players = JSON_LIST(i, career->player_count,
                                json_pack("{so si}", "name", json_text(career->players[i].name),
                                          "matches", career->players[i].matches));

    json_t *object = json_pack("{so si si si so si si}", "player", json_text(career->player),
                               "matches", career->match_count, "duplicates", career->duplicates,
                               "decisions", whole.decisions, "loss", json_rounded(whole.loss),
                               "errors", whole.errors, "blunders", whole.blunders);
    FilterText filter = filter_text(&career->filter);
    json_object_set_new(object, "names",
                        JSON_LIST(i, career->names.count, json_text(career->names.items[i])));
    json_object_set_new(object, "filter", *filter.text ? json_text(filter.text) : json_null());
    set_integer(object, "undated", career->undated);
    set_integer(object, "outdated", career->outdated);
    json_object_update_new(object, rating_json(profile->rating));
    set_number(object, "checker_pr", performance_rating(profile->checker));
    set_number(object, "cube_pr", performance_rating(profile->cube));
    json_object_set_new(object, "earlier", rating_json(profile->earlier));
    json_object_set_new(object, "later", rating_json(profile->later));
    set_text(object, "change", CHANGES[profile->change]);
    json_object_set_new(object, "kinds", JSON_LIST(i, GAME_TYPES, group_json(&profile->kinds[i])));
    json_object_set_new(object, "cube_errors",
                        JSON_LIST(i, CUBE_ERRORS, group_json(&profile->cube_errors[i])));
    json_object_set_new(object, "habits", habits_json(&profile->habits));
    json_object_set_new(object, "history",
                        JSON_LIST(i, career->match_count, rated_match_json(career, i)));
    json_object_set_new(
        object, "opponents",
        JSON_LIST(i, profile->opponent_count, opponent_json(&profile->opponents[i])));
    json_object_set_new(object, "mistakes", costliest);
    json_object_set_new(object, "players", players);
    return object;
}
