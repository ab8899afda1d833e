#include "apps/arena/protocol.h"

#include "base/common.h"
#include "base/os/string_search.h"
#include "base/text.h"
#include "engine/formats/notation.h"

#include <stdio.h>

/* Except while a double is on offer, this protocol swaps the two scores of a FIBS line. */
static Position with_scores_exchanged(const Position *position)
{
    Position exchanged = *position;
    exchanged.score.own = position->score.opp;
    exchanged.score.opp = position->score.own;
    return exchanged;
}

FibsLine protocol_question(const Position *position)
{
    Position sent = position->offer == OFFER_NONE ? with_scores_exchanged(position) : *position;
    if (!is_match(sent.score))
        sent.score = (Score){0};
    return fibs_line(&sent);
}

/* The protocol's words for the cube actions. It has two for a pass. */
static const char *const CUBE_WORDS[] = {"roll", "double", NULL};
static const char *const ANSWER_WORDS[] = {"take", "drop", "beaver", "pass", NULL};
static const ActionKind ANSWERS[] = {ACTION_TAKE, ACTION_PASS, ACTION_BEAVER, ACTION_PASS};

bool protocol_read_reply(const char *reply, const Position *position, Action *action, Error *error)
{
    Stage stage = position_stage(position);
    action->kind = ACTION_PLAY;
    if (stage == STAGE_PLAY)
        return play_parse(reply, &position->board, position->dice, &action->play, error) ||
               failed_in(error, "its play '%.80s' is illegal", reply);
    FibsLine copy;
    int word = 0;
    snprintf(copy.text, sizeof copy.text, "%s", reply);
    if (!parse_word(text_trim(copy.text), stage == STAGE_CUBE ? CUBE_WORDS : ANSWER_WORDS, &word,
                    error))
        return failed_in(error, "its answer");
    action->kind = stage == STAGE_CUBE ? (ActionKind)(ACTION_PLAY + word) : ANSWERS[word];
    return true;
}

bool protocol_read_question(const char *line, Rules rules, Position *position, Error *error)
{
    if (!text_starts_with(line, "board:"))
        return bad_input(error, "expected a line that starts with 'board:'");
    if (!fibs_parse(line, position, error))
        return false;
    if (position->offer == OFFER_NONE)
        *position = with_scores_exchanged(position);
    position->rules = rules;
    /* If the question has a cube that our rules forbid, the rules give way. */
    int offered = position->cube.value << (position->offer != OFFER_NONE);
    if (rules.max_cube != NO_CUBE_LIMIT && offered > rules.max_cube)
        position->rules.max_cube = MIN(offered, LARGEST_CUBE);
    position->rules.cubeless &= position->offer == OFFER_NONE;
    return position_check_playable(position, error);
}

bool protocol_reply(Bot *bot, const Position *position, FibsLine *reply, Error *error)
{
    Stage stage = position_stage(position);
    Action action = {.kind = ACTION_PLAY};
    bool must_roll = stage == STAGE_CUBE && why_no_double(position);
    if (!must_roll && !bot->decide(bot, position, (Deal){0}, &action, error))
        return false;
    snprintf(reply->text, sizeof reply->text, "%s",
             stage == STAGE_PLAY   ? play_text_stepwise(&action.play).text
             : stage == STAGE_CUBE ? CUBE_WORDS[action.kind - ACTION_PLAY]
                                   : ANSWER_WORDS[action.kind - ACTION_TAKE]);
    return true;
}

bool protocol_evaluate(const char *line, Rules rules, Searcher *searcher, SearchLimits limits,
                       FibsLine *reply, Error *error)
{
    const char *board = text_find(line, "board:");
    const char *last_field = board ? strrchr(board, ':') : "";
    const char *options = last_field + strcspn(last_field, " \t");
    const char *plies = text_find(options, "plies ");
    char word[16] = "";
    FibsLine question = {""};
    Position position;
    if (board)
        snprintf(question.text, sizeof question.text, "%.*s", (int)(options - board), board);
    if (!protocol_read_question(question.text, rules, &position, error) ||
        !can_judge(searcher_engine(searcher), &position, error) ||
        (plies && sscanf(plies, "%*s %15s", word) == 1 &&
         !parse_int(word, 0, MAX_PLIES, &limits.plies, error)))
        return false;
    CubeDecision decision = judge_cube(searcher, &position, &limits);
    reply->text[0] = '\0';
    for (int i = 0; i < PROBS; i++)
        text_append(reply->text, sizeof reply->text, "%f ",
                    chance_of(decision.chances, PROB_RESULTS[i]));
    text_append(
        reply->text, sizeof reply->text, "%f",
        text_find(options, "cubeful")
            ? best_equity(&decision)
            : expected_payoff(decision.chances, searcher_stakes(searcher)->payoffs[OWNER_OWN][0]));
    return true;
}
