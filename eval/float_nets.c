#include "eval/float_nets.h"

#include "base/common.h"
#include "eval/features.h"

struct FloatNets {
    const Model *model;
    Batch main, pruner;
};

void float_nets_destroy(FloatNets *nets)
{
    if (!nets)
        return;
    batch_free(&nets->main);
    batch_free(&nets->pruner);
    free(nets);
}

FloatNets *float_nets_create(const Model *model, Multiply *multiply, Error *error)
{
    FloatNets *nets = allocate(1, sizeof *nets);
    if (!nets) {
        out_of_memory(error);
        return NULL;
    }
    nets->model = model;
    if (!batch_create(&nets->main, &model->main, FLOAT_BATCH, error) ||
        !batch_create(&nets->pruner, &model->pruner, FLOAT_BATCH, error)) {
        float_nets_destroy(nets);
        return NULL;
    }
    if (multiply)
        nets->main.multiply = nets->pruner.multiply = multiply;
    return nets;
}

const float *float_nets_run(FloatNets *nets, const Net *net, const Board *board, const Play *plays,
                            int count)
{
    Batch *batch = net == &nets->model->main ? &nets->main : &nets->pruner;
    for (int i = 0; i < count; i++) {
        Board after = board_after(board, &plays[i]);
        ActiveInputs active;
        Features features;
        encode_board(&nets->model->encoding, &after, &active);
        compute_features(&after, &features);
        batch_set(batch, i, &active, &features);
    }
    batch_forward(batch, count);
    return batch_outputs(batch, 0);
}
