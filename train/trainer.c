#include "train/trainer.h"

#include "base/common.h"
#include "nn/learn/growth.h"

bool create_actors(Trainer *trainer, Error *error)
{
    const Model *model = trainer->teacher ? trainer->teacher : trainer->model;
    for (int i = 0; i < pool_threads(trainer->pool); i++) {
        Actor *actor = &trainer->actors[i];
        evaluator_destroy(actor->evaluator);
        if (!(actor->evaluator = evaluator_create(model, backend_fastest(), error)) ||
            (!actor->player && !(actor->player = self_player_create(error))))
            return false;
        actor->evaluator->reset(actor->evaluator, trainer->recipe.rules.triple, true);
    }
    return true;
}

Trainer *trainer_around(const Recipe *recipe, Model *model, Model *teacher, Parallelism parallelism,
                        Error *error)
{
    Trainer *trainer = allocate(1, sizeof *trainer);
    if (!trainer) {
        model_destroy(model);
        model_destroy(teacher);
        out_of_memory(error);
        return NULL;
    }
    int threads = parallelism.threads;
    trainer->cluster = parallelism.cluster;
    trainer->recipe = *recipe;
    trainer->model = model;
    trainer->teacher = teacher;
    trainer->examples_per_game = 50;
    trainer->actors = allocate(threads, sizeof(Actor));
    if ((trainer->actors || out_of_memory(error)) && recipe_check(recipe, error) &&
        (trainer->pool = pool_create(threads, error)) &&
        (trainer->learner = learner_create(model, recipe, parallelism.cluster, threads, error)) &&
        replay_create(&trainer->replay, recipe->replay, error) && create_actors(trainer, error))
        return trainer;
    trainer_destroy(trainer);
    return NULL;
}

static void inherit_or_randomise(Net *net, const Net *parent, Random *random)
{
    net_randomise(net, random);
    if (parent && can_grow_into(&parent->shape, &net->shape))
        net_inherit(net, parent);
}

Trainer *trainer_create(const Recipe *recipe, Model *from, Parallelism parallelism, Error *error)
{
    ModelNotes notes = from ? from->notes : (ModelNotes){0};
    notes.inputs = recipe->inputs;
    notes.rules = recipe->rules;
    Model *model = model_create(&notes, &recipe->architecture, error);
    if (!model) {
        model_destroy(from);
        return NULL;
    }
    Random random = recipe_stream(recipe, STREAM_WEIGHTS, 0);
    inherit_or_randomise(&model->main, from ? &from->main : NULL, &random);
    inherit_or_randomise(&model->pruner, from ? &from->pruner : NULL, &random);
    model_requantise(model);

    int warm_up = from ? 0 : recipe->warm_up_games;
    if (from && can_grow_into(&from->main.shape, &model->main.shape)) {
        model_destroy(from);
        from = NULL;
    }
    Trainer *trainer = trainer_around(recipe, model, from, parallelism, error);
    if (trainer)
        trainer->schedule.warm_up_until = warm_up;
    return trainer;
}

void trainer_destroy(Trainer *trainer)
{
    if (!trainer)
        return;
    for (int i = 0; trainer->pool && i < pool_threads(trainer->pool); i++) {
        evaluator_destroy(trainer->actors[i].evaluator);
        free(trainer->actors[i].player);
    }
    for (int i = 0; i < MAX_GAMES_PER_STEP; i++)
        buffer_free(&trainer->episodes[i].examples);
    buffer_free(&trainer->starts);
    free(trainer->actors);
    pool_destroy(trainer->pool);
    replay_free(&trainer->replay);
    learner_destroy(trainer->learner);
    model_destroy(trainer->model);
    model_destroy(trainer->teacher);
    free(trainer);
}
