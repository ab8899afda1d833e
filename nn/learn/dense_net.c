#include "nn/learn/dense_net.h"

#include "nn/learn/kernel.h"

bool matrix_create(View *matrix, int rows, int columns, bool is_narrow, const Device *device,
                   Error *error)
{
    *matrix = (View){NULL, rows, tiled(columns), tiled(columns), .is_narrow = is_narrow};
    return (matrix->data = device->allocate(rows * row_size(device, *matrix))) ||
           out_of_memory(error);
}

void matrix_clear(const Device *device, View matrix)
{
    device->clear(matrix.data, matrix.rows * row_size(device, matrix));
}

bool dense_net_create(DenseNet *dense, const Net *like, bool is_narrow, const Device *device,
                      Error *error)
{
    *dense = (DenseNet){device, *like};
    dense->net.weights = NULL;
    for (int i = 0; i < like->layer_count; i++) {
        const Layer *layer = &like->layers[i];
        if (i < like->depth - 1 && layer->width % TILE != 0)
            return bad_input(error, "on a GPU, a layer's size must be a multiple of %d, not %d",
                             TILE, layer->width);
        if (!matrix_create(&dense->layers[i], layer->phases * tiled(layer->inputs + 1),
                           layer->width, is_narrow, device, error))
            return false;
    }
    return true;
}

void dense_net_free(DenseNet *dense)
{
    for (int i = 0; i < dense->net.layer_count; i++)
        dense->device->release(dense->layers[i].data);
    *dense = (DenseNet){0};
}

View dense_weights(const DenseNet *dense, int layer, int phase)
{
    int rows = tiled(dense->net.layers[layer].inputs + 1);
    return rows_of(dense->device, dense->layers[layer], phase * rows, rows);
}

typedef struct {
    Layer layer;
    const void *from;
    void *to;
    float factor;
} Transfer;

static int padded_place(const Layer *layer, int weight)
{
    int row = weight / layer->width;
    int rows = layer->inputs + 1;
    return (row / rows * tiled(rows) + row % rows) * tiled(layer->width) + weight % layer->width;
}

KERNEL(pad_weights, Transfer)
{
    const float *weights = the->from;
    ((Narrow *)the->to)[padded_place(&the->layer, item)] =
        (Narrow)weights[the->layer.offset + item];
}

KERNEL(unpad_weights, Transfer)
{
    const float *matrix = the->from;
    ((float *)the->to)[the->layer.offset + item] =
        the->factor * matrix[padded_place(&the->layer, item)];
}

void dense_net_set(DenseNet *narrow, const float *weights)
{
    for (int i = 0; i < narrow->net.layer_count; i++) {
        Layer layer = narrow->net.layers[i];
        pad_weights(narrow->device, layer_size(&layer),
                    (Transfer){layer, weights, narrow->layers[i].data});
    }
}

void dense_net_get(const DenseNet *wide, float factor, float *weights)
{
    for (int i = 0; i < wide->net.layer_count; i++) {
        Layer layer = wide->net.layers[i];
        unpad_weights(wide->device, layer_size(&layer),
                      (Transfer){layer, wide->layers[i].data, weights, factor});
    }
}

void dense_net_clear(DenseNet *dense)
{
    for (int i = 0; i < dense->net.layer_count; i++)
        matrix_clear(dense->device, dense->layers[i]);
}
