#include "train/checkpoint.h"

#include "base/archive.h"

static const ArchiveKind CHECKPOINT = {"SHESHRUN", 1, "checkpoint", 400 << 20};

bool checkpoint_save(const Trainer *trainer, const char *path, Error *error)
{
    Buffer content = {0};
    uint8_t has_teacher = trainer->teacher != NULL;
    fields_pack(RECIPE_FIELDS, &trainer->recipe, &content);
    fields_pack(SCHEDULE_FIELDS, &trainer->schedule, &content);
    model_pack(trainer->model, &content);
    buffer_write(&content, &has_teacher, sizeof has_teacher);
    if (has_teacher)
        model_pack(trainer->teacher, &content);
    learner_pack(trainer->learner, &content);
    bool ok = archive_save(path, &CHECKPOINT, &content, error);
    buffer_free(&content);
    return ok;
}

Trainer *checkpoint_unpack(Reader *reader, int threads, Error *error)
{
    Recipe recipe = recipe_preset(0);
    Schedule schedule = {0};
    Model *model = NULL;
    Model *teacher = NULL;
    uint8_t has_teacher = 0;
    if (!fields_unpack(RECIPE_FIELDS, reader, &recipe, error) ||
        !fields_unpack(SCHEDULE_FIELDS, reader, &schedule, error) ||
        !(model = model_unpack(reader, error)) ||
        !reader_read(reader, &has_teacher, sizeof has_teacher, error) ||
        (has_teacher && !(teacher = model_unpack(reader, error)))) {
        model_destroy(model);
        return NULL;
    }
    Trainer *trainer = trainer_around(&recipe, model, teacher, threads, error);
    if (!trainer || !learner_unpack(trainer->learner, reader, error)) {
        trainer_destroy(trainer);
        return NULL;
    }
    trainer->schedule = schedule;
    return trainer;
}

Trainer *checkpoint_load(const char *path, int threads, Error *error)
{
    Buffer content = {0};
    Trainer *trainer = NULL;
    if (archive_load(path, &CHECKPOINT, &content, error) &&
        !(trainer = checkpoint_unpack(&(Reader){content.data, content.size}, threads, error)))
        error_prefix(error, "%s", path);
    buffer_free(&content);
    return trainer;
}
