#include "cli/shesh/query/score_table.h"

#include "cli/support/console.h"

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

static void print_table(const json_t *cells, int length)
{
    printf(
        "Points needed: the side on roll down, the opponent across (1 is after Crawford).\n\n   ");
    for (int away = 1; away <= length; away++)
        printf(away < length ? " %-15d" : " %d", away);
    for (int i = 0; i < length * length; i++) {
        const char *action = json_string_value(json_object_get(json_array_get(cells, i), "action"));
        if (i % length == 0)
            printf("\n%3d", i / length + 1);
        printf(" %-*s", (i + 1) % length ? 15 : 0, action ? action : "-");
    }
    printf("\n");
}

bool print_score_table(Searcher *searcher, const Position *position, const Effort *effort,
                       bool json, Error *error)
{
    Position scored = *position;
    int length = is_match(position->score) ? position->score.length : USUAL_LENGTH;
    scored.dice = (Dice){0};
    scored.score = (Score){.length = length};
    if (!can_judge(searcher_knowledge(searcher), &scored, error) ||
        !check_question(ASK_CUBE, &scored, error))
        return false;

    json_t *table = json_position(&scored);
    json_t *cells = json_array();
    for (int i = 0; i < length * length; i++) {
        Answer answer;
        Error no_decision;
        scored.score = (Score){length, length - 1 - i / length, length - 1 - i % length, false};
        bool has_answer = find_answer(ASK_CUBE, &scored, searcher, effort, &answer, &no_decision);
        json_array_append_new(cells, cell_json(&scored, has_answer ? &answer : NULL));
    }
    set_integer(table, "match_length", length);
    json_object_set_new(table, "scores", cells);
    if (json) {
        print_json(table);
    } else {
        print_table(cells, length);
        json_decref(table);
    }
    return true;
}
