#include "train/gpu/gpu_learner.h"

#include "base/common.h"
#include "nn/learn/dense_backprop.h"
#include "nn/learn/kernel.h"
#include "train/loss.h"

typedef struct {
    Net net;
    float *average, *gradient;
    Optimiser optimiser;
    DenseNet learning, playing, dense_gradient;
    DenseBatch batch;
} GpuNet;

/* All that it points to is on the device. */
struct GpuLearner {
    const Device *device;
    Recipe recipe;
    GpuNet main, pruner;
    Encoding *encoding;
    Replay replay;
    const Example **drawn;
    float *losses; /* one for each example, and their total */
};

static bool gpu_net_create(GpuNet *net, const Net *average, const Recipe *recipe,
                           const Device *device, Error *error)
{
    size_t size = average->weight_count * sizeof(float);
    net->net = *average;
    if (!(net->net.weights = device->allocate(size)) || !(net->average = device->allocate(size)) ||
        !(net->gradient = device->allocate(size)))
        return out_of_memory(error);
    device->copy(net->average, average->weights, size);
    return optimiser_create(&net->optimiser, &net->net, recipe->optimiser, device, error) &&
           dense_net_create(&net->learning, average, true, device, error) &&
           dense_net_create(&net->playing, average, true, device, error) &&
           dense_net_create(&net->dense_gradient, average, false, device, error) &&
           dense_batch_create(&net->batch, &net->learning, recipe->batch, error);
}

static void gpu_net_free(GpuNet *net, const Device *device)
{
    dense_batch_free(&net->batch);
    dense_net_free(&net->learning);
    dense_net_free(&net->playing);
    dense_net_free(&net->dense_gradient);
    optimiser_free(&net->optimiser);
    device->release(net->net.weights);
    device->release(net->average);
    device->release(net->gradient);
}

static bool take_over(GpuLearner *gpu, const Learner *learner, const Model *model, Error *error)
{
    Buffer state = {0};
    learner_pack(learner, &state);
    Reader reader = buffer_reader(&state);
    bool ok = (!state.exhausted || out_of_memory(error)) &&
              optimiser_unpack(&gpu->main.optimiser, &reader, error) &&
              optimiser_unpack(&gpu->pruner.optimiser, &reader, error);
    buffer_free(&state);
    gpu->device->copy(gpu->encoding, &model->encoding, sizeof(Encoding));
    gpu_learner_publish(gpu);
    return ok;
}

GpuLearner *gpu_learner_create(const Learner *learner, const Model *model, const Recipe *recipe,
                               const Device *device, Error *error)
{
    GpuLearner *gpu = allocate(1, sizeof *gpu);
    if (gpu)
        *gpu = (GpuLearner){device, *recipe, .replay.capacity = recipe->replay};
    if (!gpu || !(gpu->encoding = device->allocate(sizeof(Encoding))) ||
        !(gpu->replay.examples = device->allocate(recipe->replay * sizeof(Example))) ||
        !(gpu->drawn = device->allocate(recipe->batch * sizeof(void *))) ||
        !(gpu->losses = device->allocate((recipe->batch + 1) * sizeof(float))))
        out_of_memory(error);
    else if (gpu_net_create(&gpu->main, &model->main, recipe, device, error) &&
             gpu_net_create(&gpu->pruner, &model->pruner, recipe, device, error) &&
             take_over(gpu, learner, model, error))
        return gpu;
    gpu_learner_destroy(gpu);
    return NULL;
}

void gpu_learner_destroy(GpuLearner *gpu)
{
    if (!gpu)
        return;
    gpu_net_free(&gpu->main, gpu->device);
    gpu_net_free(&gpu->pruner, gpu->device);
    gpu->device->release(gpu->encoding);
    gpu->device->release(gpu->replay.examples);
    gpu->device->release(gpu->drawn);
    gpu->device->release(gpu->losses);
    free(gpu);
}

static bool fetch_average(const GpuLearner *gpu, const GpuNet *from, Net *net, Error *error)
{
    return device_fetch(gpu->device, net->weights, from->average, net->weight_count * sizeof(float),
                        error);
}

