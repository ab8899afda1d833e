#include "apps/train/setup.h"

#include "apps/arena/starts.h"
#include "apps/train/ranks.h"
#include "base/common.h"
#include "base/os/file.h"
#include "base/text.h"
#include "base/unicode.h"
#include "eval/net/shipped.h"
#include "train/checkpoint.h"
#include "train/presets.h"

#include <inttypes.h>

static const Budget USUAL_BUDGET = {.seconds = 600};
enum { LARGEST_OPTIONS_FILE = 1 << 20 };

#define AT(member) offsetof(RunOptions, member)

static const Field RUN_FIELDS[] = {
    {"out", FIELD_TEXT, AT(out), .help = "DIR: the run's folder"},
    {"time", FIELD_DURATION, AT(budget.seconds), .help = "how long to train; 10m without --games"},
    {"games", FIELD_INT64, AT(budget.games), "how many games to train", .low = 1, .high = 1e14},
    {"preset", FIELD_WORD, AT(preset), "the recipe that other options change",
     .words = PRESET_NAMES},
    {"options", FIELD_TEXT, AT(file), .help = "FILE: recipe options, as lines of 'name = value'"},
    {"from", FIELD_TEXT, AT(from), .help = "WEIGHTS: start from this net, 'default' or 'fast'"},
    {"teacher", FIELD_TEXT, AT(teacher),
     .help = "WEIGHTS: copy this net's judgement for the first --distil of the run"},
    {"starts", FIELD_TEXT, AT(starts),
     .help = "FILE: begin the ordinary games from these positions"},
    {"resume", FIELD_BOOL, AT(resume), .help = "go on with the run in DIR"},
    {"overwrite", FIELD_BOOL, AT(overwrite), .help = "replace the run in DIR"},
    {"checkpoint-every", FIELD_DURATION, AT(checkpoint_every), .help = "how often to save"},
    {"score", FIELD_TEXT, AT(score), .help = "FILE: also plot the loss on a reference file"},
    {"overlay", FIELD_TEXTS, AT(overlays),
     .help = "DIR: also plot this other run; may be repeated"},
    {0},
};

bool read_run_options(Invocation *invocation, RunOptions *options, Error *error)
{
    *options = (RunOptions){.checkpoint_every = 60};
    Recipe shown = recipe_preset(PRESET_STANDARD);
    FieldGroup groups[] = {{"Run", RUN_FIELDS, options}, {"Recipe", RECIPE_FIELDS, &shown}, {0}};
    if (!read_arguments(invocation, groups, error) || !(options->cluster = join_cluster(error)))
        return false;
    options->has_checkpoint_every = was_given(invocation, "checkpoint-every");
    if (!options->out[0])
        return bad_input(error, "give the run a folder with --out DIR; see --help");
    if (options->resume && (options->from[0] || options->teacher[0] || options->overwrite))
        return bad_input(error, "--resume goes on with the run as it is, so --%s cannot go with it",
                         options->overwrite ? "overwrite"
                         : options->from[0] ? "from"
                                            : "teacher");
    return true;
}

/* The file, and then the flags. */
static bool adjust_recipe(const Invocation *invocation, const RunOptions *options, Recipe *recipe,
                          Error *error)
{
    bool had_score = recipe->architecture.learns_score;
    FREED_BY(buffer_free) Buffer text = {0};
    bool ok =
        !options->file[0] || (text_file_read(options->file, LARGEST_OPTIONS_FILE, &text, error) &&
                              (fields_read(RECIPE_FIELDS, text.data, recipe, error) ||
                               failed_in(error, "%.200s", options->file)));
    ok = ok && apply_given(invocation, RECIPE_FIELDS, recipe, error);

    /* The score needs the cube, so whichever of the two was changed takes the other with it. */
    Architecture *shape = &recipe->architecture;
    if (shape->learns_score && !shape->learns_cube)
        shape->learns_score = shape->learns_cube = !had_score;
    return ok && recipe_check(recipe, error);
}

static Trainer *start_run(const Invocation *invocation, const RunOptions *options, Error *error)
{
    Recipe recipe = recipe_preset(options->preset);
    Model *from = NULL;
    Model *teacher = NULL;
    if (holds_run(options->out) && !options->overwrite)
        return null_because(bad_input(
            error,
            "%.200s already holds a run: go on with --resume, or replace it with --overwrite",
            options->out));
    if (options->from[0] && !(from = model_open(options->from, error)))
        return NULL;
    if (from)
        recipe.rules = from->notes.rules;
    if (from && !was_given(invocation, "preset")) {
        recipe.inputs = from->notes.inputs;
        recipe.architecture = model_architecture(from);
    }
    recipe.seed = invocation->seed;
    if (adjust_recipe(invocation, options, &recipe, error) &&
        (!options->teacher[0] || (teacher = model_open(options->teacher, error))))
        return trainer_create(&recipe, from, teacher,
                              (Parallelism){options->cluster, invocation->threads}, error);
    model_destroy(from);
    return NULL;
}

