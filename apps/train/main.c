#include "apps/support/console.h"
#include "apps/train/metrics.h"
#include "apps/train/ranks.h"
#include "apps/train/setup.h"
#include "base/os/clock.h"
#include "base/text.h"
#include "nn/learn/blas.h"
#include "train/checkpoint.h"

#include <inttypes.h>

typedef struct {
    RunOptions options;
    RunFolder folder;
    Meter meter;
    Trainer *trainer;
    Schedule saved; /* at the last checkpoint */
} Run;

/* Saving and measuring come out of the time budget, so that --time means what it says. */
static bool checkpoint(Run *run, Error *error)
{
    double began = wall_seconds();
    json_t *metrics = NULL;
    bool ok = run_folder_save(&run->folder, run->trainer, error) &&
              (metrics = meter_read(&run->meter, run->trainer, error)) &&
              run_folder_describe(&run->folder, run->trainer, metrics, error);
    run->trainer->schedule.seconds += wall_seconds() - began;
    return ok;
}

/* Unless told how often, a short run saves several times too, so that its report has a curve. */
static bool is_checkpoint_due(const Run *run)
{
    enum { POINTS_ON_A_CURVE = 8 };
    const Schedule *schedule = &run->trainer->schedule;
    double seconds = schedule->seconds - run->saved.seconds;
    return seconds >= run->options.checkpoint_every ||
           (!run->options.has_checkpoint_every && seconds >= 1 &&
            schedule_share(schedule) - schedule_share(&run->saved) >= 1.0 / POINTS_ON_A_CURVE);
}

static bool train(Run *run, const atomic_bool *interrupted, Error *error)
{
    const Schedule *schedule = &run->trainer->schedule;
    const Schedule at_start = run->meter.last = *schedule;
    Progress progress = progress_begin(schedule_share(schedule));
    run->saved = *schedule;
    bool ok = run_folder_save(&run->folder, run->trainer, error) &&
              run_folder_describe(&run->folder, run->trainer, NULL, error);

    for (bool is_done = trainer_is_done(run->trainer); ok && !is_done;) {
        run->trainer->is_stopping = *interrupted;
        ok = trainer_step(run->trainer, error);
        is_done = trainer_is_done(run->trainer);
        if (ok && (is_done || is_checkpoint_due(run))) {
            ok = checkpoint(run, error);
            run->saved = *schedule;
        }
        progress_show(
            &progress, schedule_share(schedule), "%" PRId64 " games  %.0f/s", schedule->games,
            (double)(schedule->games - at_start.games) / (schedule->seconds - at_start.seconds));
    }
    progress_clear(&progress);
    return ok;
}

static void print_summary(const Run *run, bool json)
{
    const Schedule *schedule = &run->trainer->schedule;
    const json_t *metrics = run->folder.metrics;
    json_t *last = json_array_get(metrics, json_array_size(metrics) - 1);
    bool is_finished = schedule_share(schedule) >= 1;
    if (json) {
        json_t *summary = last ? json_copy(last) : json_object();
        set_text(summary, "net", path_in(run->options.out, NET_FILE).text);
        set_bool(summary, "finished", is_finished);
        print_json(summary);
        return;
    }
    printf("%s after %" PRId64 " games in %s.\n", is_finished ? "Finished" : "Saved and stopped",
           schedule->games, duration_text(schedule->seconds).text);
    printf("The net is %s, and %s plots the run.\n",
           printable(path_in(run->options.out, NET_FILE).text).text,
           printable(path_in(run->options.out, REPORT_FILE).text).text);
    printf("%s: shesh-train --out %s --resume%s\n", is_finished ? "To train more" : "To go on",
           shell_word(run->options.out).text, is_finished ? " --time 10m" : "");
}

/* The first process does all that touches files. */
static bool lead(const Invocation *invocation, Run *run, Error *error)
{
    const atomic_bool *interrupted = catch_interrupts();
    if (!meter_open(&run->meter, run->options.score, error) ||
        !(run->trainer = prepare_run(invocation, &run->options, &run->folder, error)) ||
        !send_trainer(run->trainer, error) || !train(run, interrupted, error))
        return false;
    print_summary(run, invocation->json);
    return true;
}

static bool assist(const Invocation *invocation, Run *run, Error *error)
{
    const atomic_bool *interrupted = catch_interrupts();
    bool ok = (run->trainer = receive_trainer(
                   (Parallelism){run->options.cluster, invocation->threads}, error));
    while (ok && !trainer_is_done(run->trainer)) {
        run->trainer->is_stopping = *interrupted;
        ok = trainer_step(run->trainer, error);
    }
    return ok;
}

static bool run_training(Invocation *invocation, Error *error)
{
    Run run = {0};
    bool ok = read_run_options(invocation, &run.options, error) &&
              (run.options.cluster->rank == 0 ? lead : assist)(invocation, &run, error);
    if (ok)
        leave_cluster(); /* without this, mpirun ends the other processes, as it should after a
                            failure */
    trainer_destroy(run.trainer);
    run_folder_close(&run.folder);
    meter_close(&run.meter);
    return ok;
}

static const Command TRAIN = {
    .operands = "--out DIR",
    .summary = "Train a net by self-play. Ctrl-C saves and stops.\n"
               "With --resume, --time and --games say how much more to train; with neither, the "
               "run finishes\nits schedule.",
    .examples = "  shesh-train --out run --time 10m\n"
                "  shesh-train --out run --resume --time 1h\n"
                "  shesh-train --out mars --from default --triple anywhere --time 5m\n",
    .run = run_training,
};

int main(int argc, char **argv)
{
    /* OpenBLAS reads this setting only as it loads. */
    const char *better_kernels = blas_overlooked_kernels();
    if (better_kernels && !getenv("OPENBLAS_CORETYPE"))
        restart_with("OPENBLAS_CORETYPE", better_kernels, argv);
    return program_main(
        &(Program){"shesh-train", .commands = (const Command *const[]){&TRAIN, NULL}}, argc, argv);
}
