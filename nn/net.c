#include "nn/net.h"

#include "base/common.h"

#include <math.h>

static const Field SHAPE_FIELDS[] = {
    {"inputs", FIELD_INT, offsetof(Shape, inputs), .low = 1, .high = MAX_WIDTH},
    {"features", FIELD_INT, offsetof(Shape, features), .high = MAX_FEATURES},
    {"hidden", FIELD_LIST, offsetof(Shape, hidden), .low = LANES, .high = MAX_WIDTH},
    {"gated", FIELD_BOOL, .offset = offsetof(Shape, gated)},
    {"outputs", FIELD_INT, offsetof(Shape, outputs), .low = 1, .high = LANES},
    {0},
};

bool shape_equal(const Shape *a, const Shape *b)
{
    return a->inputs == b->inputs && a->features == b->features && a->gated == b->gated &&
           a->outputs == b->outputs && a->hidden.count == b->hidden.count &&
           memcmp(a->hidden.items, b->hidden.items, a->hidden.count * sizeof(int)) == 0;
}

static bool check_shape(const Shape *shape, Error *error)
{
    if (shape->inputs < 1 || shape->outputs < 1 || shape->hidden.count < 1)
        return bad_input(error, "a net needs inputs, a hidden layer and outputs");
    for (int i = 0; i < shape->hidden.count; i++) {
        int unit = i == 0 && shape->gated ? 2 * LANES : LANES;
        if (shape->hidden.items[i] % unit != 0)
            return bad_input(error, "the size of hidden layer %d must be a multiple of %d, not %d",
                             i + 1, unit, shape->hidden.items[i]);
    }
    return true;
}

bool net_create(Net *net, const Shape *shape, Error *error)
{
    *net = (Net){.shape = *shape, .layer_count = shape->hidden.count + 1};
    if (!check_shape(shape, error))
        return false;
    int inputs = shape->inputs;
    for (int i = 0; i < net->layer_count; i++) {
        int width = i < shape->hidden.count ? shape->hidden.items[i] : shape->outputs;
        net->layers[i] = (Layer){inputs, width, net->weight_count};
        net->weight_count += layer_size(&net->layers[i]);
        inputs = i == 0 ? first_layer_values(shape) + shape->features : width;
    }
    if (net->weight_count > MAX_WEIGHTS)
        return bad_input(error, "the net has %zu weights, and the limit is %d", net->weight_count,
                         MAX_WEIGHTS);
    net->weights = allocate(net->weight_count, sizeof(float));
    return net->weights || out_of_memory(error);
}

bool net_clone(Net *net, const Net *source, Error *error)
{
    if (!net_create(net, &source->shape, error))
        return false;
    memcpy(net->weights, source->weights, net->weight_count * sizeof(float));
    return true;
}

void net_free(Net *net)
{
    free(net->weights);
    net->weights = NULL;
}

void net_randomise(Net *net, Random *random)
{
    for (int i = 0; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        bool is_last = i == net->layer_count - 1;
        float spread = i == 0 ? 0.03F : (is_last ? 0.1F : 1) * sqrtf(2 / (float)layer->inputs);
        float limit = weight_limit(i);
        float *weights = net->weights + layer->offset;
        for (size_t w = 0; w < layer_size(layer) - layer->width; w++) {
            float weight = spread * random_normal(random);
            weights[w] = CLAMP(weight, -limit, limit);
        }
    }
}

void net_pack(const Net *net, Buffer *out)
{
    fields_pack(SHAPE_FIELDS, &net->shape, out);
    buffer_write(out, net->weights, net->weight_count * sizeof(float));
}

bool net_unpack(Net *net, Reader *reader, Error *error)
{
    Shape shape = {0};
    if (!fields_unpack(SHAPE_FIELDS, reader, &shape, error) || !net_create(net, &shape, error) ||
        !reader_read(reader, net->weights, net->weight_count * sizeof(float), error))
        return false;
    for (int i = 0; i < net->layer_count; i++)
        for (size_t w = 0; w < layer_size(&net->layers[i]); w++)
            if (!(fabsf(net->weights[net->layers[i].offset + w]) <= weight_limit(i)))
                return bad_input(error, "a weight in layer %d is not between -%g and %g", i + 1,
                                 weight_limit(i), weight_limit(i));
    return true;
}
