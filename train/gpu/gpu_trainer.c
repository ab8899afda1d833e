#include "train/gpu/gpu_trainer.h"

#include "base/common.h"
#include "base/os/clock.h"
#include "eval/net/overflow.h"
#include "train/gpu/gpu_learner.h"
#include "train/gpu/lockstep.h"
#include "train/progress.h"

#include <math.h>

enum { SEATS_IN_A_GROUP = 512, MOST_GROUPS = 256 };

struct GpuTrainer {
    Trainer *trainer;
    const Device *device;
    GpuLearner *learner;
    LockstepPlayer *players; /* one for each thread */
    Lockstep groups[MOST_GROUPS];
    int group_count;
    int64_t games_begun;

    /* Of the step under way. */
    bool learns;
    Lesson lesson;
    Error errors[1 + MOST_GROUPS];
};

static void begin_game(GpuTrainer *gpu, Seat *seat)
{
    seat->plan = plan_game(gpu->trainer, gpu->games_begun++);
}

static bool set_groups(GpuTrainer *gpu, Error *error)
{
    const Trainer *trainer = gpu->trainer;
    int games = (int)ceil(trainer->recipe.batch / trainer->recipe.reuse);
    gpu->group_count = MIN((games + SEATS_IN_A_GROUP - 1) / SEATS_IN_A_GROUP, MOST_GROUPS);
    int seats = games / gpu->group_count;
    for (Lockstep *group = gpu->groups; group < gpu->groups + gpu->group_count; group++) {
        if (!lockstep_create(group, seats, error))
            return false;
        for (int i = 0; i < seats; i++)
            begin_game(gpu, &group->seats[i]);
    }

    JudgeNets nets = gpu_learner_nets(gpu->learner);
    if (!(gpu->players = allocate(pool_threads(trainer->pool), sizeof(LockstepPlayer))))
        return out_of_memory(error);
    for (int i = 0; i < pool_threads(trainer->pool); i++) {
        gpu->players[i].actor = trainer->actors[i];
        if (!(gpu->players[i].judge = judge_create(&nets, seats, error)))
            return false;
    }
    return true;
}

GpuTrainer *gpu_trainer_create(Trainer *trainer, const Device *device, Error *error)
{
    GpuTrainer *gpu = allocate(1, sizeof *gpu);
    if (!gpu) {
        out_of_memory(error);
        return NULL;
    }
    gpu->trainer = trainer;
    gpu->device = device;
    gpu->games_begun = trainer->schedule.games;
    trainer->fresh_examples = 0; /* the device has a replay buffer of its own */
    gpu->learner =
        gpu_learner_create(trainer->learner, trainer->model, &trainer->recipe, device, error);
    bool ok = gpu->learner && set_groups(gpu, error);
    if (device->wait(error) && ok)
        return gpu;
    gpu_trainer_destroy(gpu);
    return NULL;
}

void gpu_trainer_destroy(GpuTrainer *gpu)
{
    if (!gpu)
        return;
    for (int i = 0; gpu->players && i < pool_threads(gpu->trainer->pool); i++) {
        judge_destroy(gpu->players[i].judge);
        buffer_free(&gpu->players[i].episode.examples);
    }
    free(gpu->players);
    for (int i = 0; i < gpu->group_count; i++)
        lockstep_free(&gpu->groups[i]);
    gpu_learner_destroy(gpu->learner);
    free(gpu);
}

/* The lesson comes first, to keep the device busy while the groups list their plays. */
static void lesson_or_group_task(void *context, int task, int thread)
{
    GpuTrainer *gpu = context;
    if (task > 0)
        lockstep_play_round(&gpu->groups[task - 1], &gpu->players[thread], &gpu->errors[task]);
    else if (gpu->learns)
        gpu_learner_step(gpu->learner, &gpu->lesson, &gpu->errors[task]);
}

/* Returns how many games have ended. */
static int collect_games(GpuTrainer *gpu, double news[NEWS])
{
    Trainer *trainer = gpu->trainer;
    Random random = recipe_stream(&trainer->recipe, STREAM_BLIND_SPOTS, trainer->schedule.games);
    int games = 0;
    for (Lockstep *group = gpu->groups; group < gpu->groups + gpu->group_count; group++) {
        gpu_learner_remember(gpu->learner, (const Example *)group->examples.data,
                             (int)(group->examples.size / sizeof(Example)));
        for (int i = 0; i < group->ending_count; i++, games++) {
            const Ending *ending = &group->endings[i];
            take_in_game(trainer, ending->spot, &ending->episode, &random, news);
            begin_game(gpu, &group->seats[ending->seat]);
        }
    }
    return games;
}

bool gpu_trainer_step(GpuTrainer *gpu, Error *error)
{
    Trainer *trainer = gpu->trainer;
    const Schedule *schedule = &trainer->schedule;
    double began = wall_seconds();
    double cpu_began = cpu_seconds();

    gpu->learns = is_ready_to_learn(trainer);
    gpu->lesson = (Lesson){
        replay_window(trainer), recipe_stream(&trainer->recipe, STREAM_BATCH, schedule->steps),
        (float)(trainer->recipe.rate * schedule_rate(schedule)), averaging(schedule)};
    pool_run(trainer->pool, 1 + gpu->group_count, lesson_or_group_task, gpu);
    for (int task = 0; task <= gpu->group_count; task++) {
        if (gpu->errors[task].kind != ERROR_NONE) {
            *error = gpu->errors[task];
            return false;
        }
    }
    if (gpu->learns) {
        gpu_learner_publish(gpu->learner);
        take_in_loss(trainer, gpu->lesson.loss, gpu->lesson.density);
    }

    double news[NEWS] = {[STOPS] = trainer->is_stopping};
    int games = collect_games(gpu, news);
    news[SECONDS] = schedule->seconds + wall_seconds() - began;
    news[CPU_SECONDS] = cpu_seconds() - cpu_began;
    take_in_step(trainer, games, gpu->learns, news);
    return gpu->device->wait(error);
}

bool gpu_trainer_hand_back(const GpuTrainer *gpu, Error *error)
{
    Trainer *trainer = gpu->trainer;
    if (!gpu_learner_hand_back(gpu->learner, trainer->learner, trainer->model, error))
        return false;
    model_requantise(trainer->model);
    return check_for_overflow(trainer->model, error);
}
