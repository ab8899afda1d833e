#include "eval/views/session_text.h"

#include "base/text.h"
#include "engine/formats/board_text.h"
#include "engine/formats/notation.h"

Sentence describe_action(const Action *action)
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

Sentence describe_result(const Session *session)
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

void write_session(Page *out, const Session *session)
{
    Position view = persons_view(session);
    write_board(out, &view, "you", "shesh");
}
