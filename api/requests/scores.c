/* One position's best play or cube action at every score of a match. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "engine/formats/notation.h"

enum { USUAL_LENGTH = 5, PLAYS_A_SCORE = 3 };

static json_t *cell_json(Question question, const Position *position, const Answer *answer,
                         const char *reason)
{
    Score score = position->score;
    json_t *cell =
        answer ? answer_json(answer, (Listing){.top = PLAYS_A_SCORE}) : json_position(position);
    json_object_set_new(cell, "score", json_pack("[ii]", score.own, score.opp));
    json_object_set_new(cell, "away",
                        json_pack("[ii]", score.length - score.own, score.length - score.opp));
    if (!answer) {
        set_text(cell, question == ASK_MOVE ? "play" : "action", NULL);
        set_text(cell, "reason", reason);
    } else if (question == ASK_MOVE) {
        set_text(cell, "play", play_text(&answer->ranking->plays[0].play).text);
    }
    return cell;
}

json_t *answer_scores(Request *request, Question question, const Position *position, Error *error)
{
    Searcher *searcher = request->searcher;
    SearchLimits limits = search_limits(&request->settings);
    Position scored = *position;
    int length = is_match(position->score) ? position->score.length : USUAL_LENGTH;
    scored.dice = question == ASK_MOVE ? position->dice : (Dice){0};
    scored.score = (Score){.length = length};
    if (was_asked(request, "play") ||
        (question == ASK_MOVE && has_setting(&request->settings, "level"))) {
        bad_input(error, "--scores shows the best play alone, without --play or --level");
        return NULL;
    }
    if (!can_judge(searcher_engine(searcher), &scored, error) ||
        !check_question(question, &scored, error))
        return NULL;

    json_t *table = json_position(&scored);
    json_t *cells = json_array();
    const char *best[LONGEST_MATCH * LONGEST_MATCH];
    limits.seconds /= length * length;
    for (int i = 0; i < length * length; i++) {
        Answer answer;
        Error refusal;
        scored.score = (Score){
            .length = length, .own = length - 1 - i / length, .opp = length - 1 - i % length};
        bool ok = find_answer(question, &scored, NONE_NAMED, searcher, &limits, &answer, &refusal);
        const char *reason = question == ASK_CUBE ? why_no_double(&scored) : refusal.message;
        json_t *cell = cell_json(question, &scored, ok ? &answer : NULL, reason);
        best[i] = text_in(cell, question == ASK_MOVE ? "play" : "action");
        json_array_append_new(cells, cell);
    }
    set_integer(table, "match_length", length);
    json_object_set_new(table, "scores", cells);
    write_score_table(&request->page, best, length);
    return table;
}
