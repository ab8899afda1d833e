#include "train/learner.h"

#include "base/common.h"
#include "nn/dense.h"
#include "nn/learn/backprop.h"
#include "train/loss.h"

enum { MAIN, PRUNER, STAKES, MAX_NETS };
enum { MAX_SHARDS_PER_TASK = 8, MAX_GRADIENT_TASKS = MAX_BATCH / SHARD };

typedef struct {
    Net net;
    Net *average;
    Optimiser optimiser;
    Backprop *passes; /* one for each thread; the stakes net needs none */
    float *gradients; /* one for each task */
} TrainedNet;

struct Learner {
    Recipe recipe;
    const Cluster *cluster;
    int threads, shards, tasks, updates;
    int blas_threads;
    int heads, net_count;
    TrainedNet nets[MAX_NETS];
    double losses[MAX_GRADIENT_TASKS];
    double density;
};

/* Adam alone does without, and so gives the same bits on every machine. */
static bool uses_blas(const Recipe *recipe)
{
    return recipe->optimiser != METHOD_ADAM;
}

static bool trained_net_create(Learner *learner, TrainedNet *trained, Net *average, Error *error)
{
    trained->average = average;
    if (!net_clone(&trained->net, average, error) ||
        !optimiser_create(&trained->optimiser, &trained->net, learner->recipe.optimiser, error))
        return false;
    trained->gradients = allocate(learner->tasks * average->weight_count, sizeof(float));
    trained->passes = allocate(learner->threads, sizeof(Backprop));
    if (!trained->gradients || !trained->passes)
        return out_of_memory(error);
    for (int i = 0; trained != &learner->nets[STAKES] && i < learner->threads; i++)
        if (!backprop_create(&trained->passes[i], &trained->net, SHARD, uses_blas(&learner->recipe),
                             error))
            return false;
    return true;
}

Learner *learner_create(Model *model, const Recipe *recipe, const Cluster *cluster, int threads,
                        Error *error)
{
    Learner *learner = allocate(1, sizeof *learner);
    if (!learner) {
        out_of_memory(error);
        return NULL;
    }
    int shards = MAX((int)cluster_share(cluster, recipe->batch / SHARD), 1);
    learner->cluster = cluster;
    learner->shards = shards;
    learner->recipe = *recipe;
    learner->threads = threads;
    learner->tasks = MAX(MIN(shards, 2), (shards + MAX_SHARDS_PER_TASK - 1) / MAX_SHARDS_PER_TASK);
    learner->heads = knows_score(model) ? HEADS : 1;
    learner->net_count = knows_score(model) ? MAX_NETS : STAKES;
    Net *averages[MAX_NETS] = {
        [MAIN] = &model->main, [PRUNER] = &model->pruner, [STAKES] = &model->stakes_net};
    for (int net = 0; cluster->rank == 0 && net < learner->net_count; net++)
        learner->updates += averages[net]->layer_count;
    int wanted = uses_blas(recipe) ? MIN(threads, MAX(learner->tasks, learner->updates)) : 0;
    while (learner->blas_threads < wanted && BLAS->admit(error))
        learner->blas_threads++;
    bool ok = learner->blas_threads == wanted;
    for (int net = 0; ok && net < learner->net_count; net++)
        ok = trained_net_create(learner, &learner->nets[net], averages[net], error);
    if (ok)
        return learner;
    learner_destroy(learner);
    return NULL;
}

void learner_destroy(Learner *learner)
{
    for (int net = 0; learner && net < learner->net_count; net++) {
        TrainedNet *trained = &learner->nets[net];
        for (int i = 0; trained->passes && i < learner->threads; i++)
            backprop_free(&trained->passes[i]);
        free(trained->passes);
        free(trained->gradients);
        optimiser_free(&trained->optimiser);
        net_free(&trained->net);
    }
    for (int i = 0; learner && i < learner->blas_threads; i++)
        BLAS->dismiss();
    free(learner);
}

int learner_gradient_tasks(const Learner *learner)
{
    return learner->tasks;
}

static float *gradient_of(const TrainedNet *trained, int task)
{
    return trained->gradients + task * trained->net.weight_count;
}

/* Places in order of phase, so that each phase's weights pass through the cache once. */
static void place_by_phase(const Example **examples, int count, bool keeps_pairs, int *places)
{
    int starts[MAX_PHASES + 1] = {0};
    for (int i = 0; i < count; i++) {
        int phase = examples[keeps_pairs && examples[i]->is_sibling ? i - 1 : i]->features.phase;
        places[i] = phase;
        starts[phase + 1]++;
    }
    for (int phase = 1; phase < MAX_PHASES; phase++)
        starts[phase] += starts[phase - 1];
    for (int i = 0; i < count; i++)
        places[i] = starts[places[i]]++;
}

