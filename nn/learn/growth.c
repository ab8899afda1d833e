#include "nn/learn/growth.h"

#include "base/common.h"

#include <assert.h>

enum { IS_NEW = -1 };

bool can_grow_into(const Shape *parent, const Shape *child)
{
    bool fits = parent->inputs == child->inputs && parent->features == child->features &&
                parent->gated == child->gated && parent->patterns == child->patterns &&
                parent->phases == child->phases && parent->hidden.count == child->hidden.count;
    for (int i = 0; fits && i < parent->hidden.count; i++)
        fits = parent->hidden.items[i] <= child->hidden.items[i] &&
               is_residual(parent, i) == is_residual(child, i);
    return fits;
}

/* A gated layer grows at the end of each half. */
static int parent_unit(const Net *child, const Net *parent, int layer, int unit)
{
    int halves = layer == 0 && child->shape.gated ? 2 : 1;
    int half = child->layers[layer].width / halves;
    int old_half = parent->layers[layer].width / halves;
    return unit % half < old_half ? unit / half * old_half + unit % half : IS_NEW;
}

/* New rows come after the old values, and before the features and the biases. */
static int parent_row(const Net *child, const Net *parent, int layer, int row)
{
    int added = child->layers[layer].inputs - parent->layers[layer].inputs;
    int old_values = parent->layers[layer].inputs - (layer == 1 ? parent->shape.features : 0);
    return row < old_values ? row : row < old_values + added ? IS_NEW : row - added;
}

static void inherit_phase(Net *child, const Net *parent, int index, int phase)
{
    const Layer *layer = &child->layers[index];
    const Layer *old = &parent->layers[index];
    const float *old_weights = parent->weights + phase_offset(old, phase);
    float *weight = child->weights + phase_offset(layer, phase);
    bool feeds_outputs = index == child->depth - 1 || (index == child->depth && child->depth == 2);
    for (int row = 0; row <= layer->inputs; row++) {
        int old_row = parent_row(child, parent, index, row);
        for (int unit = 0; unit < layer->width; unit++, weight++) {
            int old_unit = parent_unit(child, parent, index, unit);
            if (old_unit != IS_NEW && old_row != IS_NEW)
                *weight = old_weights[(size_t)old_row * old->width + old_unit];
            else if (old_unit != IS_NEW || feeds_outputs)
                *weight = 0;
        }
    }
}

void net_inherit(Net *child, const Net *parent)
{
    assert(can_grow_into(&parent->shape, &child->shape));
    for (int i = 0; i < child->layer_count; i++)
        for (int phase = 0; phase < child->layers[i].phases; phase++)
            inherit_phase(child, parent, i, phase);
}
