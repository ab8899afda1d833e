#include "nn/learn/dense_backprop.h"

#include "nn/learn/derivatives.h"
#include "nn/learn/octet.h"

static const float MAGNIFIED = 64; /* or the smallest derivatives would not fit narrow numbers */

typedef struct {
    const float *outputs;
    Narrow *deltas;
} Narrowing;

KERNEL(magnify, Narrowing)
{
    the->deltas[item] = (Narrow)(MAGNIFIED * the->outputs[item]);
}

/* Each replaces a layer's sums with the loss's derivatives by them. */
typedef struct {
    int octets;
    View sums, deltas;
    View next_deltas; /* if the next layer's sums start from these */
    float sparsity, excess_weight;
} Derivation;

KERNEL(gated_backwards, Derivation)
{
    Octet *halves = octet_in(the->sums, the->octets, item);
    Octet values = halves[0];
    Octet gates = halves[the->octets];
    Octet deltas = *octet_in(the->deltas, the->octets, item);
    for (int i = 0; i < OCTET; i++) {
        float value = values.at[i];
        float gate = gates.at[i];
        through_gate(deltas.at[i] + the->sparsity, &value, &gate);
        values.at[i] = (Narrow)value;
        gates.at[i] = (Narrow)gate;
    }
    halves[0] = values;
    halves[the->octets] = gates;
}

KERNEL(plain_backwards, Derivation)
{
    Octet sums = *octet_in(the->sums, the->octets, item);
    Octet deltas = *octet_in(the->deltas, the->octets, item);
    Octet next = {{0}};
    if (the->next_deltas.data)
        next = *octet_in(the->next_deltas, the->octets, item);
    for (int i = 0; i < OCTET; i++)
        sums.at[i] =
            (Narrow)(through_clip(deltas.at[i] + the->sparsity, sums.at[i], ACTIVATION_LIMIT) +
                     the->excess_weight * excess_of(sums.at[i]) + next.at[i]);
    *octet_in(the->sums, the->octets, item) = sums;
}

static void activate_backwards(const DenseBatch *batch, int layer, float sparsity)
{
    const Shape *shape = &batch->net->net.shape;
    int octets = values_passed_on(shape, layer) / OCTET;
    (layer == 0 && shape->gated ? gated_backwards : plain_backwards)(
        batch->net->device, (size_t)batch->count * octets,
        (Derivation){octets, batch->sums[layer], batch->values[layer + 1],
                     is_residual(shape, layer + 1) ? batch->sums[layer + 1] : (View){0},
                     MAGNIFIED * sparsity, layer > 0 ? MAGNIFIED * EXCESS_WEIGHT : 0});
}

/* The first `passed_on` of the layer's values are replaced with the derivatives by them. */
static void multiply_backwards(const DenseBatch *batch, int layer, View all_deltas, int passed_on,
                               const DenseNet *gradient)
{
    const Device *device = batch->net->device;
    for (int phase = 0; phase < batch->net->net.layers[layer].phases; phase++) {
        View values = rows_in_phase(batch, batch->values[layer], layer, phase);
        View deltas = rows_in_phase(batch, all_deltas, layer, phase);
        View weights = dense_weights(batch->net, layer, phase);
        if (values.rows == 0)
            continue;
        device->multiply(transposed(values), deltas, 0, dense_weights(gradient, layer, phase));
        values.columns = weights.rows = passed_on;
        if (passed_on > 0)
            device->multiply(deltas, transposed(weights), 0, values);
    }
}

void dense_backprop(const DenseBatch *batch, float sparsity, DenseNet *scratch, float *gradient)
{
    const Net *net = &batch->net->net;
    dense_net_clear(scratch);
    magnify(batch->net->device, (size_t)batch->count * TILE,
            (Narrowing){batch->outputs.data, batch->sums[net->depth - 1].data});
    for (int layer = net->depth - 1; layer > 0; layer--) {
        multiply_backwards(batch, layer, batch->sums[layer],
                           values_passed_on(&net->shape, layer - 1), scratch);
        activate_backwards(batch, layer - 1, sparsity);
    }
    if (net->shape.patterns > 0)
        multiply_backwards(batch, net->depth, batch->sums[1], 0, scratch);
    multiply_backwards(batch, 0, batch->sums[0], 0, scratch);
    dense_net_get(scratch, 1 / MAGNIFIED, gradient);
}
