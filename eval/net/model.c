#include "eval/net/model.h"

#include "base/archive.h"
#include "base/common.h"
#include "base/hash.h"
#include "eval/net/features.h"
#include "eval/net/overflow.h"
#include "nn/dense.h"
#include "nn/net_file.h"

static const ArchiveKind WEIGHT_FILE = {"SHESHNET", 4, "weight file", 72 << 20};

const Field MODEL_FIELDS[] = {
    {"encoding", FIELD_WORD, offsetof(ModelNotes, inputs), .words = INPUTS_NAMES},
    {"inputs-version", FIELD_INT, offsetof(ModelNotes, inputs_version), .low = 1,
     .high = INT32_MAX},
    {"opening", FIELD_WORD, offsetof(ModelNotes, rules.opening), .words = OPENING_NAMES},
    {"triple", FIELD_WORD, offsetof(ModelNotes, rules.triple), .words = TRIPLE_NAMES},
    {"max-cube", FIELD_INT, offsetof(ModelNotes, rules.max_cube), .high = LARGEST_CUBE},
    {"cubeless", FIELD_BOOL, .offset = offsetof(ModelNotes, rules.cubeless)},
    {"games", FIELD_INT64, offsetof(ModelNotes, games), .high = 1e18},
    {"cpu-seconds", FIELD_REAL, offsetof(ModelNotes, cpu_seconds), .high = 1e18},
    {"recipe", FIELD_TEXT, .offset = offsetof(ModelNotes, recipe)},
    {0},
};

static const Shape STAKES_SHAPE = {.inputs = STAKES_INPUTS,
                                   .hidden = {2, {MAX_DENSE_WIDTH, MAX_DENSE_WIDTH}},
                                   .outputs = STAKES_OUTPUTS};

static Shape main_shape(const Model *model, const Architecture *architecture)
{
    return (Shape){
        .inputs = model->encoding.count,
        .features = architecture->features ? FEATURES : 0,
        .hidden = architecture->hidden,
        .gated = architecture->gated,
        .outputs = architecture->learns_score  ? ALL_OUTPUTS
                   : architecture->learns_cube ? CUBEFUL_OUTPUTS
                                               : RESULTS,
        .residual = architecture->residual,
        .patterns = architecture->patterns ? PATTERNS : 0,
        .phases = architecture->phases ? PHASES : 0,
    };
}

static Shape pruner_shape(const Model *model, const Architecture *architecture)
{
    return (Shape){.inputs = model->encoding.count,
                   .hidden = {1, {architecture->pruner}},
                   .outputs = EQUITY_PARTS};
}

Architecture model_architecture(const Model *model)
{
    const Shape *shape = &model->main.shape;
    return (Architecture){
        .hidden = shape->hidden,
        .gated = shape->gated,
        .features = shape->features > 0,
        .pruner = model->pruner.shape.hidden.items[0],
        .learns_cube = shape->outputs > RESULTS,
        .learns_score = knows_score(model),
        .residual = shape->residual,
        .patterns = shape->patterns > 0,
        .phases = shape->phases > 0,
    };
}

static Model *model_without_nets(const ModelNotes *notes, Error *error)
{
    Model *model = allocate(1, sizeof *model);
    if (!model)
        return null_because(out_of_memory(error));
    model->notes = *notes;
    encoding_init(&model->encoding, notes->inputs);
    return model;
}

static Model *finish_or_destroy(Model *model, bool ok, Error *error)
{
    if (ok && quantised_create(&model->quantised_main, &model->main, error) &&
        quantised_create(&model->quantised_pruner, &model->pruner, error) &&
        (!knows_score(model) || net_clone(&model->playing_stakes_net, &model->stakes_net, error)))
        return model;
    model_destroy(model);
    return NULL;
}

Model *model_create(const ModelNotes *notes, const Architecture *architecture, Error *error)
{
    Model *model = model_without_nets(notes, error);
    if (!model)
        return NULL;
    model->notes.inputs_version = INPUTS_VERSION;
    Shape main = main_shape(model, architecture);
    Shape pruner = pruner_shape(model, architecture);
    bool ok = net_create(&model->main, &main, error) &&
              (net_create(&model->pruner, &pruner, error) || failed_in(error, "the pruning net")) &&
              (!knows_score(model) || net_create(&model->stakes_net, &STAKES_SHAPE, error));
    return finish_or_destroy(model, ok, error);
}

void model_destroy(Model *model)
{
    if (model && !model->is_built_in) {
        net_free(&model->main);
        net_free(&model->pruner);
        net_free(&model->stakes_net);
        net_free(&model->playing_stakes_net);
        quantised_free(&model->quantised_main);
        quantised_free(&model->quantised_pruner);
    }
    free(model);
}

