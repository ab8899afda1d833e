#include "train/learner.h"

#include "base/common.h"
#include "nn/backprop.h"
#include "train/loss.h"

enum { MAIN, PRUNER, NETS };
enum { MAX_SHARDS_PER_TASK = 8, MAX_GRADIENT_TASKS = MAX_BATCH / SHARD };

typedef struct {
    Net net;
    Net *average;
    Optimiser optimiser;
    Backprop *passes; /* one for each thread */
    float *gradients; /* one for each task */
} Pupil;

struct Learner {
    Recipe recipe;
    const Cluster *cluster;
    int threads, shards, tasks;
    Pupil pupils[NETS];
    double losses[MAX_GRADIENT_TASKS];
    double density;
};

static bool pupil_create(Learner *learner, Pupil *pupil, Net *average, Error *error)
{
    pupil->average = average;
    if (!net_clone(&pupil->net, average, error) ||
        !optimiser_create(&pupil->optimiser, &pupil->net, learner->recipe.optimiser, error))
        return false;
    pupil->gradients = allocate(learner->tasks * average->weight_count, sizeof(float));
    pupil->passes = allocate(learner->threads, sizeof(Backprop));
    if (!pupil->gradients || !pupil->passes)
        return out_of_memory(error);
    for (int i = 0; i < learner->threads; i++)
        if (!backprop_create(&pupil->passes[i], &pupil->net, SHARD, error))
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
    if (pupil_create(learner, &learner->pupils[MAIN], &model->main, error) &&
        pupil_create(learner, &learner->pupils[PRUNER], &model->pruner, error))
        return learner;
    learner_destroy(learner);
    return NULL;
}

void learner_destroy(Learner *learner)
{
    for (int net = 0; learner && net < NETS; net++) {
        Pupil *pupil = &learner->pupils[net];
        for (int i = 0; pupil->passes && i < learner->threads; i++)
            backprop_free(&pupil->passes[i]);
        free(pupil->passes);
        free(pupil->gradients);
        optimiser_free(&pupil->optimiser);
        net_free(&pupil->net);
    }
    free(learner);
}

int learner_gradient_tasks(const Learner *learner)
{
    return learner->tasks;
}

static float *gradient_of(const Pupil *pupil, int task)
{
    return pupil->gradients + task * pupil->net.weight_count;
}

