#include "eval/analysis.h"

#include "base/common.h"
#include "eval/search_work.h"

#include <math.h>

/* XG's limits for what counts as a decision. */
static const float MEANINGLESS = 0.001F, OBVIOUS = 0.2F, HOPELESS = -0.9F;

static float seat_zero_chance(const Searcher *searcher, const Position *position, Outcome outcome,
                              float equity)
{
    const Stakes *stakes = searcher_stakes(searcher);
    float chance = stakes->is_money ? win_chance(outcome) : (float)stakes_absolute(stakes, equity);
    return position->seat == 0 ? chance : 1 - chance;
}

bool grade_play(Searcher *searcher, const Effort *effort, const Position *position,
                const Play *play, Grade *grade)
{
    PlayList legal;
    generate_plays(&position->board, position->dice, &legal);
    if (legal.count == 1)
        return false;
    const Ranking *ranking = rank_plays(searcher, position, effort, play);
    int place = place_in_ranking(&position->board, ranking, play);
    const JudgedPlay *made = &ranking->plays[place];
    *grade = (Grade){GRADE_PLAY,
                     .seat = position->seat,
                     *position,
                     *play,
                     ranking->plays[0].play,
                     .loss = play_loss(ranking, place),
                     seat_zero_chance(searcher, position, made->outcome, made->equity)};
    float spread = 0;
    for (int i = 1; i < ranking->count; i++)
        spread = MAX(spread, play_loss(ranking, i));
    return spread >= MEANINGLESS;
}

static void judge_choice(const CubeDecision *decision, Grade *grade)
{
    ActionKind made = grade->made_cube;
    if (grade->kind == GRADE_DOUBLE) {
        grade->best_cube = should_double(decision) ? ACTION_DOUBLE : ACTION_PLAY;
        grade->loss = doubling_loss(decision, made == ACTION_DOUBLE);
        return;
    }
    float taken = decision->double_take * (made == ACTION_BEAVER ? 2.0F : 1.0F);
    grade->best_cube = best_answer(decision);
    grade->loss =
        MAX(answer_loss(decision, made == ACTION_PASS ? decision->double_pass : taken), 0);
}

bool grade_cube(Searcher *searcher, const Effort *effort, const Position *position, ActionKind made,
                Grade *grade)
{
    bool is_answer = made != ACTION_PLAY && made != ACTION_DOUBLE;
    *grade = (Grade){is_answer ? GRADE_TAKE : GRADE_DOUBLE, .seat = position->seat ^ is_answer,
                     *position, .made_cube = made};
    grade->position.dice = (Dice){0};
    if (why_no_double(position))
        return false;

    /* Most turns are plainly no double, and need no deep look. */
    CubeDecision decision = choose_cube(searcher, position, effort, is_answer);
    if (decision.plies < effort->plies && (made != ACTION_PLAY || should_double(&decision)))
        decision = judge_cube(searcher, position, effort);
    judge_choice(&decision, grade);
    grade->chance = seat_zero_chance(searcher, position, decision.outcome, best_equity(&decision));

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
} Verdict;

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
    Verdict *verdict = result;
    Turn turn = ((const Turn *)job->turns.data)[item];
    const Game *game = match_game(job->match, turn.game);
    const Action *action = game_action(game, turn.action);
    const Position *position = &action->position;
    const Effort *effort = &job->plan->effort;
    if (action->is_board_lost || action->kind == ACTION_RACCOON || is_finished(&position->board))
        return;

    verdict->is_roll = is_roll(action);
    if (verdict->is_roll)
        verdict->luck = luck_of_roll(searcher, game, turn.action, 0);
    if (turn.action > 0 || !verdict->is_roll)
        verdict->count +=
            grade_cube(searcher, effort, position, verdict->is_roll ? ACTION_PLAY : action->kind,
                       verdict->grades);
    if (action->kind == ACTION_PLAY)
        verdict->count +=
            grade_play(searcher, effort, position, &action->play, &verdict->grades[verdict->count]);
}

static bool note_verdict(void *context, int64_t item, void *result)
{
    Job *job = context;
    Verdict *verdict = result;
    Turn turn = ((const Turn *)job->turns.data)[item];
    Performance *player =
        &job->analysis->players[game_action(match_game(job->match, turn.game), turn.action)->seat];
    player->rolls += verdict->is_roll;
    player->luck.equity += verdict->luck.equity;
    player->luck.absolute += verdict->luck.absolute;
    for (Grade *grade = verdict->grades; grade < verdict->grades + verdict->count; grade++) {
        Record *record = grade->kind == GRADE_PLAY ? &player->checker : &player->cube;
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

bool analyse_match(const Match *match, const Knowledge *knowledge, const AnalysisPlan *plan,
                   Analysis *analysis, Error *error)
{
    *analysis = (Analysis){0};
    Job job = {match, plan, analysis};
    bool ok = list_turns(&job, knowledge->met, error);
    SearchWork work = {0,
                       (int64_t)(job.turns.size / sizeof(Turn)),
                       sizeof(Verdict),
                       &job,
                       judge_turn,
                       note_verdict,
                       NULL};
    ok = ok && search_in_order(knowledge, plan->threads, &work, error) &&
         (!analysis->grades.exhausted || out_of_memory(error)) &&
         (!job.was_stopped || failed(error, "the analysis was stopped before its end"));
    buffer_free(&job.turns);
    return ok;
}

void analysis_free(Analysis *analysis)
{
    buffer_free(&analysis->grades);
}

Record whole_record(const Performance *performance)
{
    Record a = performance->checker;
    Record b = performance->cube;
    return (Record){a.decisions + b.decisions, a.errors + b.errors, a.blunders + b.blunders,
                    a.loss + b.loss};
}

double performance_rating(Record record)
{
    return 500 * record.loss / MAX(record.decisions, 1);
}