/* The command that started a run may be given again, but its recipe cannot change. */
static bool check_same_recipe(const Invocation *invocation, const RunOptions *options,
                              const Recipe *recipe, Error *error)
{
    Recipe asked = *recipe;
    if (was_given(invocation, "preset")) {
        Recipe preset = recipe_preset(options->preset);
        asked.architecture = preset.architecture;
        asked.inputs = preset.inputs;
    }
    bool ok = adjust_recipe(invocation, options, &asked, error);
    for (const Field *field = RECIPE_FIELDS; ok && field->name; field++) {
        FREED_BY(buffer_free) Buffer was = {0};
        FREED_BY(buffer_free) Buffer now = {0};
        field_print(field, recipe, &was);
        field_print(field, &asked, &now);
        if (strcmp(buffer_text(&was), buffer_text(&now)) != 0)
            ok = bad_input(error,
                           "this run has --%s %s, not %s; to change it, start another with --from "
                           "%.200s/" NET_FILE,
                           field->name, buffer_text(&was), buffer_text(&now), options->out);
    }
    return ok;
}

static Trainer *resume_run(const Invocation *invocation, const RunOptions *options, Error *error)
{
    Path path = path_in(options->out, CHECKPOINT_FILE);
    if (!file_exists(path.text))
        return null_because(bad_input(
            error, "there is no run to resume: %.200s has no " CHECKPOINT_FILE, options->out));
    Trainer *trainer =
        checkpoint_load(path.text, (Parallelism){options->cluster, invocation->threads}, error);
    if (trainer && check_same_recipe(invocation, options, &trainer->recipe, error))
        return trainer;
    trainer_destroy(trainer);
    return NULL;
}

static bool shapes_the_net(const char *option)
{
    static const char *const INCIDENTAL[] = {"out",     "score",     "overlay",          "json",
                                             "threads", "overwrite", "checkpoint-every", NULL};
    int index = 0;
    return !parse_word(option, INCIDENTAL, &index, &(Error){0});
}

/* Where the notes are full, the earliest commands make room for it. */
static void append_command(char notes[MAX_FIELD_TEXT], const char *command)
{
    static const char LEFT_OUT[] = "shesh-train ...";
    char all[2 * MAX_FIELD_TEXT + 2];
    snprintf(all, sizeof all, "%s%s%s", notes, *notes ? "; " : "", command);
    const char *kept = all;
    while (strlen(LEFT_OUT) + strlen(kept) >= MAX_FIELD_TEXT && strstr(kept + 1, "; "))
        kept = strstr(kept + 1, "; ");
    snprintf(notes, MAX_FIELD_TEXT, "%s%s", kept == all ? "" : LEFT_OUT, kept);
    text_make_printable(notes);
}

/* The net remembers each command that shaped it, without the paths of this computer. */
static void note_command(const Invocation *invocation, Trainer *trainer)
{
    char command[MAX_FIELD_TEXT] = "shesh-train";
    for (int i = 0; i < invocation->option_count; i++) {
        const Field *field = invocation->options[i].field;
        const char *value = invocation->options[i].value;
        if (!shapes_the_net(field->name))
            continue;
        if (field->type == FIELD_BOOL)
            text_append(command, sizeof command, strcmp(value, "yes") == 0 ? " --%s" : " --%s=%s",
                        field->name, value);
        else
            text_append(command, sizeof command, " --%s %s", field->name, name_in_folder(value));
    }
    if (!was_given(invocation, "seed") && !was_given(invocation, "resume"))
        text_append(command, sizeof command, " --seed %" PRId64, trainer->recipe.seed);
    append_command(trainer->model->notes.recipe, command);
}

static bool check_files(const RunOptions *options, Error *error)
{
    static const struct {
        const char *name;
        FileKind kind;
    } FILES[] = {{CHECKPOINT_FILE, FILE_CHECKPOINT},
                 {NET_FILE, FILE_NET},
                 {METRICS_FILE, FILE_JSON},
                 {OPTIONS_FILE, FILE_OPTIONS},
                 {REPORT_FILE, FILE_PAGE}};
    const char *inputs[] = {options->score, options->starts};
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        Path path = path_in(options->out, FILES[i].name);
        Output output = {path.text,        FILES[i].kind,    options->overwrite,
                         !options->resume, COUNT_OF(inputs), inputs};
        if (!output_check(&output, error))
            return false;
    }
    return true;
}

/* The checkpoint keeps them, so a resumed run needs the file only to change them. */
static bool use_starts(const char *path, Trainer *trainer, Error *error)
{
    FREED_BY(starts_free) StartList list;
    bool ok = starts_load(path, &list, error);
    buffer_truncate(&trainer->starts, 0);
    for (int i = 0; ok && i < start_count(&list); i++) {
        const Position *position = &start_at(&list, i)->position;
        buffer_write(&trainer->starts, &(Start){position->board, position->dice}, sizeof(Start));
    }
    return ok && (!trainer->starts.exhausted || out_of_memory(error));
}

Trainer *prepare_run(const Invocation *invocation, const RunOptions *options, RunFolder *folder,
                     Error *error)
{
    Trainer *trainer = (options->resume ? resume_run : start_run)(invocation, options, error);
    if (!trainer || (options->starts[0] && !use_starts(options->starts, trainer, error)) ||
        !run_folder_open(folder, options->out, error) || !check_files(options, error) ||
        !run_folder_overlay(folder, &options->overlays, error) ||
        (options->resume && !run_folder_recall(folder, trainer, error))) {
        trainer_destroy(trainer);
        return NULL;
    }
    bool has_budget = options->budget.games > 0 || options->budget.seconds > 0;
    if (has_budget || !options->resume) {
        schedule_begin_leg(&trainer->schedule, has_budget ? options->budget : USUAL_BUDGET);
        note_command(invocation, trainer);
    }
    return trainer;
}
