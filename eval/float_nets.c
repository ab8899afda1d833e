#include "eval/float_nets.h"

#include "base/common.h"
#include "eval/features.h"
#include "nn/batch.h"

struct FloatNets {
    const Model *model;
    Batch main, pruner;
};

static void destroy(FloatNets *nets)
{
    batch_free(&nets->main);
    batch_free(&nets->pruner);
    free(nets);
}

static FloatNets *create(const Model *model, Error *error)
{
    FloatNets *nets = allocate(1, sizeof *nets);
    if (!nets) {
        out_of_memory(error);
        return NULL;
    }
    nets->model = model;
    if (batch_create(&nets->main, &model->main, FLOAT_BATCH, error) &&
        batch_create(&nets->pruner, &model->pruner, FLOAT_BATCH, error))
        return nets;
    destroy(nets);
    return NULL;
}

static const float *run(FloatNets *nets, const Net *net, const Board *board, const Play *plays,
                        int count)
{
    Batch *batch = net == &nets->model->main ? &nets->main : &nets->pruner;
    for (int i = 0; i < count; i++) {
        Board after = board_after(board, &plays[i]);
        ActiveInputs active;
        int16_t features[FEATURES] = {0};
        encode_board(&nets->model->encoding, &after, &active);
        if (net->shape.features > 0)
            compute_features(&after, features);
        batch_set(batch, i, &active, features);
    }
    batch_forward(batch, count);
    return batch_outputs(batch, 0);
}

const FloatBackend BLAS_BACKEND = {create, destroy, run};
