#include "apps/arena/reference.h"

#include "base/common.h"
#include "base/ordered.h"
#include "base/os/clock.h"
#include "base/unicode.h"
#include "engine/formats/position_text.h"

#include <jansson.h>
#include <math.h>

enum { LARGEST_FILE = 128 << 20, LONGEST_LINE = 2 << 20 };

static bool read_plays(json_t *line, Reference *reference, Problem *problem, Error *error)
{
    int dice[2] = {0};
    json_t *plays = NULL;
    double other = 0;
    int is_cubeful = false;
    json_error_t cause;
    if (json_unpack_ex(line, &cause, 0, "{s[ii] so sF s?b}", "dice", &dice[0], &dice[1], "plays",
                       &plays, "other", &other, "cubeful", &is_cubeful) != 0)
        return bad_input(error, "%s", cause.text);
    Dice roll = problem->position.dice = dice_of(dice[0], dice[1]);
    if (roll.low < 1 || roll.high > DIE_FACES || json_array_size(plays) == 0)
        return bad_input(error, "it needs two dice from 1 to 6, and at least one play");
    problem->position.rules.cubeless = !is_cubeful;
    problem->first_play = (int)(reference->plays.size / sizeof(ListedPlay));
    problem->play_count = (int)json_array_size(plays);
    problem->other = (float)other;
    problem->best = -INFINITY;
    for (int i = 0; i < problem->play_count; i++) {
        const char *after = NULL;
        double equity = 0;
        if (json_unpack_ex(json_array_get(plays, i), &cause, 0, "{ss sF}", "after", &after,
                           "equity", &equity) != 0)
            return bad_input(error, "play %d: %s", i + 1, cause.text);
        ListedPlay play = {.equity = (float)equity};
        if (!position_id_parse(after, &play.next, error))
            return false;
        problem->best = MAX(problem->best, play.equity);
        buffer_write(&reference->plays, &play, sizeof play);
    }
    return true;
}

static bool read_cube(json_t *line, Problem *problem, Error *error)
{
    double equities[3];
    if (json_unpack(line, "{sF sF sF}", "no_double", &equities[0], "double_take", &equities[1],
                    "double_pass", &equities[2]) != 0)
        return bad_input(error,
                         "it has neither 'plays' nor no_double, double_take and double_pass");
    problem->position.dice = (Dice){0};
    problem->position.offer = OFFER_NONE;
    problem->cube = (CubeDecision){.no_double = (float)equities[0],
                                   .double_take = (float)equities[1],
                                   .double_pass = (float)equities[2],
                                   .can_double = true};
    const char *refusal = why_no_double(&problem->position);
    return !refusal || bad_input(error, "there is no cube decision: %s", refusal);
}

static bool read_problem(const char *text, void *context, Error *error)
{
    Reference *reference = context;
    if (strlen(text) > LONGEST_LINE)
        return bad_input(error, "the line is longer than the limit of %d MB", LONGEST_LINE >> 20);
    json_error_t cause;
    json_t *line = json_loads(text, 0, &cause);
    if (!line)
        return bad_input(error, "not JSON: %s", cause.text);
    const char *position = json_string_value(json_object_get(line, "position"));
    Problem problem = {0};
    bool ok = (position || bad_input(error, "it has no 'position'")) &&
              position_parse(position, &problem.position, error) &&
              position_check_playable(&problem.position, error) &&
              (json_object_get(line, "plays") ? read_plays(line, reference, &problem, error)
                                              : read_cube(line, &problem, error));
    buffer_write(&reference->problems, &problem, sizeof problem);
    json_decref(line);
    return ok;
}

bool reference_load(const char *path, Reference *reference, Error *error)
{
    *reference = (Reference){0};
    bool ok = for_each_line(path, LARGEST_FILE, read_problem, reference, error);
    if (ok && (reference->problems.exhausted || reference->plays.exhausted))
        return out_of_memory(error);
    return ok && (reference_size(reference) > 0 || bad_input(error, "%s has no positions", path));
}

void reference_free(Reference *reference)
{
    buffer_free(&reference->problems);
    buffer_free(&reference->plays);
}

enum { RULE_SETS = 8 }; /* the Jacoby rule, beavers and the cube are each on or off */

typedef struct {
    const BotSpec *spec;
    const Position *positions;
    Bot *bots[MAX_THREADS][RULE_SETS];
    TimedAction *actions;
    Error *error;
} Asking;

