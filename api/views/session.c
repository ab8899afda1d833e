#include "api/views/session.h"

#include "api/views/json_game.h"
#include "base/text.h"
#include "engine/formats/board_text.h"
#include "engine/formats/notation.h"

typedef struct {
    char text[200];
} Sentence;

static Sentence describe_action(const Action *action)
{
    Sentence out = {""};
    bool is_bot = action->seat == BOT_SEAT;
    const char *ending = !is_bot ? "" : action->kind == ACTION_PASS ? "es" : "s";
    Dice dice = action->position.dice;
    text_append(out.text, sizeof out.text, "%s ", is_bot ? "shesh" : "You");
    if (action->kind != ACTION_PLAY)
        text_append(out.text, sizeof out.text, "%s%s.", cube_action_name(action->kind), ending);
    else if (action->play.count == 0)
        text_append(out.text, sizeof out.text, "roll%s %d%d and cannot move.", ending, dice.high,
                    dice.low);
    else
        text_append(out.text, sizeof out.text, "roll%s %d%d and play%s %s.", ending, dice.high,
                    dice.low, ending, play_text(&action->play).text);
    return out;
}

static Sentence describe_result(const Session *session)
{
    static const char *const SIZES[] = {"", "", " with a gammon", " with a backgammon"};
    const Game *game = session_game(session);
    Score score = match_score(&session->match);
    bool bot_won = game->winner == BOT_SEAT;
    Sentence out = {""};
    text_append(out.text, sizeof out.text, "%s%s %d point%s%s. The score is you %d, shesh %d.",
                !game->resigned ? ""
                : bot_won       ? "You resign. "
                                : "shesh resigns. ",
                bot_won ? "shesh wins" : "You win", game->points, game->points == 1 ? "" : "s",
                SIZES[game->size], score.opp, score.own);
    if (is_match_over(score))
        text_append(out.text, sizeof out.text, " %s the match.",
                    bot_won ? "shesh wins" : "You win");
    return out;
}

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

json_t *session_json(Session *session)
{
    static const char *const STAGES[] = {
        [STAGE_ROLL] = "roll", [STAGE_CUBE] = "cube",           [STAGE_ANSWER] = "answer",
        [STAGE_PLAY] = "play", [STAGE_GAME_OVER] = "game over", [STAGE_MATCH_OVER] = "match over"};
    const Game *game = session_game(session);
    const Position *now = &game->now;
    Position view = persons_view(session);
    Score score = match_score(&session->match);
    json_t *log = json_array();
    json_t *turns = json_array();
    for (int i = 0; i < game_length(game); i++) {
        json_array_append_new(log, json_string(describe_action(game_action(game, i)).text));
        json_array_append_new(turns, turn_json(game_action(game, i)));
    }
    view.score.own = score.opp; /* with a finished game counted */
    view.score.opp = score.own;
    Buffer record = {0};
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
    set_text(answer, "level", LEVEL_NAMES[session->level]);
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
    buffer_free(&record);
    return answer;
}

void write_session(Page *out, const Session *session)
{
    Position view = persons_view(session);
    write_board(out, &view, "you", "shesh");
}
