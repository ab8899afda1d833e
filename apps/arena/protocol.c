#include "apps/arena/protocol.h"

#include "base/common.h"
#include "base/text.h"
#include "engine/formats/notation.h"

#include <stdio.h>

/* Except while a double is on offer, this protocol has the scores the other way from FIBS. */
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

bool protocol_read_play(const char *reply, const Position *position, Play *play, Error *error)
{
    return play_parse(reply, &position->board, position->dice, play, error) ||
           failed_in(error, "its play '%.80s' is illegal", reply);
}

static bool read_word(const char *reply, const char *const *words, int *index, Error *error)
{
    FibsLine copy;
    snprintf(copy.text, sizeof copy.text, "%s", reply);
    return parse_word(text_trim(copy.text), words, index, error) || failed_in(error, "its answer");
}

bool protocol_read_double(const char *reply, bool *doubles, Error *error)
{
    int index = 0;
    bool ok = read_word(reply, (const char *const[]){"roll", "double", NULL}, &index, error);
    *doubles = index == 1;
    return ok;
}

bool protocol_read_answer(const char *reply, ActionKind *answer, Error *error)
{
    static const ActionKind ANSWERS[] = {ACTION_TAKE, ACTION_PASS, ACTION_PASS, ACTION_BEAVER};
    int index = 0;
    bool ok = read_word(reply, (const char *const[]){"take", "drop", "pass", "beaver", NULL},
                        &index, error);
    *answer = ANSWERS[index];
    return ok;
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
    int offered = position->cube.value << (position->offer != OFFER_NONE);
    if (rules.max_cube != NO_CUBE_LIMIT && offered > rules.max_cube) /* the table knows better */
        position->rules.max_cube = MIN(offered, LARGEST_CUBE);
    position->rules.cubeless &= position->offer == OFFER_NONE;
    return position_check_playable(position, error);
}

bool protocol_reply(Bot *bot, const Position *position, FibsLine *reply, Error *error)
{
    Play play = {0};
    bool doubles = false;
    ActionKind answer = ACTION_TAKE;
    bool ok = true;
    if (position->offer != OFFER_NONE) {
        ok = bot->answer(bot, position, &answer, error);
        snprintf(reply->text, sizeof reply->text, "%s",
                 answer == ACTION_PASS   ? "drop"
                 : answer == ACTION_TAKE ? "take"
                                         : "beaver");
    } else if (is_rolled(position->dice)) {
        ok = bot->play(bot, position, &play, error);
        snprintf(reply->text, sizeof reply->text, "%s", play_text_stepwise(&play).text);
    } else {
        ok = why_no_double(position) || bot->doubles(bot, position, &doubles, error);
        snprintf(reply->text, sizeof reply->text, "%s", doubles ? "double" : "roll");
    }
    return ok;
}

bool protocol_evaluate(const char *line, Rules rules, Searcher *searcher, SearchLimits limits,
                       FibsLine *reply, Error *error)
{
    const char *board = strcasestr(line, "board:");
    const char *last_field = board ? strrchr(board, ':') : "";
    const char *options = last_field + strcspn(last_field, " \t");
    const char *plies = strcasestr(options, "plies ");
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
        strcasestr(options, "cubeful")
            ? best_equity(&decision)
            : expected_payoff(decision.chances, searcher_stakes(searcher)->payoffs[OWNER_OWN][0]));
    return true;
}