/* Adds to the stakes net's gradient, and to the derivatives by the main net's outputs. */
static double judge_cube_samples(const Net *net, const Example *example, const float *outputs,
                                 float *slopes, float *gradient)
{
    double loss = 0;
    for (int i = 0; i < CUBE_SAMPLES; i++) {
        const CubeSample *sample = &example->cube_samples[i];
        if (sample->scale == 0)
            continue;
        DensePass pass;
        for (int input = 0; input < STAKES_INPUTS; input++)
            dense_inputs(&pass)[input] = (float)sample->stakes[input] / INT8_MAX;
        loss += score_cube_loss(sample, outputs, slopes, dense_forward(net, &pass));
        dense_backward(net, &pass, gradient);
    }
    return loss;
}

/* Leaves the derivatives in the batch, and returns the loss. */
static double judge_values(const Learner *learner, int task, Batch *batch, const Example **examples,
                           float sibling_weight)
{
    int places[SHARD];
    place_by_phase(examples, SHARD, false, places);
    for (int i = 0; i < SHARD; i++)
        batch_set(batch, places[i], &examples[i]->inputs, &examples[i]->features);
    batch_forward(batch, SHARD);

    const TrainedNet *stakes = &learner->nets[STAKES];
    int width = batch->net->shape.outputs;
    double loss = 0;
    float slopes[2][ALL_OUTPUTS] = {0}; /* of this example, and of the next */
    for (int i = 0; i < SHARD; i++) {
        float *outputs = batch_outputs(batch, places[i]);
        if (i + 1 < SHARD && examples[i + 1]->is_sibling)
            loss += sibling_loss(&examples[i], learner->heads,
                                 (const float *[]){outputs, batch_outputs(batch, places[i + 1])},
                                 sibling_weight, slopes);
        loss += value_loss(examples[i], learner->heads, outputs, slopes[0]);
        if (width >= CUBEFUL_OUTPUTS)
            loss += cube_loss(examples[i], outputs, slopes[0]);
        if (width == ALL_OUTPUTS)
            loss += judge_cube_samples(&stakes->net, examples[i], outputs, slopes[0],
                                       gradient_of(stakes, task));
        memcpy(outputs, slopes[0], width * sizeof *outputs);
        memcpy(slopes[0], slopes[1], sizeof slopes[0]);
        memset(slopes[1], 0, sizeof slopes[1]);
    }
    return loss;
}

/* Each example takes two places in the batch, so half of them are used. */
static void judge_rankings(Batch *batch, const Example **examples)
{
    for (int i = 0; i < SHARD; i += 2) {
        batch_set(batch, i, &examples[i]->best, NULL);
        batch_set(batch, i + 1, &examples[i]->rival, NULL);
    }
    batch_forward(batch, SHARD);
    for (int i = 0; i < SHARD; i += 2)
        ranking_loss(examples[i], batch_outputs(batch, i), batch_outputs(batch, i + 1));
}

static void draw_examples(const Replay *replay, int64_t window, Random *random, int count,
                          const Example **sorted)
{
    const Example *drawn[MAX_SHARDS_PER_TASK * SHARD];
    int places[MAX_SHARDS_PER_TASK * SHARD];
    replay_draw(replay, window, random, count, drawn);
    place_by_phase(drawn, count, true, places);
    for (int i = 0; i < count; i++)
        sorted[places[i]] = drawn[i];
}

void learner_gradient(Learner *learner, int task, int thread, const Replay *replay, int64_t window,
                      float sibling_weight, Random random)
{
    TrainedNet *main = &learner->nets[MAIN];
    TrainedNet *pruner = &learner->nets[PRUNER];
    for (const TrainedNet *trained = learner->nets; trained < learner->nets + learner->net_count;
         trained++)
        memset(gradient_of(trained, task), 0, trained->net.weight_count * sizeof(float));
    learner->losses[task] = 0;

    const Example *examples[MAX_SHARDS_PER_TASK * SHARD] = {0};
    int shards = (learner->shards + task) / learner->tasks;
    draw_examples(replay, window, &random, shards * SHARD, examples);
    for (int shard = 0; shard < shards; shard++) {
        const Example **drawn = examples + shard * SHARD;
        for (int i = 0; i < SHARD; i++)
            for (size_t byte = 0; byte < replay->stride; byte += CACHE_LINE)
                __builtin_prefetch((const char *)drawn[i] + byte);
        learner->losses[task] +=
            judge_values(learner, task, &main->passes[thread].batch, drawn, sibling_weight);
        if (task == 0 && shard == shards - 1)
            learner->density = batch_density(&main->passes[thread].batch, 0);
        backprop_run(&main->passes[thread], (float)learner->recipe.sparsity,
                     gradient_of(main, task));
        judge_rankings(&pruner->passes[thread].batch, drawn);
        backprop_run(&pruner->passes[thread], 0, gradient_of(pruner, task));
    }
}

