#include "study/analysis.h"

#include "eval/luck.h"
#include "eval/search/search_work.h"

#include <assert.h>
#include <math.h>

enum { PR_SCALE = 500 };

/* What one action says about its player. A roll may have two grades: not doubling, and the play. */
typedef struct {
    int count;
    Grade grades[2];
    double luck;
} TurnGrades;

typedef struct {
    int game, action;
} Turn;

typedef struct {
    const Match *match;
    const AnalysisPlan *plan;
    Analysis *analysis;
    Buffer turns; /* of Turn */
    bool was_stopped;
} Job;

static void judge_turn(void *context, int64_t item, Searcher *searcher, void *result)
{
    Job *job = context;
    TurnGrades *graded = result;
    Turn turn = ((const Turn *)job->turns.data)[item];
    const Game *game = match_game(job->match, turn.game);
    const Action *action = game_action(game, turn.action);
    const Position *position = &action->position;
    const SearchLimits *limits = &job->plan->limits;
    if (action->is_board_lost || action->kind == ACTION_RACCOON || is_finished(&position->board))
        return;

    if (is_roll(action))
        graded->luck = luck_of_roll(searcher, game, turn.action, 0).equity;
    /* Nobody may double before a game's first roll. */
    if (turn.action > 0 || !is_roll(action))
        graded->count += grade_cube(searcher, limits, position,
                                    is_roll(action) ? ACTION_PLAY : action->kind, graded->grades);
    if (action->kind == ACTION_PLAY)
        graded->count +=
            grade_play(searcher, limits, position, &action->play, &graded->grades[graded->count]);
}

static bool note_grades(void *context, int64_t item, void *result)
{
    Job *job = context;
    TurnGrades *graded = result;
    Turn turn = ((const Turn *)job->turns.data)[item];
    Performance *player =
        &job->analysis->players[game_action(match_game(job->match, turn.game), turn.action)->seat];
    player->luck += graded->luck;
    for (Grade *grade = graded->grades; grade < graded->grades + graded->count; grade++) {
        count_loss(grade->kind == GRADE_PLAY ? &player->checker : &player->cube, grade->loss);
        grade->game = turn.game;
        grade->action = turn.action;
        buffer_write(&job->analysis->grades, grade, sizeof *grade);
    }
    double share = (double)((item + 1) * sizeof(Turn)) / (double)job->turns.size;
    job->was_stopped = job->plan->goes_on && !job->plan->goes_on(job->plan->context, share);
    return !job->was_stopped;
}

static bool list_turns(Job *job, const Met *met, Error *error)
{
    for (int number = 0; number < match_game_count(job->match); number++) {
        const Game *game = match_game(job->match, number);
        if (!met_covers(met, game->score, error))
            return failed_in(error, "game %d", number + 1);
        for (int action = 0; action < game_length(game); action++)
            buffer_write(&job->turns, &(Turn){.game = number, .action = action}, sizeof(Turn));
    }
    return !job->turns.exhausted || out_of_memory(error);
}

bool analyse_match(const Match *match, const Engine *engine, const AnalysisPlan *plan,
                   Analysis *analysis, Error *error)
{
    *analysis = (Analysis){0};
    Job job = {.match = match, .plan = plan, .analysis = analysis};
    bool ok = list_turns(&job, engine->met, error);
    SearchWork work = {.end = (int64_t)(job.turns.size / sizeof(Turn)),
                       .result_size = sizeof(TurnGrades),
                       .context = &job,
                       .produce = judge_turn,
                       .consume = note_grades};
    ok = ok && search_in_order(engine, plan->threads, &work, error) &&
         (!analysis->grades.exhausted || out_of_memory(error)) &&
         (!job.was_stopped || failed(error, "the analysis was stopped before its end"));
    buffer_free(&job.turns);
    return ok;
}

void analysis_free(Analysis *analysis)
{
    buffer_free(&analysis->grades);
}

/* The order of play, in which the cube comes before the roll. */
static int compare_grades(const void *a, const void *b)
{
    const Grade *first = a;
    const Grade *second = b;
    if (first->game != second->game)
        return first->game - second->game;
    if (first->action != second->action)
        return first->action - second->action;
    return (first->kind == GRADE_PLAY) - (second->kind == GRADE_PLAY);
}

static const Grade *find_grade(const Analysis *analysis, Grade like)
{
    return bsearch(&like, buffer_text(&analysis->grades), grade_count(analysis), sizeof like,
                   compare_grades);
}

GradesOfTurn grades_of_turn(const Analysis *analysis, int game, int action)
{
    return (GradesOfTurn){
        .cube = find_grade(analysis, (Grade){.kind = GRADE_DOUBLE, .game = game, .action = action}),
        .play = find_grade(analysis, (Grade){.kind = GRADE_PLAY, .game = game, .action = action})};
}

void count_loss(LossTally *tally, float loss)
{
    assert(!isnan(loss));
    tally->decisions++;
    tally->errors += loss >= ERROR_LOSS && loss < BLUNDER_LOSS;
    tally->blunders += loss >= BLUNDER_LOSS;
    tally->loss += loss;
}

LossTally tally_sum(LossTally a, LossTally b)
{
    return (LossTally){.decisions = a.decisions + b.decisions,
                       .errors = a.errors + b.errors,
                       .blunders = a.blunders + b.blunders,
                       .loss = a.loss + b.loss};
}

LossTally whole_tally(const Performance *performance)
{
    return tally_sum(performance->checker, performance->cube);
}

double performance_rating(LossTally tally)
{
    return tally.decisions > 0 ? PR_SCALE * tally.loss / tally.decisions : NAN;
}
