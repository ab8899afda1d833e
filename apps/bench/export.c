#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/bench/npy.h"
#include "base/common.h"
#include "base/json/writer.h"
#include "base/text.h"
#include "engine/formats/gnubg_id.h"
#include "engine/formats/output.h"
#include "eval/net/features.h"
#include "nn/batch.h"
#include "nn/learn/blas.h"
#include "train/sampler.h"

#include <stdio.h>

enum { SAMPLES = 64 };

typedef struct {
    float inputs[SAMPLES][MAX_DENSE_INPUTS], chances[SAMPLES][RESULTS],
        corrections[SAMPLES][MONEY_CUBES];
    float patterns[SAMPLES][ACTIVE_PATTERNS], phases[SAMPLES];
    json_t *positions;
} Samples;

/* Everything is gone through twice: to check that it may be written, and then to write it. */
typedef struct {
    const char *path;
    bool overwrite, is_checked;
} Folder;

static const Field FIELDS[] = {{"overwrite", FIELD_BOOL, offsetof(Folder, overwrite),
                                .help = "replace any file in DIR that is in the way"},
                               {0}};

static bool put_file(const Folder *folder, const char *name, FileKind kind, Buffer *content,
                     Error *error)
{
    Path path = path_in(folder->path, name);
    bool ok = folder->is_checked
                  ? file_write(path.text, content, error)
                  : output_check(&(Output){path.text, kind, folder->overwrite}, error);
    buffer_free(content);
    return ok;
}

/* No rows means one dimension. */
static bool write_array(const Folder *folder, const char *name, View array, Error *error)
{
    int rows = array.rows;
    int columns = array.columns;
    Buffer content = {0};
    npy_write_header("'<f4'", rows, columns, &content);
    for (int row = 0; row < MAX(rows, 1); row++)
        buffer_write(&content, array.data + (size_t)row * array.stride, columns * sizeof(float));
    return put_file(folder, name, FILE_ARRAY, &content, error);
}

static bool write_units(const Folder *folder, const char *suffix, View weights, Error *error)
{
    View biases = view(weights.data + (size_t)weights.rows * weights.stride, 0, weights.columns);
    char name[2][48];
    snprintf(name[0], sizeof name[0], "weights%s.npy", suffix);
    snprintf(name[1], sizeof name[1], "biases%s.npy", suffix);
    return write_array(folder, name[0], weights, error) &&
           write_array(folder, name[1], biases, error);
}

/* Each later group of outputs has files of its own, so a port that ignores it works with any net.
 */
static const struct {
    const char *name; /* NULL for the layer's number */
    int first, end;
} OUTPUT_GROUPS[] = {{NULL, 0, RESULTS},
                     {"_cube", FIRST_CORRECTION, CUBEFUL_OUTPUTS},
                     {"_heads", CUBEFUL_OUTPUTS, FIRST_TRAIT},
                     {"_traits", FIRST_TRAIT, ALL_OUTPUTS}};

static bool write_phase(const Folder *folder, const Net *net, int index, int phase, Error *error)
{
    const Layer *layer = &net->layers[index];
    bool is_last = index == net->depth - 1;
    for (int group = 0; group < (is_last ? COUNT_OF(OUTPUT_GROUPS) : 1); group++) {
        int first = OUTPUT_GROUPS[group].first;
        int end = is_last ? OUTPUT_GROUPS[group].end : layer->width;
        const char *word = index == net->depth ? "_patterns" : OUTPUT_GROUPS[group].name;
        char name[32];
        if (word)
            snprintf(name, sizeof name, "%s", word);
        else
            snprintf(name, sizeof name, "%d", index);
        if (layer->phases > 1)
            text_append(name, sizeof name, "_phase%d", phase);
        View weights = {net->weights + phase_offset(layer, phase) + first, layer->inputs,
                        end - first, layer->width};
        if (end <= layer->width && !write_units(folder, name, weights, error))
            return false;
    }
    return true;
}

static bool write_small_net(const Folder *folder, const char *kind, const Net *net, Error *error)
{
    for (int i = 0; i < net->depth; i++) {
        const Layer *layer = &net->layers[i];
        char name[32];
        snprintf(name, sizeof name, "_%s%d", kind, i);
        if (!write_units(folder, name,
                         view(net->weights + layer->offset, layer->inputs, layer->width), error))
            return false;
    }
    return true;
}

static bool write_layers(const Folder *folder, const Net *net, Error *error)
{
    for (int i = 0; i < net->layer_count; i++)
        for (int phase = 0; phase < net->layers[i].phases; phase++)
            if (!write_phase(folder, net, i, phase, error))
                return false;
    return true;
}