/* Into the first task's. */
static void add_up_gradients(const Learner *learner, const TrainedNet *trained, size_t first,
                             size_t end)
{
    float *gradient = gradient_of(trained, 0);
    for (int other = 1; other < learner->tasks; other++)
        for (size_t i = first; i < end; i++)
            gradient[i] += gradient_of(trained, other)[i];
}

void learner_gather(Learner *learner)
{
    for (const TrainedNet *trained = learner->nets;
         learner->cluster->size > 1 && trained < learner->nets + learner->net_count; trained++) {
        add_up_gradients(learner, trained, 0, trained->net.weight_count);
        learner->cluster->add_to_first(gradient_of(trained, 0), trained->net.weight_count);
    }
}

int learner_update_tasks(const Learner *learner)
{
    return learner->updates;
}

int learner_long_updates(const Learner *learner)
{
    enum { MANY_WEIGHTS = 30000 };
    const Net *net = &learner->nets[MAIN].net;
    int count = 0;
    while (count < net->layer_count && layer_size(&net->layers[count]) > MANY_WEIGHTS)
        count++;
    return count;
}

static void move_average(TrainedNet *trained, int layer, float averaging)
{
    size_t first = trained->net.layers[layer].offset;
    size_t end = first + layer_size(&trained->net.layers[layer]);
    float *average = trained->average->weights;
    float limit = trained->net.layers[layer].limit;
    for (size_t i = first; i < end; i++) {
        float weight = average[i] + averaging * (trained->net.weights[i] - average[i]);
        average[i] = CLAMP(weight, -limit, limit);
    }
}

void learner_update(Learner *learner, int task, float rate, float averaging)
{
    TrainedNet *trained = learner->nets; /* the tasks are each net's layers in turn */
    int layer = task;
    for (; layer >= trained->net.layer_count; trained++)
        layer -= trained->net.layer_count;
    const Layer *shape = &trained->net.layers[layer];
    if (learner->cluster->size == 1)
        add_up_gradients(learner, trained, shape->offset, shape->offset + layer_size(shape));
    optimiser_step(&trained->optimiser, layer, gradient_of(trained, 0), rate,
                   (float)learner->recipe.weight_decay);
    move_average(trained, layer, averaging);
}

void learner_spread(Learner *learner, float averaging)
{
    const Cluster *cluster = learner->cluster;
    for (TrainedNet *trained = learner->nets;
         cluster->size > 1 && trained < learner->nets + learner->net_count; trained++) {
        cluster->copy_from_first(trained->net.weights, trained->net.weight_count * sizeof(float));
        for (int layer = 0; cluster->rank > 0 && layer < trained->net.layer_count; layer++)
            move_average(trained, layer, averaging);
    }
}

double learner_loss(const Learner *learner)
{
    double total = 0;
    for (int task = 0; task < learner->tasks; task++)
        total += learner->losses[task];
    return total / (learner->shards * SHARD);
}

double learner_density(const Learner *learner)
{
    return learner->density;
}

void learner_pack(const Learner *learner, Buffer *out)
{
    for (int net = 0; net < learner->net_count; net++) {
        const TrainedNet *trained = &learner->nets[net];
        buffer_write(out, trained->net.weights, trained->net.weight_count * sizeof(float));
        optimiser_pack(&trained->optimiser, out);
    }
}

bool learner_unpack(Learner *learner, Reader *reader, Error *error)
{
    for (int net = 0; net < learner->net_count; net++) {
        TrainedNet *trained = &learner->nets[net];
        if (!reader_read(reader, trained->net.weights, trained->net.weight_count * sizeof(float),
                         error) ||
            !optimiser_unpack(&trained->optimiser, reader, error))
            return false;
    }
    return true;
}
