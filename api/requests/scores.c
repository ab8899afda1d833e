/* One position's cube action at every score of a match. */
#include "api/requests/request.h"

#include "api/views/answer.h"

enum { USUAL_LENGTH = 5 };

static json_t *cell_json(const Position *position, const Answer *answer)
{
    Score score = position->score;
    json_t *cell = json_position(position);
    json_object_set_new(cell, "score", json_pack("[ii]", score.own, score.opp));
    json_object_set_new(cell, "away",
                        json_pack("[ii]", score.length - score.own, score.length - score.opp));
    if (answer) {
        add_cube_json(cell, &answer->stakes, &answer->cube);
    } else {
        set_text(cell, "action", NULL);
        set_text(cell, "reason", why_no_double(position));
    }
    return cell;
}

static void write_table(Page *out, const json_t *cells, int length)
{
    say(out,
        "Points needed: the side on roll down, the opponent across (1 is after Crawford).\n\n   ");
    for (int away = 1; away <= length; away++)
        say(out, away < length ? " %-15d" : " %d", away);
    for (int i = 0; i < length * length; i++) {
        const char *action = json_string_value(json_object_get(json_array_get(cells, i), "action"));
        if (i % length == 0)
            say(out, "\n%3d", i / length + 1);
        say(out, " %-*s", (i + 1) % length ? 15 : 0, action ? action : "-");
    }
    say(out, "\n");
}

json_t *answer_scores(Request *request, const Position *position, Error *error)
{
    Searcher *searcher = request->searcher;
    SearchLimits limits = search_limits(&request->settings);
    Position scored = *position;
    int length = is_match(position->score) ? position->score.length : USUAL_LENGTH;
    scored.dice = (Dice){0};
    scored.score = (Score){.length = length};
    if (!can_judge(searcher_engine(searcher), &scored, error) ||
        !check_question(ASK_CUBE, &scored, error))
        return NULL;

    json_t *table = json_position(&scored);
    json_t *cells = json_array();
    for (int i = 0; i < length * length; i++) {
        Answer answer;
        Error no_decision;
        scored.score = (Score){length, length - 1 - i / length, length - 1 - i % length, false};
        bool has_answer = find_answer(ASK_CUBE, &scored, searcher, &limits, &answer, &no_decision);
        json_array_append_new(cells, cell_json(&scored, has_answer ? &answer : NULL));
    }
    set_integer(table, "match_length", length);
    json_object_set_new(table, "scores", cells);
    write_table(&request->page, cells, length);
    return table;
}