/* GNU Backgammon is told the rules only as it starts, so each set of them needs its own process. */
static Bot *bot_for(Asking *asking, int thread, Rules rules, Error *error)
{
    int set = rules.jacoby | rules.beavers << 1 | rules.cubeless << 2;
    Bot **bot = &asking->bots[thread][asking->spec->kind == BOT_GNUBG ? set : 0];
    if (!*bot)
        *bot = bot_create(asking->spec, rules, error);
    return *bot;
}

static void ask_about_one(void *context, int64_t index, int thread, void *fault)
{
    Asking *asking = context;
    const Position *position = &asking->positions[index];
    TimedAction *timed = &asking->actions[index];
    Bot *bot = bot_for(asking, thread, position->rules, fault);
    if (!bot)
        return;
    *timed = (TimedAction){.action.kind = ACTION_PLAY};
    double began = wall_seconds();
    if (!bot->decide(bot, position, (Deal){0}, &timed->action, fault))
        error_prefix(fault, "at %s", xgid(position).text);
    timed->seconds = wall_seconds() - began;
}

static bool check_answer(void *context, int64_t index, void *fault)
{
    (void)index;
    Asking *asking = context;
    *asking->error = *(Error *)fault;
    return asking->error->kind == ERROR_NONE;
}

bool ask_about_each(const BotSpec *bot, const Position *positions, int count, int threads,
                    TimedAction *actions, Error *error)
{
    Asking asking = {.spec = bot, .positions = positions, .actions = actions, .error = error};
    OrderedWork work = {.end = count,
                        .result_size = sizeof(Error),
                        .context = &asking,
                        .produce = ask_about_one,
                        .consume = check_answer};
    Pool *pool = pool_create(threads, error);
    bool ok = pool && run_in_order(pool, &work, error) && error->kind == ERROR_NONE;
    for (int i = 0; i < threads; i++)
        for (int set = 0; set < RULE_SETS; set++)
            bot_destroy(asking.bots[i][set]);
    pool_destroy(pool);
    return ok || failed_in(error, "%.150s", bot->name);
}

static ProblemScore score_play(const Reference *reference, const Problem *problem,
                               const TimedAction *made)
{
    Board next = board_next(&problem->position.board, &made->action.play);
    const ListedPlay *listed = (const ListedPlay *)reference->plays.data + problem->first_play;
    float equity = problem->other;
    for (int i = 0; i < problem->play_count; i++)
        if (board_equal(&next, &listed[i].next))
            equity = listed[i].equity;
    return (ProblemScore){.loss = problem->best - equity, .seconds = made->seconds};
}

/* The bot plays both sides, and its loss is the doubler's plus the taker's. */
static ProblemScore score_cube(const CubeDecision *cube, const TimedAction *doubler,
                               const TimedAction *taker)
{
    float answered = taker->action.kind == ACTION_PASS ? cube->double_pass : cube->double_take;
    return (ProblemScore){.loss = doubling_loss(cube, doubler->action.kind == ACTION_DOUBLE) +
                                  answer_loss(cube, answered),
                          .seconds = doubler->seconds + taker->seconds};
}

bool reference_score(const Reference *reference, const BotSpec *bot, int threads,
                     ProblemScore *scores, Error *error)
{
    int size = reference_size(reference);
    Position *positions = allocate(2 * (size_t)size, sizeof *positions);
    TimedAction *actions = allocate(2 * (size_t)size, sizeof *actions);
    bool ok = (positions && actions) || out_of_memory(error);
    int count = 0;
    for (int i = 0; ok && i < size; i++) {
        Position position = positions[count++] = reference_problem(reference, i)->position;
        position.offer = OFFER_DOUBLE;
        if (!is_rolled(position.dice))
            positions[count++] = position;
    }
    ok = ok && ask_about_each(bot, positions, count, threads, actions, error);
    const TimedAction *next = actions;
    for (int i = 0; ok && i < size; i++) {
        const Problem *problem = reference_problem(reference, i);
        bool is_play = is_rolled(problem->position.dice);
        scores[i] = is_play ? score_play(reference, problem, next)
                            : score_cube(&problem->cube, next, next + 1);
        next += is_play ? 1 : 2;
    }
    free(positions);
    free(actions);
    return ok;
}
