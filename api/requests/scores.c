/* One position's best play or cube action at every score of a match. */
#include "api/requests/request.h"

#include "api/views/answer.h"
#include "base/common.h"
#include "engine/formats/notation.h"

enum { USUAL_LENGTH = 5, PLAYS_A_SCORE = 3 };

static json_t *cell_json(Question question, const Position *position, const Answer *answer,
                         const char *reason)
{
    Score score = position->score;
    json_t *cell = answer ? answer_json(answer, (Listing){PLAYS_A_SCORE}) : json_position(position);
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

static void write_table(Page *out, const json_t *cells, const char *key, int length)
{
    int width = 15;
    for (int i = 0; i < length * length; i++)
        width = MAX(width, (int)strlen(text_in(json_array_get(cells, i), key)) + 1);
    say(out,
        "Points needed: the side on roll down, the opponent across (1 is after Crawford).\n\n   ");
    for (int away = 1; away <= length; away++)
        say(out, " %-*d", away < length ? width : 0, away);
    for (int i = 0; i < length * length; i++) {
        const char *best = text_in(json_array_get(cells, i), key);
        if (i % length == 0)
            say(out, "\n%3d", i / length + 1);
        say(out, " %-*s", (i + 1) % length ? width : 0, *best ? best : "-");
    }
    say(out, "\n");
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
    limits.seconds /= length * length;
    for (int i = 0; i < length * length; i++) {
        Answer answer;
        Error refusal;
        scored.score = (Score){length, length - 1 - i / length, length - 1 - i % length, false};
        bool ok = find_answer(question, &scored, NONE_NAMED, searcher, &limits, &answer, &refusal);
        const char *reason = question == ASK_CUBE ? why_no_double(&scored) : refusal.message;
        json_array_append_new(cells, cell_json(question, &scored, ok ? &answer : NULL, reason));
    }
    set_integer(table, "match_length", length);
    json_object_set_new(table, "scores", cells);
    write_table(&request->page, cells, question == ASK_MOVE ? "play" : "action", length);
    return table;
}
