#include "train/trainer.h"

#include "base/common.h"
#include "nn/learn/growth.h"
#include "train/inheritance.h"

static const double USUAL_EXAMPLES_PER_GAME = 50;

void reset_evaluators(Trainer *trainer)
{
    Conditions conditions = usual_conditions(trainer->model);
    conditions.score_matters = conditions.every_rule_matters = knows_score(trainer->model);
    for (int i = 0; i < pool_threads(trainer->pool); i++) {
        Evaluator *evaluator = trainer->workers[i].actor.evaluator;
        evaluator->reset(evaluator, conditions);
    }
}

bool create_evaluators(Trainer *trainer, Error *error)
{
    for (int i = 0; i < pool_threads(trainer->pool); i++) {
        Actor *actor = &trainer->workers[i].actor;
        evaluator_destroy(actor->evaluator);
        if (!(actor->evaluator =
                  evaluator_create(playing_model(trainer), backend_fastest(), error)))
            return false;
    }
    reset_evaluators(trainer);
    return true;
}

Trainer *trainer_around(const Recipe *recipe, Model *model, Model *teacher, Parallelism parallelism,
                        Error *error)
{
    Trainer *trainer = allocate(1, sizeof *trainer);
    if (!trainer) {
        model_destroy(model);
        model_destroy(teacher);
        return null_because(out_of_memory(error));
    }
    int threads = parallelism.threads;
    trainer->cluster = parallelism.cluster;
    trainer->recipe = *recipe;
    trainer->model = model;
    trainer->teacher = teacher;
    trainer->examples_per_game = USUAL_EXAMPLES_PER_GAME;
    trainer->workers = allocate(threads, sizeof(Worker));
    if ((trainer->workers || out_of_memory(error)) && recipe_check(recipe, error) &&
        (trainer->pool = pool_create(threads, error)) &&
        (trainer->learner = learner_create(model, recipe, parallelism.cluster, threads, error)) &&
        replay_create(&trainer->replay, recipe->replay, example_size(knows_score(model)), error) &&
        create_evaluators(trainer, error))
        return trainer;
    trainer_destroy(trainer);
    return NULL;
}

Trainer *trainer_create(const Recipe *recipe, Model *from, Model *teacher, Parallelism parallelism,
                        Error *error)
{
    ModelNotes notes = from ? from->notes : teacher ? teacher->notes : (ModelNotes){0};
    notes.inputs = recipe->inputs;
    notes.rules = recipe->rules;
    if (recipe->architecture.learns_score) /* it has a head for the other rule */
        notes.rules.triple = TRIPLE_STANDARD;
    Model *model = model_create(&notes, &recipe->architecture, error);
    if (!model) {
        model_destroy(from);
        model_destroy(teacher);
        return NULL;
    }
    Random random = recipe_stream(recipe, STREAM_WEIGHTS, 0);
    inherit_or_randomise(model, from, &random);

    int warm_up = from || teacher ? 0 : recipe->warm_up_games;
    if (!teacher && from && !can_grow_into(&from->main.shape, &model->main.shape))
        teacher = from;
    else
        model_destroy(from);
    Trainer *trainer = trainer_around(recipe, model, teacher, parallelism, error);
    if (trainer)
        trainer->schedule.warm_up_until = warm_up;
    return trainer;
}

void trainer_destroy(Trainer *trainer)
{
    if (!trainer)
        return;
    for (int i = 0; trainer->pool && i < pool_threads(trainer->pool); i++)
        evaluator_destroy(trainer->workers[i].actor.evaluator);
    for (int i = 0; i < MAX_GAMES_PER_STEP; i++)
        buffer_free(&trainer->episodes[i].examples);
    buffer_free(&trainer->starts);
    free(trainer->workers);
    pool_destroy(trainer->pool);
    replay_free(&trainer->replay);
    learner_destroy(trainer->learner);
    model_destroy(trainer->model);
    model_destroy(trainer->teacher);
    free(trainer);
}