static void run_samples(const Model *model, Searcher *searcher, Batch *batch, Samples *samples)
{
    const Shape *shape = &model->main.shape;
    Board boards[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        Position position =
            sample_position(&(Sampler){model->notes.rules, .varied = 0.25}, searcher, i);
        ActiveInputs active;
        Features features;
        boards[i] = board_flipped(&position.board);
        encode_board(&model->encoding, &boards[i], &active);
        model_inputs(model, &boards[i], samples->inputs[i], &features);
        batch_set(batch, i, &active, &features);
        for (int pattern = 0; pattern < ACTIVE_PATTERNS; pattern++)
            samples->patterns[i][pattern] = features.patterns[pattern];
        samples->phases[i] = features.phase;
        json_array_append_new(samples->positions, json_string(position_id(&position.board).text));
    }
    batch_forward(batch, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        Chances chances = chances_softmax(batch_outputs(batch, i),
                                          possible_results(&boards[i], model->notes.rules.triple));
        memcpy(samples->chances[i], chances.chance, sizeof chances.chance);
        for (int cube = 0; shape->outputs > RESULTS && cube < MONEY_CUBES; cube++)
            samples->corrections[i][cube] =
                correction_scale(chances) * batch_outputs(batch, i)[RESULTS + cube];
    }
}

static json_t *describe(const Model *model, json_t *positions)
{
    const ModelNotes *notes = &model->notes;
    return json_pack("{ss si sb sb si si si ss sI so so so}", "encoding",
                     INPUTS_NAMES[notes->inputs], "inputs_version", notes->inputs_version, "gated",
                     model->main.shape.gated, "residual", model->main.shape.residual, "phases",
                     model->main.layers[1].phases, "layers", model->main.depth, "weights",
                     (int)model->main.weight_count, "triple", TRIPLE_NAMES[notes->rules.triple],
                     "games", (json_int_t)notes->games, "cpu_seconds",
                     json_rounded(notes->cpu_seconds), "recipe", json_text(notes->recipe),
                     "sample_positions", positions);
}

static bool export(const Invocation *invocation, const Folder *folder, const Model *model,
                   Searcher *searcher, Batch *batch, Error *error)
{
    static Samples samples;
    const Shape *shape = &model->main.shape;
    samples.positions = json_array();
    run_samples(model, searcher, batch, &samples);
    json_auto_t *description = describe(model, samples.positions);
    Buffer text = {0};
    write_json(&text, description);
    buffer_print(&text, "\n");
    if (invocation->json && folder->is_checked)
        printf("%s", buffer_text(&text));

    return put_file(folder, "net.json", FILE_JSON, &text, error) &&
           write_layers(folder, &model->main, error) &&
           write_small_net(folder, "stakes", &model->stakes_net, error) &&
           (model->has_no_pruner || write_small_net(folder, "pruner", &model->pruner, error)) &&
           write_array(folder, "sample_inputs.npy",
                       (View){samples.inputs[0], SAMPLES, shape->inputs, MAX_DENSE_INPUTS},
                       error) &&
           write_array(folder, "sample_features.npy",
                       (View){samples.inputs[0] + shape->inputs, SAMPLES, shape->features,
                              MAX_DENSE_INPUTS},
                       error) &&
           write_array(folder, "sample_patterns.npy",
                       view(samples.patterns[0], SAMPLES, ACTIVE_PATTERNS), error) &&
           write_array(folder, "sample_phases.npy", view(samples.phases, 0, SAMPLES), error) &&
           write_array(folder, "sample_logits.npy",
                       (View){batch_outputs(batch, 0), SAMPLES, RESULTS, padded(shape->outputs)},
                       error) &&
           write_array(folder, "sample_chances.npy", view(samples.chances[0], SAMPLES, RESULTS),
                       error) &&
           (shape->outputs == RESULTS ||
            write_array(folder, "sample_corrections.npy",
                        view(samples.corrections[0], SAMPLES, MONEY_CUBES), error));
}

static bool run(Invocation *invocation, Error *error)
{
    FREED_BY(bot_options_close) BotOptions bot_options;
    FREED_BY(batch_free) Batch batch = {0};
    Searcher *searcher = NULL;
    Folder folder = {0};
    FieldGroup groups[] = {{"Output", FIELDS, &folder}, BOT_OPTION_GROUPS(&bot_options, 0), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              bot_options_open(&bot_options, invocation, error) &&
              folder_make(folder.path = invocation->operands[0], error) &&
              (searcher = searcher_create(&bot_options.engine, 1, error)) &&
              batch_create(&batch, &bot_options.model->main, SAMPLES, error) &&
              export(invocation, &folder, bot_options.model, searcher, &batch, error);
    folder.is_checked = true;
    ok = ok && export(invocation, &folder, bot_options.model, searcher, &batch, error);
    searcher_destroy(searcher);
    return ok;
}

const Command EXPORT_COMMAND = {
    "export",
    "DIR",
    "Write a net's layers as .npy files, with samples to check a port against.",
    "  shesh-bench export layers --weights run/latest.net\n",
    1,
    1,
    run};
