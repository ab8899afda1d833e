#include "eval/net/import.h"

#include <math.h>

bool import_weights(Net *net, const float *weights, size_t count, Error *error)
{
    size_t needed = 0;
    for (int i = 0; i < net->layer_count; i++)
        needed += layer_size(&net->layers[i]);
    if (count != needed)
        return bad_input(error, "that shape, on %d inputs, has %zu weights and biases, not %zu",
                         net->shape.inputs, needed, count);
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
