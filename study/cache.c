#include "study/cache.h"

#include "base/archive.h"
#include "base/hash.h"
#include "base/text.h"
#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"

#include <inttypes.h>
#include <stdio.h>

/* A file holds our structs as they lie in memory. Raise this number when they or the search
 * change, so that old files are no longer found. */
enum { JUDGEMENT_VERSION = 4 };

static const ArchiveKind KIND = {"SHESHANA", 1, "analysis", 1 << 30};

static void describe_game(const Game *game, Buffer *key)
{
    Rules rules = game->now.rules;
    buffer_print(key, "%d %d %d %d %d\n", game->is_set_up, rules.opening, rules.triple,
                 rules.max_cube, rules.cubeless);
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        buffer_print(key, "%s %d %d %s\n", xgid(&action->position).text, action->kind,
                     action->is_board_lost, play_text_stepwise(&action->play).text);
    }
}

Path cached_analysis_path(const char *folder, uint64_t model_hash, const Match *match,
                          const Engine *engine, const SearchLimits *limits)
{
    FREED_BY(buffer_free) Buffer key = {0};
    buffer_print(&key, SHESH_VERSION " %d %zu %" PRIu64 " %d %d %g %d %d %d\n", JUDGEMENT_VERSION,
                 sizeof(Grade), model_hash, !engine->backend.kernels, limits->plies,
                 limits->seconds, limits->breadth, limits->no_tables, limits->deep);
    buffer_write(&key, engine->met, sizeof *engine->met);
    for (int number = 0; number < match_game_count(match); number++)
        describe_game(match_game(match, number), &key);
    char name[32];
    snprintf(name, sizeof name, "%016" PRIx64 ".analysis", hash_bytes(0, key.data, key.size));
    return path_in(folder, name);
}

bool load_analysis(const Path *path, Analysis *analysis)
{
    Error ignored;
    FREED_BY(buffer_free) Buffer content = {0};
    bool ok = archive_load(path->text, &KIND, &content, &ignored);
    Reader reader = buffer_reader(&content);
    *analysis = (Analysis){0};
    ok = ok && reader_read(&reader, analysis->players, sizeof analysis->players, &ignored);
    if (ok)
        buffer_write(&analysis->grades, reader.data, reader.left);
    return ok && !analysis->grades.exhausted;
}

bool save_analysis(const Path *path, const Analysis *analysis, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    buffer_write(&content, analysis->players, sizeof analysis->players);
    buffer_write(&content, buffer_text(&analysis->grades), analysis->grades.size);
    return archive_save(path->text, &KIND, &content, error);
}

/* The grades are part of the name, as a search by the clock may judge the same match otherwise. */
static Path explanations_path(const Review *review)
{
    const Buffer *grades = &review->analysis.grades;
    Path path = review->cached_at;
    text_append(path.text, sizeof path.text, ".%016" PRIx64 ".explained",
                hash_bytes(0, buffer_text(grades), grades->size));
    return path;
}

bool load_explanations(const Review *review, Explanations *list)
{
    FREED_BY(buffer_free) Buffer content = {0};
    bool ok = *review->cached_at.text &&
              archive_load(explanations_path(review).text, &KIND, &content, &(Error){0}) &&
              content.size == list->count * sizeof *list->items;
    if (ok)
        memcpy(list->items, buffer_text(&content), content.size);
    for (int i = 0; i < list->count; i++)
        list->items[i].played = NULL; /* no pointer is taken from a file */
    return ok;
}

void save_explanations(const Review *review, const Explanations *list)
{
    FREED_BY(buffer_free) Buffer content = {0};
    buffer_write(&content, list->items, list->count * sizeof *list->items);
    if (*review->cached_at.text)
        archive_save(explanations_path(review).text, &KIND, &content, &(Error){0});
}