bool gpu_learner_hand_back(const GpuLearner *gpu, Learner *learner, Model *model, Error *error)
{
    Buffer state = {0};
    optimiser_pack(&gpu->main.optimiser, &state);
    optimiser_pack(&gpu->pruner.optimiser, &state);
    Reader reader = buffer_reader(&state);
    bool ok = (!state.exhausted || out_of_memory(error)) &&
              fetch_average(gpu, &gpu->main, &model->main, error) &&
              fetch_average(gpu, &gpu->pruner, &model->pruner, error) &&
              learner_unpack(learner, &reader, error);
    buffer_free(&state);
    return ok;
}

void gpu_learner_remember(GpuLearner *gpu, const Example *examples, int count)
{
    Replay *replay = &gpu->replay;
    for (int done = 0, run = 0; done < count; done += run, replay->added += run) {
        int place = (int)(replay->added % replay->capacity);
        run = MIN(count - done, replay->capacity - place);
        gpu->device->copy(replay->examples + place, examples + done, run * sizeof(Example));
    }
}

typedef struct {
    Replay replay;
    int64_t window;
    Random random;
    const Example **drawn;
    Examples main, pruner;
    float *losses;
    bool learns_cube;
} Study;

/* Each example would take two places in the pruning net's batch, so every other one is used. */
KERNEL(draw_examples, Study)
{
    Random random = the->random;
    random.counter += item;
    const Example *example = the->drawn[item] = replay_draw(&the->replay, the->window, &random);
    the->main.active[item] = example->inputs;
    the->main.features[item] = example->features;
    if (item % 2 == 0) {
        the->pruner.active[item] = example->best;
        the->pruner.active[item + 1] = example->rival;
    }
}

KERNEL(find_losses, Study)
{
    const Example *example = the->drawn[item];
    float *outputs = outputs_of_example(&the->main, item);
    float loss = value_loss(example, outputs);
    the->losses[item] = loss + (the->learns_cube ? cube_loss(example, outputs + RESULTS) : 0);
    if (item % 2 == 0)
        ranking_loss(example, outputs_of_example(&the->pruner, item),
                     outputs_of_example(&the->pruner, item + 1));
}

static bool forward(GpuNet *net, Error *error)
{
    dense_net_set(&net->learning, net->net.weights);
    return dense_forward(&net->batch, net->batch.capacity, error);
}

static void update(GpuNet *net, const Lesson *lesson, double sparsity, double decay)
{
    dense_backprop(&net->batch, (float)sparsity, &net->dense_gradient, net->gradient);
    for (int layer = 0; layer < net->net.layer_count; layer++) {
        optimiser_step(&net->optimiser, layer, net->gradient, lesson->rate, (float)decay);
        optimiser_average(&net->optimiser, layer, net->average, lesson->averaging);
    }
}

bool gpu_learner_step(GpuLearner *gpu, Lesson *lesson, Error *error)
{
    const Recipe *recipe = &gpu->recipe;
    Study study = {gpu->replay,
                   lesson->window,
                   lesson->random,
                   gpu->drawn,
                   gpu->main.batch.examples,
                   gpu->pruner.batch.examples,
                   gpu->losses,
                   recipe->architecture.learns_cube};
    draw_examples(gpu->device, recipe->batch, study);
    if (!forward(&gpu->main, error) || !forward(&gpu->pruner, error) ||
        !dense_density(&gpu->main.batch, &lesson->density, error))
        return false;
    find_losses(gpu->device, recipe->batch, study);
    update(&gpu->main, lesson, recipe->sparsity, recipe->weight_decay);
    update(&gpu->pruner, lesson, 0, recipe->weight_decay);

    float total = 0;
    gpu->device->add_up_sizes(gpu->losses, recipe->batch, gpu->losses + recipe->batch);
    bool ok = device_fetch(gpu->device, &total, gpu->losses + recipe->batch, sizeof total, error);
    lesson->loss = total / (double)recipe->batch;
    return ok;
}

JudgeNets gpu_learner_nets(const GpuLearner *gpu)
{
    return (JudgeNets){&gpu->main.playing, &gpu->pruner.playing, gpu->encoding,
                       gpu->recipe.rules.triple};
}

void gpu_learner_publish(GpuLearner *gpu)
{
    dense_net_set(&gpu->main.playing, gpu->main.average);
    dense_net_set(&gpu->pruner.playing, gpu->pruner.average);
}
