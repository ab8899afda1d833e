/* Many bare boards at once, as arrays. */
#include "api/structs/convert.h"

#include "base/common.h"
#include "engine/formats/board_array.h"

static bool read_board(const shesh_board *given, size_t index, Board *board, Error *cause)
{
    return board_from_array(given[index].checkers, board, cause) ||
           failed_in(cause, "board %zu", index);
}

shesh_status shesh_evaluate_boards(shesh_engine *engine, const shesh_board *boards, size_t count,
                                   shesh_probs *probs, shesh_error *error)
{
    Error cause;
    bool ok = engine_enter(engine, &cause) && is_given(boards, &cause) && is_given(probs, &cause);
    SearchLimits limits = ok ? search_limits(&engine->settings) : (SearchLimits){0};
    for (size_t i = 0; ok && i < count && !engine->cancelled; i++) {
        Board board;
        if (!(ok = read_board(boards, i, &board, &cause)))
            break;
        Position position = position_of(&board);
        position.rules.cubeless = true;
        position.rules.triple = searcher_engine(engine->searcher)->model->notes.rules.triple;
        probs[i] = public_probs(judge_cube(engine->searcher, &position, &limits).chances);
    }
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
