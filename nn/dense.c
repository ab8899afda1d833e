#include "nn/dense.h"

#include "base/common.h"
#include "nn/kernels.h"

#include <assert.h>
#include <math.h>

/* Lists a layer's inputs that are not zero, and the biases' 1. */
static int list_inputs(const Kernels *kernels, const Layer *layer, float *values, Term *terms)
{
    int count = padded(layer->inputs + 1);
    memset(values + layer->inputs, 0, (count - layer->inputs) * sizeof *values);
    values[layer->inputs] = 1;
    return kernels->list_terms(values, count, terms);
}

float *dense_forward(const Net *net, DensePass *pass)
{
    assert(net->depth <= MAX_DENSE_DEPTH);
    const Kernels *kernels = kernels_fastest();
    Term terms[MAX_DENSE_WIDTH + LANES];
    for (int i = 0; i < net->depth; i++) {
        const Layer *layer = &net->layers[i];
        assert(layer->inputs <= MAX_DENSE_WIDTH && layer->width <= MAX_DENSE_WIDTH);
        float *sums = pass->values[i + 1];
        int count = list_inputs(kernels, layer, pass->values[i], terms);
        memset(sums, 0, layer->width * sizeof *sums);
        kernels->add_terms(weight_rows(net, i, 0), terms, count, sums);
        for (int unit = 0; i < net->depth - 1 && unit < layer->width; unit++)
            sums[unit] = MAX(sums[unit], 0);
    }
    return pass->values[net->depth];
}

/* Each layer's values are replaced in turn with the loss's derivatives by their sums. Where a
 * value is zero, so is that derivative. */
void dense_backward(const Net *net, DensePass *pass, float *gradient)
{
    const Kernels *kernels = kernels_fastest();
    Term terms[MAX_DENSE_WIDTH + LANES];
    for (int i = net->depth - 1; i >= 0; i--) {
        const Layer *layer = &net->layers[i];
        Rows deltas = {pass->values[i + 1], layer->width, layer->width};
        int count = list_inputs(kernels, layer, pass->values[i], terms);
        for (const Term *term = terms; term < terms + count; term++)
            kernels->add_terms(deltas, &(Term){.row = 0, .value = term->value}, 1,
                               gradient + layer->offset + (size_t)term->row * layer->width);
        if (i == 0)
            break;
        kernels->dot_terms(weight_rows(net, i, 0), terms, count, deltas.data);
        for (const Term *term = terms; term < terms + count; term++)
            pass->values[i][term->row] = term->value;
    }
}

/* He's initialisation: a variance of 2 / inputs. */
void dense_randomise(Net *net, Random *random)
{
    for (const Layer *layer = net->layers; layer < net->layers + net->depth - 1; layer++) {
        float spread = sqrtf(2 / (float)layer->inputs);
        for (size_t i = 0; i < (size_t)layer->inputs * layer->width; i++) {
            float weight = spread * random_normal(random);
            net->weights[layer->offset + i] = CLAMP(weight, -layer->limit, layer->limit);
        }
    }
}