/* Leaves the derivatives in the batch, and returns the loss. */
static double judge_values(Batch *batch, const Example **examples)
{
    double loss = 0;
    for (int i = 0; i < SHARD; i++)
        batch_set(batch, i, &examples[i]->inputs, &examples[i]->features);
    batch_forward(batch, SHARD);
    for (int i = 0; i < SHARD; i++) {
        loss += value_loss(examples[i], batch_outputs(batch, i));
        if (batch->net->shape.outputs > RESULTS)
            loss += cube_loss(examples[i], batch_outputs(batch, i) + RESULTS);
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

/* In order of phase, so that each phase's weights pass through the cache once. */
static void draw_examples(const Replay *replay, int64_t window, Random *random, int count,
                          const Example **sorted)
{
    const Example *drawn[MAX_SHARDS_PER_TASK * SHARD];
    int starts[MAX_PHASES + 1] = {0};
    for (int i = 0; i < count; i++)
        drawn[i] = replay_draw(replay, window, random);
    for (int i = 0; i < count; i++)
        starts[drawn[i]->features.phase + 1]++;
    for (int phase = 1; phase < MAX_PHASES; phase++)
        starts[phase] += starts[phase - 1];
    for (int i = 0; i < count; i++)
        sorted[starts[drawn[i]->features.phase]++] = drawn[i];
}

void learner_gradient(Learner *learner, int task, int thread, const Replay *replay, int64_t window,
                      Random random)
{
    Pupil *main = &learner->pupils[MAIN];
    Pupil *pruner = &learner->pupils[PRUNER];
    memset(gradient_of(main, task), 0, main->net.weight_count * sizeof(float));
    memset(gradient_of(pruner, task), 0, pruner->net.weight_count * sizeof(float));
    learner->losses[task] = 0;

    const Example *examples[MAX_SHARDS_PER_TASK * SHARD];
    int shards = (learner->shards + task) / learner->tasks;
    draw_examples(replay, window, &random, shards * SHARD, examples);
    for (int shard = 0; shard < shards; shard++) {
        const Example **drawn = examples + shard * SHARD;
        for (int i = 0; i < SHARD; i++)
            for (size_t byte = 0; byte < sizeof(Example); byte += CACHE_LINE)
                __builtin_prefetch((const char *)drawn[i] + byte);
        learner->losses[task] += judge_values(&main->passes[thread].batch, drawn);
        if (task == 0 && shard == shards - 1)
            learner->density = batch_density(&main->passes[thread].batch, 0);
        backprop_run(&main->passes[thread], (float)learner->recipe.sparsity,
                     gradient_of(main, task));
        judge_rankings(&pruner->passes[thread].batch, drawn);
        backprop_run(&pruner->passes[thread], 0, gradient_of(pruner, task));
    }
}

/* Into the first task's. */
static void add_up_gradients(const Learner *learner, const Pupil *pupil, size_t first, size_t end)
{
    float *gradient = gradient_of(pupil, 0);
    for (int other = 1; other < learner->tasks; other++)
        for (size_t i = first; i < end; i++)
            gradient[i] += gradient_of(pupil, other)[i];
}

void learner_gather(Learner *learner)
{
    for (const Pupil *pupil = learner->pupils;
         learner->cluster->size > 1 && pupil < learner->pupils + NETS; pupil++) {
        add_up_gradients(learner, pupil, 0, pupil->net.weight_count);
        learner->cluster->add_to_first(gradient_of(pupil, 0), pupil->net.weight_count);
    }
}

int learner_update_tasks(const Learner *learner)
{
    int layers = learner->pupils[MAIN].net.layer_count + learner->pupils[PRUNER].net.layer_count;
    return learner->cluster->rank == 0 ? layers : 0;
}

static void move_average(Pupil *pupil, int layer, float averaging)
{
    size_t first = pupil->net.layers[layer].offset;
    size_t end = first + layer_size(&pupil->net.layers[layer]);
    float *average = pupil->average->weights;
    float limit = pupil->net.layers[layer].limit;
    for (size_t i = first; i < end; i++) {
        float weight = average[i] + averaging * (pupil->net.weights[i] - average[i]);
        average[i] = CLAMP(weight, -limit, limit);
    }
}

void learner_update(Learner *learner, int task, float rate, float averaging)
{
    int main_layers = learner->pupils[MAIN].net.layer_count;
    Pupil *pupil = &learner->pupils[task < main_layers ? MAIN : PRUNER];
    int layer = task < main_layers ? task : task - main_layers;
    const Layer *shape = &pupil->net.layers[layer];
    if (learner->cluster->size == 1)
        add_up_gradients(learner, pupil, shape->offset, shape->offset + layer_size(shape));
    optimiser_step(&pupil->optimiser, layer, gradient_of(pupil, 0), rate,
                   (float)learner->recipe.weight_decay);
    move_average(pupil, layer, averaging);
}

void learner_spread(Learner *learner, float averaging)
{
    const Cluster *cluster = learner->cluster;
    for (Pupil *pupil = learner->pupils; cluster->size > 1 && pupil < learner->pupils + NETS;
         pupil++) {
        cluster->copy_from_first(pupil->net.weights, pupil->net.weight_count * sizeof(float));
        for (int layer = 0; cluster->rank > 0 && layer < pupil->net.layer_count; layer++)
            move_average(pupil, layer, averaging);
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
    for (int net = 0; net < NETS; net++) {
        const Pupil *pupil = &learner->pupils[net];
        buffer_write(out, pupil->net.weights, pupil->net.weight_count * sizeof(float));
        optimiser_pack(&pupil->optimiser, out);
    }
}

bool learner_unpack(Learner *learner, Reader *reader, Error *error)
{
    for (int net = 0; net < NETS; net++) {
        Pupil *pupil = &learner->pupils[net];
        if (!reader_read(reader, pupil->net.weights, pupil->net.weight_count * sizeof(float),
                         error) ||
            !optimiser_unpack(&pupil->optimiser, reader, error))
            return false;
    }
    return true;
}
