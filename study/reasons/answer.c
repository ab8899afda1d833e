#include "study/reasons/answer.h"

#include "engine/formats/notation.h"
#include "study/reasons/cube.h"
#include "study/reasons/play.h"
#include "study/reasons/views.h"

enum { INDENT = 2 };

static void explain_cube(Searcher *searcher, const Answer *answer, json_t *json, Page *page)
{
    bool is_doubled = answer->position.offer == OFFER_DOUBLE;
    Reasons reasons = cube_reasons(searcher, (CubeQuestion){.position = &answer->position,
                                                            .decision = &answer->cube,
                                                            .is_for_taker = is_doubled});
    json_object_set_new(json, "reasons", reasons_json(&reasons));
    say(page, "\nWhy, for the side that %s:\n", is_doubled ? "is doubled" : "is on roll");
    write_reasons(page, &reasons, INDENT);
}

static void explain_play(Searcher *searcher, const Comparison *comparison, json_t *json, Page *page)
{
    PlayText name = play_text(&comparison->made.judged.play);
    Reasons reasons = play_reasons(searcher, comparison);
    FOR_EACH_ITEM (listed, json_object_get(json, "plays"))
        if (strcmp(text_in(listed, "play"), name.text) == 0)
            json_object_set_new((json_t *)listed, "reasons", reasons_json(&reasons));
    say(page, "\nWhy not %s:\n", name.text);
    write_reasons(page, &reasons, INDENT);
}

static bool is_named(const Answer *answer, const Play *play)
{
    for (int i = 0; i < answer->named.count; i++)
        if (is_same_play(&answer->position.board, play, &answer->named.plays[i]))
            return true;
    return false;
}

bool explain_answer(Searcher *searcher, const Answer *answer, json_t *json, Page *page,
                    Error *error)
{
    if (answer->question == ASK_CUBE)
        explain_cube(searcher, answer, json, page);
    if (answer->question != ASK_MOVE || answer->named.count == 0)
        return true;

    Comparison *comparisons = allocate(answer->named.count, sizeof *comparisons);
    if (!comparisons)
        return out_of_memory(error);
    int count = 0;
    for (int place = 1; place < answer->ranking->count; place++)
        if (is_named(answer, &answer->ranking->plays[place].play))
            compare_with_best(&answer->position, answer->ranking, place, &comparisons[count++]);
    for (int i = 0; i < count; i++)
        explain_play(searcher, &comparisons[i], json, page);
    free(comparisons);
    return true;
}
