#include "train/checkpoint.h"

#include "base/archive.h"
#include "train/presets.h"

static const ArchiveKind CHECKPOINT = {"SHESHRUN", 4, "checkpoint", 400 << 20, .is_stored = true};

void checkpoint_pack(const Trainer *trainer, Buffer *out)
{
    uint8_t has_teacher = trainer->teacher != NULL;
    fields_pack(RECIPE_FIELDS, &trainer->recipe, out);
    fields_pack(SCHEDULE_FIELDS, &trainer->schedule, out);
    model_pack(trainer->model, out);
    buffer_write(out, &has_teacher, sizeof has_teacher);
    if (has_teacher)
        model_pack(trainer->teacher, out);
    learner_pack(trainer->learner, out);
    buffer_write(out, trainer->starts.data, trainer->starts.size);
}

bool checkpoint_save(const Trainer *trainer, const char *path, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    checkpoint_pack(trainer, &content);
    return archive_save(path, &CHECKPOINT, &content, error);
}

/* They fill the rest of the file. */
static bool unpack_starts(Reader *reader, Buffer *starts, Error *error)
{
    while (reader->left > 0) {
        Start start;
        if (!reader_read(reader, &start, sizeof start, error))
            return false;
        Board board = {0};
        memcpy(board.own.at + 1, start.board.own.at + 1, BAR);
        memcpy(board.opp.at + 1, start.board.opp.at + 1, BAR);
        Dice dice = start.dice;
        bool has_dice = dice.low >= 1 && dice.low <= dice.high && dice.high <= DIE_FACES;
        if (!board_complete(&board, error))
            return false;
        buffer_write(starts, &(Start){board, has_dice ? dice : (Dice){0}}, sizeof start);
    }
    return !starts->exhausted || out_of_memory(error);
}

Trainer *checkpoint_unpack(Reader *reader, Parallelism parallelism, Error *error)
{
    Recipe recipe = recipe_preset(PRESET_STANDARD);
    recipe.siblings = 0; /* older runs had none */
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
    recipe.architecture = model_architecture(model); /* older recipes leave parts of it out */
    Trainer *trainer = trainer_around(&recipe, model, teacher, parallelism, error);
    if (!trainer || !learner_unpack(trainer->learner, reader, error) ||
        !unpack_starts(reader, &trainer->starts, error)) {
        trainer_destroy(trainer);
        return NULL;
    }
    trainer->schedule = schedule;
    return trainer;
}

Trainer *checkpoint_load(const char *path, Parallelism parallelism, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    Trainer *trainer = NULL;
    if (archive_load(path, &CHECKPOINT, &content, error) &&
        !(trainer = checkpoint_unpack(&(Reader){content.data, content.size}, parallelism, error)))
        error_prefix(error, "%s", path);
    return trainer;
}

bool send_trainer(const Trainer *trainer, Error *error)
{
    const Cluster *cluster = trainer->cluster;
    if (cluster->size == 1)
        return true;
    FREED_BY(buffer_free) Buffer content = {0};
    checkpoint_pack(trainer, &content);
    if (content.exhausted)
        return out_of_memory(error);
    cluster->copy_from_first(&content.size, sizeof content.size);
    cluster->copy_from_first(content.data, content.size);
    return true;
}

Trainer *receive_trainer(Parallelism parallelism, Error *error)
{
    size_t size = 0;
    FREED_BY(buffer_free) Buffer content = {0};
    parallelism.cluster->copy_from_first(&size, sizeof size);
    if (!buffer_extend(&content, size))
        return null_because(out_of_memory(error));
    parallelism.cluster->copy_from_first(content.data, size);
    return checkpoint_unpack(&(Reader){content.data, size}, parallelism, error);
}
