#include "train/progress.h"

#include "base/common.h"

static const double LONGEST_WARM_UP = 0.5; /* of the first leg */
enum { BATCHES_BEFORE_LEARNING = 8, AVERAGED_STEPS = 40 };

static void follow(double *average, double value, double weight)
{
    *average += *average == 0 ? value : MIN(weight, 1) * (value - *average);
}

void take_in_game(Trainer *trainer, int spot, const Episode *episode, Random *random,
                  double news[NEWS])
{
    if (!is_warming_up(&trainer->schedule))
        blind_spots_update(&trainer->blind_spots, spot, episode, random);
    news[EXAMPLES] += episode_size(episode);
    news[SQUARED_ERROR] += episode->squared_error;
}

void take_in_loss(Trainer *trainer, double loss, double density)
{
    follow(&trainer->loss, loss, 0.01);
    trainer->density = density;
}

void take_in_step(Trainer *trainer, int64_t games, bool has_learned, const double news[NEWS])
{
    Schedule *schedule = &trainer->schedule;
    schedule->games += games;
    schedule->steps += has_learned;
    schedule->positions += (int64_t)news[EXAMPLES];
    schedule->seconds = news[SECONDS];
    schedule->cpu_seconds += news[CPU_SECONDS];
    if (schedule_share(schedule) >= LONGEST_WARM_UP)
        schedule->warm_up_until = 0;

    trainer->model->notes.games += games;
    trainer->model->notes.cpu_seconds += news[CPU_SECONDS];
    trainer->is_stopping = news[STOPS] > 0;
    trainer->fresh_examples += news[STILL_EMPTY] > 0 ? 0 : (int64_t)news[EXAMPLES];
    trainer->owed -= has_learned ? news[EXAMPLES] : 0;
    if (news[EXAMPLES] > 0) {
        follow(&trainer->examples_per_game, news[EXAMPLES] / (double)games, 0.01 * (double)games);
        follow(&trainer->error, news[SQUARED_ERROR] / news[EXAMPLES], 1e-5 * news[EXAMPLES]);
    }
}

/* The replay buffer is not saved, so a resumed run fills some of it again first. */
bool is_ready_to_learn(const Trainer *trainer)
{
    const Recipe *recipe = &trainer->recipe;
    int64_t earlier_games = trainer->model->notes.games -
                            (int64_t)((double)trainer->fresh_examples / trainer->examples_per_game);
    int64_t fewest = (int64_t)recipe->batch * BATCHES_BEFORE_LEARNING;
    int64_t enough = MAX(MIN(earlier_games, recipe->replay / 4), fewest);
    if (trainer->schedule.leg.games > 0) /* even a short leg should learn something */
        enough = MIN(enough, 8 * trainer->schedule.leg.games);
    return trainer->fresh_examples >= enough;
}

/* A young net changes quickly, so it learns only from its latest games. */
int64_t replay_window(const Trainer *trainer)
{
    const Recipe *recipe = &trainer->recipe;
    bool is_inherited = trainer->model->notes.games > trainer->schedule.games;
    int64_t latest =
        MAX(trainer->schedule.positions / 16, (int64_t)recipe->batch * BATCHES_BEFORE_LEARNING);
    return MAX(
        (is_inherited ? recipe->replay : MIN(latest, recipe->replay)) / trainer->cluster->size, 1);
}

float averaging(const Schedule *schedule)
{
    return (float)(1 / CLAMP((double)schedule->steps / 20, 1, AVERAGED_STEPS));
}
