#include "nn/net_file.h"

#include "base/common.h"

#include <math.h>

enum { STORED_SCALE = 1 << 14 };

typedef struct {
    Shape shape;
    bool is_rounded;
} Header;

#define AT(member) offsetof(Header, shape.member)

static const Field HEADER_FIELDS[] = {
    {"inputs", FIELD_INT, AT(inputs), .low = 1, .high = MAX_WIDTH},
    {"features", FIELD_INT, AT(features), .high = MAX_FEATURES},
    {"hidden", FIELD_LIST, AT(hidden), .low = 1, .high = MAX_WIDTH},
    {"gated", FIELD_BOOL, .offset = AT(gated)},
    {"outputs", FIELD_INT, AT(outputs), .low = 1, .high = MAX_OUTPUTS},
    {"residual", FIELD_BOOL, .offset = AT(residual)},
    {"patterns", FIELD_INT, AT(patterns), .high = MAX_WIDTH},
    {"phases", FIELD_INT, AT(phases), .high = MAX_PHASES},
    {"rounded", FIELD_BOOL, .offset = offsetof(Header, is_rounded)},
    {0},
};

/* Play rounds the rows that it only adds up to a coarser scale than ours. Cutting those short here,
 * and not rounding them twice, leaves what it gets unchanged. */
static void write_rounded(const Net *net, int index, Buffer *out)
{
    const Layer *layer = &net->layers[index];
    const float *weights = net->weights + layer->offset;
    for (int row = 0; row < (layer->inputs + 1) * layer->phases; row++, weights += layer->width) {
        int16_t rounded[MAX_WIDTH];
        float half = is_added_row(net, index, row % (layer->inputs + 1)) ? 0 : 0.5F;
        for (int i = 0; i < layer->width; i++)
            rounded[i] = (int16_t)(weights[i] * STORED_SCALE + copysignf(half, weights[i]));
        buffer_write(out, rounded, layer->width * sizeof *rounded);
    }
}

void net_pack(const Net *net, bool rounds, Buffer *out)
{
    fields_pack(HEADER_FIELDS, &(Header){net->shape, rounds}, out);
    if (!rounds)
        buffer_write(out, net->weights, net->weight_count * sizeof(float));
    for (int i = 0; rounds && i < net->layer_count; i++)
        write_rounded(net, i, out);
}

static bool read_rounded(const Layer *layer, Reader *reader, float *weights, Error *error)
{
    int16_t row[MAX_WIDTH];
    for (size_t first = 0; first < layer_size(layer); first += layer->width) {
        if (!reader_read(reader, row, layer->width * sizeof *row, error))
            return false;
        for (int i = 0; i < layer->width; i++) /* rounding may have passed the limit */
            weights[first + i] = CLAMP((float)row[i] / STORED_SCALE, -layer->limit, layer->limit);
    }
    return true;
}

static bool read_floats(const Layer *layer, Reader *reader, float *weights, Error *error)
{
    if (!reader_read(reader, weights, layer_size(layer) * sizeof *weights, error))
        return false;
    for (size_t i = 0; i < layer_size(layer); i++)
        if (!(fabsf(weights[i]) <= layer->limit))
            return bad_input(error, "a weight is not between -%g and %g", layer->limit,
                             layer->limit);
    return true;
}

bool net_unpack(Net *net, Reader *reader, Error *error)
{
    Header header = {0};
    if (!fields_unpack(HEADER_FIELDS, reader, &header, error) ||
        !net_create(net, &header.shape, error))
        return false;
    for (int i = 0; i < net->layer_count; i++) {
        const Layer *layer = &net->layers[i];
        if (!(header.is_rounded ? read_rounded : read_floats)(layer, reader,
                                                              net->weights + layer->offset, error))
            return failed_in(error, "layer %d", i + 1);
    }
    return true;
}
