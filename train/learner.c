#include "train/learner.h"

#include "base/common.h"
#include "nn/learn/backprop.h"
#include "train/shard.h"

#include <assert.h>

enum { MAIN, PRUNER, STAKES, MAX_NETS };
enum { MAX_GRADIENT_TASKS = MAX_BATCH / SHARD };

typedef struct {
    Net net;      /* the weights that the optimiser moves */
    Net *average; /* their moving average, which is the model's net */
    Optimiser optimiser;
    Backprop *passes; /* one for each thread; the stakes net needs none */
    float *gradients; /* [task][weight] */
} TrainedNet;

struct Learner {
    Recipe recipe;
    const Cluster *cluster;
    int threads, shards, tasks, updates;
    int blas_threads;
    int net_count;
    TrainedNet nets[MAX_NETS];
    double losses[MAX_GRADIENT_TASKS];
    double density;
};

/* Adam needs no BLAS, and so gives the same bits on every machine. */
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
    if (!learner)
        return null_because(out_of_memory(error));
    int shards = MAX((int)cluster_share(cluster, recipe->batch / SHARD), 1);
    learner->cluster = cluster;
    learner->shards = shards;
    learner->recipe = *recipe;
    learner->threads = threads;
    learner->tasks = MAX(MIN(shards, 2), (shards + MAX_SHARDS_PER_TASK - 1) / MAX_SHARDS_PER_TASK);
    int net_count = learner->net_count = knows_score(model) ? MAX_NETS : STAKES;
    Net *averages[MAX_NETS] = {
        [MAIN] = &model->main, [PRUNER] = &model->pruner, [STAKES] = &model->stakes_net};
    for (int net = 0; cluster->rank == 0 && net < net_count; net++)
        learner->updates += averages[net]->layer_count;
    int wanted = uses_blas(recipe) ? MIN(threads, MAX(learner->tasks, learner->updates)) : 0;
    while (learner->blas_threads < wanted && BLAS->admit(error))
        learner->blas_threads++;
    bool ok = learner->blas_threads == wanted;
    for (int net = 0; ok && net < net_count; net++)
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

static float *gradient_of(const TrainedNet *trained, int task)
{
    return trained->gradients + task * trained->net.weight_count;
}

void learner_gradient(Learner *learner, int task, int thread, const Replay *replay, int64_t window,
                      float sibling_weight, Random random)
{
    TrainedNet *main = &learner->nets[MAIN];
    TrainedNet *pruner = &learner->nets[PRUNER];
    const TrainedNet *stakes = &learner->nets[STAKES];
    float *stakes_gradient = stakes->gradients ? gradient_of(stakes, task) : NULL;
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
        learner->losses[task] += main_forward(&main->passes[thread].batch, drawn, sibling_weight,
                                              &stakes->net, stakes_gradient);
        if (task == 0 && shard == shards - 1)
            learner->density = batch_density(&main->passes[thread].batch, 0);
        backprop_run(&main->passes[thread], (float)learner->recipe.sparsity,
                     gradient_of(main, task));
        pruner_forward(&pruner->passes[thread].batch, drawn);
        backprop_run(&pruner->passes[thread], 0, gradient_of(pruner, task));
    }
}

/* Adds every other task's gradient to the first's, for the weights from `first` to `end`. */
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

LearnerTasks learner_tasks(const Learner *learner)
{
    enum { MANY_WEIGHTS = 30000 };
    const Net *net = &learner->nets[MAIN].net;
    int slow = 0;
    while (slow < net->layer_count && layer_size(&net->layers[slow]) > MANY_WEIGHTS)
        slow++;
    return (LearnerTasks){.gradients = learner->tasks, .updates = learner->updates, .slow = slow};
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
    assert(task < learner->updates);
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

void learner_broadcast(Learner *learner, float averaging)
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
