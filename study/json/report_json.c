#include "study/json/json.h"

#include "study/views/report.h"

static json_t *diagram_json(const Explanation *item, const char *comment)
{
    Position view = deciders_view(&item->grade.position);
    int game = item->played ? item->played->mistake->game : item->grade.game + 1;
    return json_pack("{so so si so* so*}", "decision",
                     with_comment(grade_json(&item->grade), comment), "table", json_table(&view),
                     "game", game, "rolls", item->has_rolls ? rolls_json(&item->rolls) : NULL,
                     "origin", item->played ? played_mistake_json(item->played) : NULL);
}

/* Takes over the report. */
static bool add_report(json_t *answer, json_t *report, Error *error)
{
    json_auto_t *reports = json_pack("[o]", report);
    FREED_BY(buffer_free) Buffer html = {0};
    write_report_frame(&html, reports);
    json_object_set(answer, "report", json_array_get(reports, 0));
    set_text(answer, "html", buffer_text(&html));
    return !html.exhausted || out_of_memory(error);
}

/* All that the graph of chances needs of a decision. */
static json_t *graph_point_json(const Grade *grade)
{
    return json_pack("{so so si ss}", "chance", json_rounded(grade->chance), "loss",
                     json_rounded(grade->loss), "player", grade->seat, "made",
                     made_text(grade).text);
}

bool add_review_report(json_t *answer, const Review *review, Searcher *searcher, Error *error)
{
    Explanations list;
    bool ok =
        explain_review(review, searcher, &list, error) &&
        add_report(answer,
                   json_pack("{so so}", "review", review_json(review, graph_point_json), "diagrams",
                             JSON_LIST(i, list.count,
                                       diagram_json(&list.items[i],
                                                    comment_on(review, &list.items[i].grade)))),
                   error);
    free(list.items);
    return ok;
}

/* Every mistake of the matches in which one of the diagrams arose. */
static json_t *neighbours_json(const Career *career, const Explanations *list)
{
    json_t *mistakes = json_array();
    for (int i = 0; i < career->mistake_count; i++) {
        bool is_shown = false;
        for (int k = 0; k < list->count; k++)
            is_shown |= list->items[k].played->match == career->mistakes[i].match;
        if (is_shown)
            json_array_append_new(mistakes, played_mistake_json(&career->mistakes[i]));
    }
    return mistakes;
}

bool add_profile_report(json_t *answer, const Career *career, int mistakes, Searcher *searcher,
                        const SearchLimits *limits, Error *error)
{
    Explanations list;
    bool ok = explain_career(career, mistakes, searcher, limits, &list, error) &&
              add_report(answer,
                         json_pack("{so so so}", "profile", json_copy(answer), "diagrams",
                                   JSON_LIST(i, list.count, diagram_json(&list.items[i], "")),
                                   "mistakes", neighbours_json(career, &list)),
                         error);
    free(list.items);
    return ok;
}