uint64_t hash_model(const Model *model)
{
    if (model->is_built_in)
        return model->built_in_hash;
    const Net *nets[] = {&model->main, &model->pruner, &model->stakes_net};
    uint64_t hash = 0;
    for (int i = 0; i < COUNT_OF(nets); i++)
        if (nets[i]->weights)
            hash = hash_bytes(hash, nets[i]->weights, nets[i]->weight_count * sizeof(float));
    return hash;
}

void model_inputs(const Model *model, const Board *after, float *inputs, Features *features)
{
    ActiveInputs active;
    encode_board(&model->encoding, after, &active);
    compute_features(after, features);
    memset(inputs, 0, model->encoding.count * sizeof *inputs);
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        inputs[active.rows[i]]++;
    for (int i = 0; i < model->main.shape.features; i++)
        inputs[model->encoding.count + i] = (float)features->values[i] / VALUE_SCALE;
}

void model_requantise(Model *model)
{
    quantised_update(&model->quantised_main, &model->main);
    quantised_update(&model->quantised_pruner, &model->pruner);
    if (knows_score(model))
        net_copy_weights(&model->playing_stakes_net, &model->stakes_net);
    model->has_no_pruner = false;
}

void model_pack(const Model *model, Buffer *out)
{
    fields_pack(MODEL_FIELDS, &model->notes, out);
    net_pack(&model->main, true, out);
    net_pack(&model->pruner, false, out); /* its outputs are mixed before they are rounded */
    if (knows_score(model))
        net_pack(&model->stakes_net, false, out);
}

static bool check_shapes(const Model *model, Error *error)
{
    Architecture architecture = model_architecture(model);
    Shape main = main_shape(model, &architecture);
    Shape pruner = pruner_shape(model, &architecture);
    bool fits_stakes =
        !knows_score(model) || (shape_equal(&model->stakes_net.shape, &STAKES_SHAPE) &&
                                model->notes.rules.triple == TRIPLE_STANDARD);
    return (shape_equal(&model->main.shape, &main) && shape_equal(&model->pruner.shape, &pruner) &&
            fits_stakes) ||
           bad_input(error, "the nets' inputs or outputs do not fit their encoding");
}

static bool is_blank(const Net *net)
{
    for (size_t i = 0; i < net->weight_count; i++)
        if (net->weights[i] != 0)
            return false;
    return true;
}

Model *model_unpack(Reader *reader, Error *error)
{
    ModelNotes notes = {.inputs_version = 1, .rules = rules_default()};
    if (!fields_unpack(MODEL_FIELDS, reader, &notes, error))
        return NULL;
    if (notes.inputs_version > INPUTS_VERSION)
        return null_because(
            bad_input(error, "the net has inputs of version %d, and this shesh knows up to %d",
                      notes.inputs_version, INPUTS_VERSION));
    Model *model = model_without_nets(&notes, error);
    bool ok = model && net_unpack(&model->main, reader, error) &&
              net_unpack(&model->pruner, reader, error) &&
              (!knows_score(model) || net_unpack(&model->stakes_net, reader, error)) &&
              check_shapes(model, error);
    if (ok)
        model->has_no_pruner = is_blank(&model->pruner);
    return finish_or_destroy(model, ok, error);
}

Model *model_from_file_content(Reader content, Error *error)
{
    FREED_BY(buffer_free) Buffer unpacked = {0};
    if (!archive_unpack(content, &WEIGHT_FILE, &unpacked, error))
        return NULL;
    return model_unpack(&(Reader){unpacked.data, unpacked.size}, error);
}

Model *model_load(const char *path, Error *error)
{
    Buffer content = {0};
    Model *model = NULL;
    if (archive_load(path, &WEIGHT_FILE, &content, error) &&
        !(model = model_unpack(&(Reader){content.data, content.size}, error)))
        error_prefix(error, "%s", path);
    buffer_free(&content);
    if (model && !check_for_overflow(model, error)) {
        model_destroy(model);
        return NULL;
    }
    return model;
}

bool model_to_file_content(const Model *model, Buffer *file, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    model_pack(model, &content);
    return archive_pack(&WEIGHT_FILE, &content, file, error);
}

bool model_save(const Model *model, const char *path, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    model_pack(model, &content);
    return archive_save(path, &WEIGHT_FILE, &content, error);
}

bool check_triple_rule(const Model *model, const char *name, Triple triple, Error *warning)
{
    Triple known = model->notes.rules.triple;
    return knows_score(model) || triple == TRIPLE_OFF || triple == known ||
           bad_input(warning,
                     "the net '%.300s' was trained with --triple %s, so it misjudges triple wins "
                     "under --triple %s; train one with 'shesh-train --triple %s'",
                     name, TRIPLE_NAMES[known], TRIPLE_NAMES[triple], TRIPLE_NAMES[triple]);
}
