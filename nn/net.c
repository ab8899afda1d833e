#include "nn/net.h"

#include "base/common.h"

#include <assert.h>
#include <math.h>

bool shape_equal(const Shape *a, const Shape *b)
{
    return a->inputs == b->inputs && a->features == b->features && a->gated == b->gated &&
           a->outputs == b->outputs && a->residual == b->residual && a->patterns == b->patterns &&
           a->phases == b->phases && a->hidden.count == b->hidden.count &&
           memcmp(a->hidden.items, b->hidden.items, a->hidden.count * sizeof(int)) == 0;
}

bool net_equal(const Net *a, const Net *b)
{
    return shape_equal(&a->shape, &b->shape) &&
           memcmp((const char *)a->weights, (const char *)b->weights,
                  a->weight_count * sizeof(float)) == 0;
}

static bool check_shape(const Shape *shape, Error *error)
{
    const int *widths = shape->hidden.items;
    if (shape->inputs < 1 || shape->outputs < 1 || shape->hidden.count < 1)
        return bad_input(error, "a net needs inputs, a hidden layer and outputs");
    if (shape->gated && widths[0] % 2 != 0)
        return bad_input(error, "a gated layer has two halves, so its size cannot be %d",
                         widths[0]);
    return true;
}

static void add_layer(Net *net, int inputs, int width, int phases, float limit)
{
    assert(net->layer_count < MAX_LAYERS);
    Layer *layer = &net->layers[net->layer_count++];
    *layer = (Layer){.inputs = inputs,
                     .width = width,
                     .offset = net->weight_count,
                     .phases = MAX(phases, 1),
                     .limit = limit};
    net->weight_count += layer_size(layer);
}

bool net_lay_out(Net *net, const Shape *shape, Error *error)
{
    *net = (Net){.shape = *shape, .depth = shape->hidden.count + 1};
    if (!check_shape(shape, error))
        return false;
    add_layer(net, shape->inputs, shape->hidden.items[0], 1, FIRST_WEIGHT_LIMIT);
    for (int i = 1; i < net->depth; i++)
        add_layer(net, values_passed_on(shape, i - 1) + (i == 1 ? shape->features : 0),
                  i < shape->hidden.count ? shape->hidden.items[i] : shape->outputs, shape->phases,
                  WEIGHT_LIMIT);
    if (shape->patterns > 0)
        add_layer(net, shape->patterns, net->layers[1].width, 1, PATTERN_WEIGHT_LIMIT);
    if (net->weight_count > MAX_WEIGHTS)
        return bad_input(error, "the net has %zu weights, and the limit is %d", net->weight_count,
                         MAX_WEIGHTS);
    return true;
}

bool net_create(Net *net, const Shape *shape, Error *error)
{
    if (!net_lay_out(net, shape, error))
        return false;
    net->weights = allocate_aligned(net->weight_count, sizeof(float));
    return net->weights || out_of_memory(error);
}

bool net_clone(Net *net, const Net *source, Error *error)
{
    if (!net_create(net, &source->shape, error))
        return false;
    net_copy_weights(net, source);
    return true;
}

void net_copy_weights(Net *net, const Net *source)
{
    assert(shape_equal(&net->shape, &source->shape));
    memcpy(net->weights, source->weights, net->weight_count * sizeof(float));
}

void net_free(Net *net)
{
    free_aligned(net->weights);
    net->weights = NULL;
}

/* He's initialisation, √(2 / inputs), but smaller for the outputs and for layers that add to
 * another's sums. The first layer always sums ACTIVE_INPUTS rows, so its spread is fixed. */
static float initial_spread(const Net *net, int layer)
{
    float share = layer == net->depth - 1 ? 0.1F : is_residual(&net->shape, layer) ? 0.5F : 1;
    return layer == 0 ? 0.012F : share * sqrtf(2 / (float)net->layers[layer].inputs);
}

/* The phases start alike, and the patterns at zero. */
void net_randomise(Net *net, Random *random)
{
    for (int i = 0; i < net->depth; i++) {
        const Layer *layer = &net->layers[i];
        float spread = initial_spread(net, i);
        float *weights = net->weights + layer->offset;
        for (size_t w = 0; w < phase_size(layer) - layer->width; w++) {
            float weight = spread * random_normal(random);
            weights[w] = CLAMP(weight, -layer->limit, layer->limit);
        }
        for (int phase = 1; phase < layer->phases; phase++)
            memcpy(net->weights + phase_offset(layer, phase), weights,
                   phase_size(layer) * sizeof(float));
    }
}
