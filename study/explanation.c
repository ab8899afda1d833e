#include "study/explanation.h"

#include "base/common.h"
#include "study/cache.h"

enum { MOST_EXPLAINED_IN_A_MATCH = 200, MOST_ROLL_PLIES = 1 };

typedef struct {
    Explanations *list;
    Searcher *const *searchers; /* by thread */
    int plies;                  /* of the grades */
} Job;

/* The rolls are valued one ply less deeply than the grade, so that their mean is its equity,
 * unless the cube is turned before the roll. */
static void add_rolls(void *context, int item, int thread)
{
    const Job *job = context;
    Explanation *explanation = &job->list->items[item];
    const Grade *grade = &explanation->grade;
    explanation->rolls = (Rolls){.position = grade->position,
                                 .play_count = grade->kind == GRADE_PLAY ? 2 : 0,
                                 .plays = {grade->best, grade->made}};
    explanation->has_rolls = estimate_rolls(
        job->searchers[thread], CLAMP(job->plies - 1, 0, MOST_ROLL_PLIES), &explanation->rolls);
}

static bool add_all_rolls(Explanations *list, Searcher *searcher, int plies, Error *error)
{
    Job job = {.list = list, .searchers = searcher_helpers(searcher, error), .plies = plies};
    if (job.searchers)
        pool_run(searcher_pool(searcher), list->count, add_rolls, &job);
    return job.searchers;
}

bool explain_review(const Review *review, Searcher *searcher, Explanations *list, Error *error)
{
    int count = 0;
    const Grade **mistakes = list_mistakes(&review->analysis, &count);
    count = MIN(count, MOST_EXPLAINED_IN_A_MATCH);
    *list = (Explanations){.items = allocate(count, sizeof *list->items)};
    bool ok = (mistakes && list->items) || out_of_memory(error);
    for (int i = 0; ok && i < count; i++)
        list->items[list->count++].grade = *mistakes[i];
    free(mistakes);
    if (!ok || list->count == 0 || load_explanations(review, list))
        return ok;
    if (!add_all_rolls(list, searcher, review->plies, error))
        return false;
    if (!searcher_engine(searcher)->backend.outside) /* a user's function may have failed midway */
        save_explanations(review, list);
    return true;
}

static bool grade_again(const PlayedMistake *played, Searcher *searcher, const SearchLimits *limits,
                        Grade *grade)
{
    const char *made = played->mistake->made.text;
    Error ignored;
    Position position;
    Play play;
    int action = 0;
    if (!mistake_position(played, &position, &ignored) ||
        !can_judge(searcher_engine(searcher), &position, &ignored))
        return false;
    if (is_rolled(position.dice))
        return play_parse(made, &position.board, position.dice, &play, &ignored) &&
               grade_play(searcher, limits, &position, &play, grade);
    return parse_word(made, CUBE_ACTION_NAMES, &action, &ignored) && action <= ACTION_BEAVER &&
           grade_cube(searcher, limits, &position, action, grade);
}

bool explain_career(const Career *career, int most, Searcher *searcher, const SearchLimits *limits,
                    Explanations *list, Error *error)
{
    int count = MIN(career->mistake_count, most);
    *list = (Explanations){.items = allocate(count, sizeof *list->items)};
    if (!list->items)
        return out_of_memory(error);
    for (int i = 0; i < count; i++)
        if (grade_again(&career->mistakes[i], searcher, limits, &list->items[list->count].grade))
            list->items[list->count++].played = &career->mistakes[i];
    return add_all_rolls(list, searcher, limits->plies, error);
}
