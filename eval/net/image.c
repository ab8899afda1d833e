#include "eval/net/image.h"

/* After the notes come this header and the arrays, each at the start of a cache line. */
typedef struct {
    uint64_t hash;
    Shape main, pruner, stakes_net;
    bool has_no_pruner, needs_floats;
} Header;

static void write_array(Buffer *image, const void *array, size_t size)
{
    static const char ZEROS[CACHE_LINE];
    buffer_write(image, ZEROS, -image->size % CACHE_LINE);
    buffer_write(image, array, size);
}

static void write_net(Buffer *image, const Net *net)
{
    write_array(image, net->weights, net->weight_count * sizeof(float));
}

void image_write(const Model *model, Buffer *image)
{
    Header header;
    memset(&header, 0, sizeof header); /* the padding too, so that builds are reproducible */
    header.hash = hash_model(model);
    header.main = model->main.shape;
    header.pruner = model->pruner.shape;
    header.stakes_net = model->stakes_net.shape;
    header.has_no_pruner = model->has_no_pruner;
    header.needs_floats = model->needs_floats;

    fields_pack(MODEL_FIELDS, &model->notes, image);
    buffer_write(image, &header, sizeof header);
    write_net(image, &model->main);
    write_net(image, &model->pruner);
    if (knows_score(model))
        write_net(image, &model->stakes_net);
    write_array(image, model->quantised_main.block, model->quantised_main.size);
    write_array(image, model->quantised_pruner.block, model->quantised_pruner.size);
}

static void *next_array(const Reader *image)
{
    return (void *)(image->data + -(uintptr_t)image->data % CACHE_LINE);
}

static bool pass_array(Reader *image, size_t size, Error *error)
{
    size += (size_t)((const char *)next_array(image) - image->data);
    if (size > image->left)
        return failed(error, "the built-in net was prepared by another version of shesh");
    *image = (Reader){image->data + size, image->left - size};
    return true;
}

static bool find_net(Reader *image, Net *net, const Shape *shape, Error *error)
{
    if (!net_lay_out(net, shape, error))
        return false;
    net->weights = next_array(image);
    return pass_array(image, net->weight_count * sizeof(float), error);
}

static bool find_quantised(Reader *image, Quantised *quantised, const Net *net, Error *error)
{
    quantised_lay_out(quantised, net, next_array(image));
    return pass_array(image, quantised->size, error);
}

Model *model_from_image(Reader image, Error *error)
{
    Model *model = allocate(1, sizeof *model);
    if (!model)
        return null_because(out_of_memory(error));
    Header header;
    model->notes.rules = rules_default();
    if (!fields_unpack(MODEL_FIELDS, &image, &model->notes, error) ||
        !reader_read(&image, &header, sizeof header, error) ||
        !find_net(&image, &model->main, &header.main, error) ||
        !find_net(&image, &model->pruner, &header.pruner, error) ||
        (knows_score(model) && !find_net(&image, &model->stakes_net, &header.stakes_net, error)) ||
        !find_quantised(&image, &model->quantised_main, &model->main, error) ||
        !find_quantised(&image, &model->quantised_pruner, &model->pruner, error)) {
        free(model);
        return NULL;
    }
    encoding_init(&model->encoding, model->notes.inputs);
    model->playing_stakes_net = model->stakes_net;
    model->is_built_in = true;
    model->built_in_hash = header.hash;
    model->has_no_pruner = header.has_no_pruner;
    model->needs_floats = header.needs_floats;
    return model;
}
