#include "eval/net/import.h"

#include <math.h>

static bool import_net(Net *net, const float *weights, Error *error)
{
    for (const Layer *layer = net->layers; layer < net->layers + net->layer_count; layer++)
        for (size_t i = 0; i < layer_size(layer); i++, weights++) {
            if (!(fabsf(*weights) <= layer->limit))
                return bad_input(
                    error, "layer %d has a weight of %g; 16-bit play needs them between -%g and %g",
                    (int)(layer - net->layers), *weights, layer->limit, layer->limit);
            net->weights[layer->offset + i] = *weights;
        }
    return true;
}

bool import_weights(Model *model, bool has_pruner, const float *weights, size_t count, Error *error)
{
    size_t stakes_start = model->main.weight_count;
    size_t pruner_start = stakes_start + model->stakes_net.weight_count;
    size_t needed = pruner_start + (has_pruner ? model->pruner.weight_count : 0);
    if (count != needed)
        return bad_input(error, "that shape, on %d inputs, has %zu weights and biases, not %zu",
                         model->main.shape.inputs, needed, count);
    return import_net(&model->main, weights, error) &&
           (import_net(&model->stakes_net, weights + stakes_start, error) ||
            failed_in(error, "the stakes net")) &&
           (!has_pruner || import_net(&model->pruner, weights + pruner_start, error) ||
            failed_in(error, "the pruning net"));
}
