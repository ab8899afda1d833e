#include "train/checkpoint.h"

#include "base/archive.h"

static const ArchiveKind CHECKPOINT = {"SHESHRUN", 3, "checkpoint", 400 << 20};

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
    buffer_write(out, trainer->openers.data, trainer->openers.size);
}

bool checkpoint_save(const Trainer *trainer, const char *path, Error *error)
{
    Buffer content = {0};
    checkpoint_pack(trainer, &content);
    bool ok = archive_save(path, &CHECKPOINT, &content, error);
    buffer_free(&content);
    return ok;
}

/* They fill the rest of the file. */
static bool unpack_openers(Reader *reader, Buffer *openers, Error *error)
{
    while (reader->left > 0) {
        Opener opener;
        if (!reader_read(reader, &opener, sizeof opener, error))
            return false;
        Board board = {0};
        memcpy(board.own.at + 1, opener.board.own.at + 1, BAR);
        memcpy(board.opp.at + 1, opener.board.opp.at + 1, BAR);
        Dice dice = opener.dice;
        bool has_dice = dice.low >= 1 && dice.low <= dice.high && dice.high <= DIE_FACES;
        if (!board_complete(&board, error))
            return false;
        buffer_write(openers, &(Opener){board, has_dice ? dice : (Dice){0}}, sizeof opener);
    }
    return !openers->exhausted || out_of_memory(error);
}

Trainer *checkpoint_unpack(Reader *reader, Workforce workforce, Error *error)
{
    Recipe recipe = recipe_preset(PRESET_STANDARD);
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
    Trainer *trainer = trainer_around(&recipe, model, teacher, workforce, error);
    if (!trainer || !learner_unpack(trainer->learner, reader, error) ||
        !unpack_openers(reader, &trainer->openers, error)) {
        trainer_destroy(trainer);
        return NULL;
    }
    trainer->schedule = schedule;
    return trainer;
}

Trainer *checkpoint_load(const char *path, Workforce workforce, Error *error)
{
    Buffer content = {0};
    Trainer *trainer = NULL;
    if (archive_load(path, &CHECKPOINT, &content, error) &&
        !(trainer = checkpoint_unpack(&(Reader){content.data, content.size}, workforce, error)))
        error_prefix(error, "%s", path);
    buffer_free(&content);
    return trainer;
}

bool send_trainer(const Trainer *trainer, Error *error)
{
    const Cluster *cluster = trainer->cluster;
    if (cluster->size == 1)
        return true;
    Buffer content = {0};
    checkpoint_pack(trainer, &content);
    bool ok = !content.exhausted || out_of_memory(error);
    if (ok) {
        cluster->copy_from_first(&content.size, sizeof content.size);
        cluster->copy_from_first(content.data, content.size);
    }
    buffer_free(&content);
    return ok;
}

Trainer *receive_trainer(Workforce workforce, Error *error)
{
    size_t size = 0;
    Buffer content = {0};
    Trainer *trainer = NULL;
    workforce.cluster->copy_from_first(&size, sizeof size);
    if (buffer_extend(&content, size) || out_of_memory(error)) {
        workforce.cluster->copy_from_first(content.data, size);
        trainer = checkpoint_unpack(&(Reader){content.data, size}, workforce, error);
    }
    buffer_free(&content);
    return trainer;
}
