#include "study/analysis.h"

#include "base/common.h"
#include "eval/search/search_work.h"

/* All that one action says about its player. */
typedef struct {
    int count;
    Grade grades[2];
    bool is_roll;
    Luck luck;
} TurnGrades;

typedef struct {
    int game, action;
} Turn;

typedef struct {
    const Match *match;
    const AnalysisPlan *plan;
    Analysis *analysis;
    Buffer turns;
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

    graded->is_roll = is_roll(action);
    if (graded->is_roll)
        graded->luck = luck_of_roll(searcher, game, turn.action, 0);
    if (turn.action > 0 || !graded->is_roll)
        graded->count += grade_cube(searcher, limits, position,
                                    graded->is_roll ? ACTION_PLAY : action->kind, graded->grades);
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
    player->rolls += graded->is_roll;
    player->luck.equity += graded->luck.equity;
    player->luck.absolute += graded->luck.absolute;
    for (Grade *grade = graded->grades; grade < graded->grades + graded->count; grade++) {
        count_loss(grade->kind == GRADE_PLAY ? &player->checker : &player->cube, grade->loss);
        grade->game = turn.game;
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
            buffer_write(&job->turns, &(Turn){number, action}, sizeof(Turn));
    }
    return !job->turns.exhausted || out_of_memory(error);
}

bool analyse_match(const Match *match, const Engine *engine, const AnalysisPlan *plan,
                   Analysis *analysis, Error *error)
{
    *analysis = (Analysis){0};
    Job job = {match, plan, analysis};
    bool ok = list_turns(&job, engine->met, error);
    SearchWork work = {0,
                       (int64_t)(job.turns.size / sizeof(Turn)),
                       sizeof(TurnGrades),
                       &job,
                       judge_turn,
                       note_grades,
                       NULL};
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

void count_loss(LossTally *tally, float loss)
{
    *tally = tally_sum(*tally, (LossTally){1, loss >= ERROR_LOSS && loss < BLUNDER_LOSS,
                                           loss >= BLUNDER_LOSS, loss});
}

LossTally tally_sum(LossTally a, LossTally b)
{
    return (LossTally){a.decisions + b.decisions, a.errors + b.errors, a.blunders + b.blunders,
                       a.loss + b.loss};
}

LossTally whole_tally(const Performance *performance)
{
    return tally_sum(performance->checker, performance->cube);
}

double performance_rating(LossTally record)
{
    return 500 * record.loss / MAX(record.decisions, 1);
}
