/* Many bare boards at once, as arrays. */
#include "api/structs/convert.h"

#include "base/common.h"
#include "engine/formats/board_array.h"
#include "eval/search/search_work.h"

static bool read_board(const shesh_board *given, size_t index, Board *board, Error *cause)
{
    return board_from_array(given[index].checkers, board, cause) ||
           failed_in(cause, "board %zu", index);
}

typedef struct {
    const shesh_board *boards;
    shesh_probs *probs;
    size_t count, part_size;
    SearchLimits limits;
} Evaluations;

/* The boards have been checked. */
static void evaluate_range(const Evaluations *job, size_t first, size_t end, Searcher *searcher)
{
    for (size_t i = first; i < end && !*job->limits.cancelled; i++) {
        Board board;
        Error ignored;
        read_board(job->boards, i, &board, &ignored);
        Position position = position_of(&board);
        position.rules.cubeless = true;
        position.rules.triple = searcher_engine(searcher)->model->notes.rules.triple;
        job->probs[i] = public_probs(judge_cube(searcher, &position, &job->limits).chances);
    }
}

static void evaluate_part(void *context, int64_t part, Searcher *searcher, void *result)
{
    (void)result;
    const Evaluations *job = context;
    size_t first = (size_t)part * job->part_size;
    evaluate_range(job, first, MIN(first + job->part_size, job->count), searcher);
}

static bool goes_on(void *context, int64_t part, void *result)
{
    (void)part;
    (void)result;
    return !*((const Evaluations *)context)->limits.cancelled;
}

/* Given enough boards, each thread takes its own. Otherwise they share each board's search. */
static bool evaluate_all(shesh_engine *engine, Evaluations *job, Error *cause)
{
    enum { QUICK_BOARDS_AT_ONCE = 64, PARTS_PER_THREAD = 4 };
    job->limits = search_limits(&engine->settings);
    job->part_size = job->limits.plies == 0 ? QUICK_BOARDS_AT_ONCE : 1;
    SearchWork work = {.end = (int64_t)((job->count + job->part_size - 1) / job->part_size),
                       .context = job,
                       .produce = evaluate_part,
                       .consume = goes_on};
    if (engine->threads > 1 && work.end >= (int64_t)PARTS_PER_THREAD * engine->threads)
        return share_out_searches(engine->searcher, &work, cause);
    evaluate_range(job, 0, job->count, engine->searcher);
    return true;
}

shesh_status shesh_evaluate_boards(shesh_engine *engine, const shesh_board *boards, size_t count,
                                   shesh_probs *probs, shesh_error *error)
{
    Error cause;
    Board board;
    bool ok = engine_enter(engine, &cause) && is_given(boards, &cause) && is_given(probs, &cause);
    for (size_t i = 0; ok && i < count; i++)
        ok = read_board(boards, i, &board, &cause);
    ok = ok && evaluate_all(engine, &(Evaluations){boards, probs, count}, &cause);
    return engine_leave(engine, ok, &cause, error);
}

shesh_status shesh_boards_after(const shesh_board *boards, const int (*dice)[2], size_t count,
                                int *counts, shesh_board *after, size_t capacity,
                                shesh_error *error)
{
    Error cause;
    bool ok = is_given(boards, &cause) && is_given(dice, &cause) && is_given(counts, &cause) &&
              (capacity == 0 || is_given(after, &cause));
    for (size_t i = 0, stored = 0; ok && i < count; i++) {
        Board board;
        PlayList legal;
        int high = MAX(dice[i][0], dice[i][1]);
        int low = MIN(dice[i][0], dice[i][1]);
        ok = read_board(boards, i, &board, &cause) &&
             ((low >= 1 && high <= DIE_FACES) ||
              bad_input(&cause, "board %zu: dice are from 1 to 6", i));
        if (!ok)
            break;
        generate_plays(&board, (Dice){high, low}, &legal);
        counts[i] = legal.count;
        for (int play = 0; play < legal.count && stored < capacity; play++) {
            Board next = board_next(&board, &legal.plays[play]);
            after[stored++] = public_board(&next);
        }
    }
    return conclude(ok, &cause, error);
}

int shesh_net_input_count(const shesh_net *net)
{
    return net ? net->model->encoding.count + net->model->main.shape.features : 0;
}

shesh_status shesh_net_inputs(const shesh_net *net, const shesh_board *boards, size_t count,
                              float *inputs, shesh_error *error)
{
    Error cause;
    bool ok = is_given(net, &cause) && is_given(boards, &cause) && is_given(inputs, &cause);
    for (size_t i = 0; ok && i < count; i++, inputs += shesh_net_input_count(net)) {
        Board board;
        Features features;
        if (!(ok = read_board(boards, i, &board, &cause)))
            break;
        board = board_flipped(&board);
        model_inputs(net->model, &board, inputs, &features);
    }
    return conclude(ok, &cause, error);
}
