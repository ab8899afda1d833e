#include "study/json/json.h"

#include "engine/game_history.h"

/* An analysis gives 0, and not null, where there were no decisions. */
static double rating_or_zero(LossTally tally)
{
    return tally.decisions > 0 ? performance_rating(tally) : 0;
}

static json_t *player_json(const char *name, const Performance *player)
{
    LossTally whole = whole_tally(player);
    json_t *object = json_object();
    set_text(object, "name", name);
    set_number(object, "pr", rating_or_zero(whole));
    set_number(object, "checker_pr", rating_or_zero(player->checker));
    set_number(object, "cube_pr", rating_or_zero(player->cube));
    set_number(object, "luck", player->luck);
    set_number(object, "loss", whole.loss);
    set_integer(object, "decisions", whole.decisions);
    set_integer(object, "checker_decisions", player->checker.decisions);
    set_integer(object, "cube_decisions", player->cube.decisions);
    set_integer(object, "errors", whole.errors);
    set_integer(object, "blunders", whole.blunders);
    return object;
}

static json_t *game_json(const Game *game, json_t *decisions)
{
    json_t *flags = json_array();
    for (int i = 0; i < game_length(game); i++) {
        Flaw flaw = flaw_at(game, i);
        if (!flaw.name)
            continue;
        json_t *flag = json_pack("{si ss}", "player", flaw.seat, "flag", flaw.name);
        set_xgid(flag, &game_action(game, i)->position);
        json_array_append_new(flags, flag);
    }
    return json_pack("{so si si sb s[ii] sb so so}", "winner",
                     game_is_over(game) ? json_integer(game->winner) : json_null(), "points",
                     game->points, "rolls", game_rolls(game), "resigned", game->resigned, "score",
                     game->score.own, game->score.opp, "crawford", game->score.crawford, "flags",
                     flags, "decisions", decisions);
}

json_t *review_json(const Review *review, json_t *(*describe)(const Grade *))
{
    const Match *match = &review->match;
    const Analysis *analysis = &review->analysis;
    json_t *games = json_array();
    for (int number = 0, next = 0; number < match_game_count(match); number++) {
        json_t *decisions = json_array();
        for (; next < grade_count(analysis) && grade_at(analysis, next)->game == number; next++)
            json_array_append_new(decisions, describe(grade_at(analysis, next)));
        json_array_append_new(games, game_json(match_game(match, number), decisions));
    }
    return json_pack("{so s[oo] si si so so}", "file", json_text(review->file), "players",
                     player_json(match->names[0], &analysis->players[0]),
                     player_json(match->names[1], &analysis->players[1]), "match_length",
                     match->length, "plies", review->plies, "rules", json_rules(match->rules),
                     "games", games);
}
