#include "eval/analysis/analysis.h"

#include "base/common.h"
#include "eval/deep/deep.h"
#include "eval/search/search_work.h"

#include <math.h>

/* XG's limits for what counts as a decision. */
static const float MEANINGLESS = 0.001F, OBVIOUS = 0.2F, HOPELESS = -0.9F;

/* A deep analysis first looks at two plies, and goes over the errors and the close decisions. */
static const float CLOSE_PLAYS = 0.015F, CLOSE_CUBE = 0.05F;

static SearchLimits first_look(const SearchLimits *limits)
{
    SearchLimits first = *limits;
    first.plies = limits->deep ? MIN(limits->plies, 2) : limits->plies;
    return first;
}

static bool are_all_alike(const Ranking *ranking)
{
    for (int i = 1; i < ranking->count; i++)
        if (play_loss(ranking, i) >= MEANINGLESS)
            return false;
    return true;
}

static float seat_zero_chance(const Searcher *searcher, const Position *position, Chances chances,
                              float equity)
{
    const Stakes *stakes = searcher_stakes(searcher);
    float chance = stakes->is_money ? win_chance(chances) : (float)stakes_absolute(stakes, equity);
    return position->seat == 0 ? chance : 1 - chance;
}

bool grade_play(Searcher *searcher, const SearchLimits *limits, const Position *position,
                const Play *play, Grade *grade)
{
    PlayList legal;
    generate_plays(&position->board, position->dice, &legal);
    if (legal.count == 1)
        return false;
    NamedPlays named = {play, 1};
    SearchLimits first = first_look(limits);
    const Ranking *ranking = rank_plays(searcher, position, &first, named);
    int place = place_in_ranking(&position->board, ranking, play);
    if (limits->deep && !are_all_alike(ranking) &&
        (place > 0 || play_loss(ranking, 1) < CLOSE_PLAYS)) {
        ranking = rank_plays_deeply(searcher, position, limits, named);
        place = place_in_ranking(&position->board, ranking, play);
    }
    const JudgedPlay *made = &ranking->plays[place];
    *grade = (Grade){GRADE_PLAY,
                     .seat = position->seat,
                     *position,
                     *play,
                     ranking->plays[0].play,
                     .loss = play_loss(ranking, place),
                     seat_zero_chance(searcher, position, made->chances, made->equity)};
    return !are_all_alike(ranking);
}

static void judge_choice(const CubeDecision *decision, Grade *grade)
{
    ActionKind made = grade->made_cube;
    if (grade->kind == GRADE_DOUBLE) {
        grade->best_cube = should_double(decision) ? ACTION_DOUBLE : ACTION_PLAY;
        grade->loss = doubling_loss(decision, made == ACTION_DOUBLE);
        return;
    }
    grade->best_cube = best_answer(decision);
    grade->loss = MAX(answer_loss(decision, equity_of_answer(decision, made)), 0);
}

bool grade_cube(Searcher *searcher, const SearchLimits *limits, const Position *position,
                ActionKind made, Grade *grade)
{
    bool is_answer = made != ACTION_PLAY && made != ACTION_DOUBLE;
    *grade = (Grade){is_answer ? GRADE_TAKE : GRADE_DOUBLE, .seat = position->seat ^ is_answer,
                     *position, .made_cube = made};
    grade->position.dice = (Dice){0};
    if (why_no_double(position))
        return false;

    /* Most turns are plainly no double, and need no deep look. */
    SearchLimits first = first_look(limits);
    CubeDecision decision = choose_cube(searcher, position, &first, is_answer);
    if (decision.plies < first.plies && (made != ACTION_PLAY || should_double(&decision)))
        decision = judge_cube(searcher, position, &first);
    judge_choice(&decision, grade);
    float margin = is_answer ? decision.double_take - decision.double_pass
                             : equity_if_doubled(&decision) - decision.no_double;
    if (limits->deep &&
        (grade->loss > 0 || (fabsf(margin) < CLOSE_CUBE && fabsf(margin) >= MEANINGLESS))) {
        decision =
            judge_cube_deeply(searcher, position, limits, is_answer ? ABOUT_TAKE : ABOUT_DOUBLE);
        judge_choice(&decision, grade);
    }
    grade->chance = seat_zero_chance(searcher, position, decision.chances, best_equity(&decision));

    float gain = equity_if_doubled(&decision) - decision.no_double;
    bool is_obvious = fabsf(gain) < MEANINGLESS || gain <= -OBVIOUS ||
                      (gain < 0 && decision.no_double < HOPELESS);
    return made != ACTION_PLAY || !is_obvious;
}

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
        LossTally *record = grade->kind == GRADE_PLAY ? &player->checker : &player->cube;
        record->decisions++;
        record->loss += grade->loss;
        record->errors += grade->loss >= ERROR_LOSS && grade->loss < BLUNDER_LOSS;
        record->blunders += grade->loss >= BLUNDER_LOSS;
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

LossTally whole_tally(const Performance *performance)
{
    LossTally a = performance->checker;
    LossTally b = performance->cube;
    return (LossTally){a.decisions + b.decisions, a.errors + b.errors, a.blunders + b.blunders,
                       a.loss + b.loss};
}

double performance_rating(LossTally record)
{
    return 500 * record.loss / MAX(record.decisions, 1);
}
