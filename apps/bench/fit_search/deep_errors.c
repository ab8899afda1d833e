/* How far --deep's search and short rollouts are from a yardstick's full rollouts. */
#include "apps/bench/fit_search/fitting.h"

#include "apps/bench/yardstick/yardstick.h"
#include "base/common.h"
#include "eval/deep/deep.h"
#include "eval/search/search_work.h"

enum { TRIALS = 4 * THROWS, ONE_ROLLED_OUT_IN = 3 };

/* Sums of squares. Those of errors have had the variance of the dice taken out. */
typedef struct {
    double errors, results;
} Squares;

typedef struct {
    int cases;
    Squares gaps[2], equities[2]; /* in contact, and in a race */
    double truncated, searched;   /* the errors of both, on the same gaps */
} Sums;

typedef struct {
    const Yardstick *yardstick;
    Sums sums;
} Survey;

static double squared_error(Estimate guess, const Choice *choice)
{
    return pow(guess.mean - choice->rolled.mean, 2) - pow(guess.standard_error, 2) -
           pow(choice->rolled.standard_error, 2);
}

static void add_case(Sums *sums, Squares *by_kind, Symptoms symptoms, double squared)
{
    Squares *squares = &by_kind[symptoms.race > 0];
    squares->errors += squared;
    squares->results += pow(symptoms.contact + symptoms.race, 2);
    sums->cases++;
}

static Estimate truncated_loss(Searcher *searcher, const Decision *decision, const Choice *choice)
{
    FREED_BY(rollout_free) Rollout rollout;
    rollout_begin(&rollout, &decision->position, (RolloutSettings){.truncate = TRUNCATED_TURNS});
    rollout_add_play(&rollout, &decision->choices[0].play);
    rollout_add_play(&rollout, &choice->play);
    return rollout_run(&rollout, searcher, &(RolloutPlan){.trials = TRIALS}, &(Error){0})
               ? estimate_gap(&rollout, 0, 1)
               : (Estimate){NAN};
}

static void compare_plays(Searcher *searcher, const Decision *decision, bool rolls_out, Sums *sums)
{
    const Position *position = &decision->position;
    const Choice *rolled[MAX_CHOICES] = {&decision->choices[0]};
    Play plays[MAX_CHOICES] = {decision->choices[0].play};
    int count = 1;
    for (const Choice *choice = rolled[0] + 1; choice < rolled[0] + decision->choice_count;
         choice++) {
        rolled[count] = choice;
        plays[count] = choice->play;
        count += choice->trials > 0;
    }
    if (count == 1)
        return;

    const Ranking *ranking = rank_plays(searcher, position, &(SearchLimits){.plies = DEEP_PLIES},
                                        (NamedPlays){plays, count});
    Symptoms symptoms = searcher_symptoms(searcher, ranking->plays[0].chances);
    double errors[MAX_CHOICES];
    for (int i = 1; i < count; i++) {
        float loss = play_loss(ranking, place_in_ranking(&position->board, ranking, &plays[i])) -
                     play_loss(ranking, place_in_ranking(&position->board, ranking, &plays[0]));
        errors[i] = squared_error((Estimate){loss}, rolled[i]);
        add_case(sums, sums->gaps, symptoms, errors[i]);
    }
    if (rolls_out) {
        sums->truncated = squared_error(truncated_loss(searcher, decision, rolled[1]), rolled[1]);
        sums->searched = errors[1];
    }
}

/* The gain from doubling errs about as much as the equity, and that of a take twice as much. */
static void compare_cube(Searcher *searcher, const Decision *decision, Sums *sums)
{
    const Choice *choices = decision->choices;
    if (decision->choice_count < 2 || choices[1].trials == 0)
        return;
    CubeDecision cube = judge_cube(searcher, &decision->position, &(SearchLimits){DEEP_PLIES});
    bool is_answer = decision->position.offer != OFFER_NONE;
    float loss = is_answer ? equity_of_answer(&cube, choices[1].kind) -
                                 equity_of_answer(&cube, choices[0].kind)
                           : doubling_loss(&cube, choices[1].kind == ACTION_DOUBLE) -
                                 doubling_loss(&cube, choices[0].kind == ACTION_DOUBLE);
    add_case(sums, sums->equities, searcher_symptoms(searcher, cube.chances),
             squared_error((Estimate){loss}, &choices[1]) / (is_answer ? 4 : 1));
}

static void compare(void *context, int64_t number, Searcher *searcher, void *result)
{
    const Decision *decision = decision_at(((const Survey *)context)->yardstick, (int)number);
    *(Sums *)result = (Sums){0};
    if (decision->is_for_tuning && is_rolled(decision->position.dice))
        compare_plays(searcher, decision, number % ONE_ROLLED_OUT_IN == 0, result);
    else if (decision->is_for_tuning)
        compare_cube(searcher, decision, result);
}

static bool add_up(void *context, int64_t number, void *result)
{
    (void)number;
    Sums *sums = &((Survey *)context)->sums;
    const Sums *more = result;
    sums->cases += more->cases;
    sums->truncated += more->truncated;
    sums->searched += more->searched;
    for (int kind = 0; kind < 2; kind++) {
        sums->gaps[kind].errors += more->gaps[kind].errors;
        sums->gaps[kind].results += more->gaps[kind].results;
        sums->equities[kind].errors += more->equities[kind].errors;
        sums->equities[kind].results += more->equities[kind].results;
    }
    return true;
}

/* Where the dice's noise hides an error, the figure stays as it was. */
static void set_to_root(float *figure, double squares, double per)
{
    if (squares > 0 && per > 0)
        *figure = (float)sqrt(squares / per);
}

static void set_model(ErrorModel *model, const Squares *by_kind)
{
    set_to_root(&model->contact, by_kind[0].errors, by_kind[0].results);
    set_to_root(&model->race, by_kind[1].errors, by_kind[1].results);
}

bool fit_deep_errors(Searcher *searcher, const char *path, DeepErrors *errors, int *cases,
                     Error *error)
{
    FREED_BY(yardstick_free) Yardstick yardstick = {0};
    Survey survey = {.yardstick = &yardstick};
    if (!yardstick_load(path, &yardstick, error))
        return false;
    for (int i = 0; i < decision_count(&yardstick); i++)
        if (!can_judge(searcher_engine(searcher), &decision_at(&yardstick, i)->position, error))
            return false;
    SearchWork work = {.end = decision_count(&yardstick),
                       .result_size = sizeof(Sums),
                       .context = &survey,
                       .produce = compare,
                       .consume = add_up};
    if (!share_out_searches(searcher, &work, error))
        return false;
    set_model(&errors->gap, survey.sums.gaps);
    set_model(&errors->equity, survey.sums.equities);
    set_to_root(&errors->truncation, survey.sums.truncated, survey.sums.searched);
    *cases = survey.sums.cases;
    return true;
}
