#include "api/views/session.h"

#include "engine/formats/notation.h"
#include "eval/views/json_game.h"

static json_t *turn_json(const Action *action)
{
    bool is_play = action->kind == ACTION_PLAY;
    json_t *turn = json_pack("{sb ss}", "yours", action->seat == PERSON_SEAT, "action",
                             is_play ? "play" : cube_action_name(action->kind));
    if (is_play)
        json_object_update_new(
            turn, json_pack("{so ss so}", "dice", json_dice(action->position.dice), "play",
                            play_text(&action->play).text, "steps", json_steps(&action->play)));
    return turn;
}

static json_t *outcome_json(const Game *game)
{
    return !game_is_over(game)
               ? json_null()
               : json_pack("{sb si si sb}", "yours", game->winner == PERSON_SEAT, "points",
                           game->points, "size", game->size, "resigned", game->resigned);
}

static json_t *named_level_json(int word)
{
    return json_pack("{ss so}", "name", LEVEL_NAMES[word], "pr",
                     json_rounded(level_pr((Level){.word = word})));
}

json_t *session_json(Session *session)
{
    static const char *const STAGES[] = {
        [STAGE_ROLL] = "roll", [STAGE_CUBE] = "cube",           [STAGE_ANSWER] = "answer",
        [STAGE_PLAY] = "play", [STAGE_GAME_OVER] = "game over", [STAGE_MATCH_OVER] = "match over"};
    const Game *game = session_game(session);
    const Position *now = &game->now;
    Position view = persons_view(session);
    Score score = match_score(&session->match);
    json_t *log =
        JSON_LIST(i, game_length(game), json_string(describe_action(game_action(game, i)).text));
    json_t *turns = JSON_LIST(i, game_length(game), turn_json(game_action(game, i)));
    view.score.own = score.opp; /* with a finished game counted */
    view.score.opp = score.own;
    FREED_BY(buffer_free) Buffer record = {0};
    session_write(session, &record);

    json_t *answer = json_position(now);
    set_text(answer, "record", buffer_text(&record));
    set_text(answer, "phase", STAGES[session_stage(session)]);
    set_bool(answer, "automatic", is_automatic(session));
    set_bool(answer, "on_roll", now->seat == PERSON_SEAT);
    set_bool(answer, "can_beaver", may_beaver(now));
    set_bool(answer, "can_undo", can_undo(session));
    set_bool(answer, "forced", !game_is_over(game) && is_play_forced(now));
    set_text(answer, "result", game_is_over(game) ? describe_result(session).text : NULL);
    set_text(answer, "level", level_text(session->level).text);
    set_number(answer, "level_pr", level_pr(session->level));
    json_object_set_new(answer, "levels", JSON_LIST(i, LEVEL_COUNT, named_level_json(i)));
    set_integer(answer, "seed", session->seed);
    set_integer(answer, "game", match_game_count(&session->match));
    set_bool(answer, "own_dice", session->own_dice);
    set_text(answer, "opening", OPENING_NAMES[now->rules.opening]);
    json_object_set_new(answer, "score", json_pack("[ii]", score.opp, score.own));
    json_object_set_new(answer, "table", json_table(&view));
    json_object_set_new(answer, "log", log);
    json_object_set_new(answer, "turns", turns);
    json_object_set_new(answer, "outcome", outcome_json(game));
    json_object_set_new(answer, "rules", json_rules(now->rules));
    return answer;
}
