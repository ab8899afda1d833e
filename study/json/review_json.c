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

json_t *with_comment(json_t *object, const char *text)
{
    if (*text)
        set_text(object, "comment", text);
    return object;
}

static void add_loose_comment(json_t *list, const Action *action, const Position *position,
                              const char *text)
{
    if (!*text)
        return;
    json_t *item = json_pack("{si}", "player", action->seat);
    set_xgid(item, position);
    json_array_append_new(list, with_comment(item, text));
}

/* The comments on turns that are not graded, such as forced plays. NULL if there are none. */
static json_t *loose_comments_json(const Review *review, int number)
{
    const Match *match = &review->match;
    const Game *game = match_game(match, number);
    json_auto_t *list = json_array();
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        Position before_roll = action->position;
        before_roll.dice = (Dice){0};
        GradesOfTurn grades = grades_of_turn(&review->analysis, number, i);
        if (!grades.cube)
            add_loose_comment(list, action, &before_roll,
                              comment_text(match, action->cube_comment));
        if (!(is_roll(action) ? grades.play : grades.cube))
            add_loose_comment(list, action, &action->position,
                              comment_text(match, action->comment));
    }
    return json_array_size(list) > 0 ? json_incref(list) : NULL;
}

static json_t *game_json(const Review *review, int number, json_t *decisions)
{
    const Game *game = match_game(&review->match, number);
    json_t *flags = json_array();
    for (int i = 0; i < game_length(game); i++) {
        Flaw flaw = flaw_at(game, i);
        if (!flaw.name)
            continue;
        json_t *flag = json_pack("{si ss}", "player", flaw.seat, "flag", flaw.name);
        set_xgid(flag, &game_action(game, i)->position);
        json_array_append_new(flags, flag);
    }
    json_t *object =
        json_pack("{so si si sb s[ii] sb so so so*}", "winner",
                  game_is_over(game) ? json_integer(game->winner) : json_null(), "points",
                  game->points, "rolls", game_rolls(game), "resigned", game->resigned, "score",
                  game->score.own, game->score.opp, "crawford", game->score.crawford, "flags",
                  flags, "decisions", decisions, "comments", loose_comments_json(review, number));
    return with_comment(object, comment_text(&review->match, game->comment));
}

json_t *review_json(const Review *review, json_t *(*describe)(const Grade *))
{
    const Match *match = &review->match;
    const Analysis *analysis = &review->analysis;
    json_t *games = json_array();
    for (int number = 0, next = 0; number < match_game_count(match); number++) {
        json_t *decisions = json_array();
        for (; next < grade_count(analysis) && grade_at(analysis, next)->game == number; next++)
            json_array_append_new(decisions,
                                  with_comment(describe(grade_at(analysis, next)),
                                               comment_on(review, grade_at(analysis, next))));
        json_array_append_new(games, game_json(review, number, decisions));
    }
    json_t *object = json_pack("{so s[oo] si si so so}", "file", json_text(review->file), "players",
                               player_json(match->names[0], &analysis->players[0]),
                               player_json(match->names[1], &analysis->players[1]), "match_length",
                               match->length, "plies", review->plies, "rules",
                               json_rules(match->rules), "games", games);
    return with_comment(object, comment_text(match, match->comment));
}
