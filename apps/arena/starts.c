#include "apps/arena/starts.h"

#include "base/json/values.h"
#include "base/text.h"
#include "base/unicode.h"
#include "engine/formats/position_text.h"

#include <stdio.h>

enum { LARGEST_FILE = 128 << 20 };

/* Leaves `kind` alone if the name is blank. */
static bool find_kind(StartList *list, const char *name, int *kind, Error *error)
{
    char typed[LONGEST_KIND];
    snprintf(typed, sizeof typed, "%s", name + strspn(name, " \t"));
    char *clean = text_trim(typed);
    text_make_printable(clean);
    if (!*clean)
        return true;
    for (*kind = 0; *kind < list->kind_count; ++*kind)
        if (strcmp(list->kinds[*kind], clean) == 0)
            return true;
    if (list->kind_count == MAX_START_KINDS)
        return bad_input(error, "there are more than %d kinds", MAX_START_KINDS);
    snprintf(list->kinds[list->kind_count++], LONGEST_KIND, "%s", clean);
    return true;
}

static bool read_start(const char *text, void *context, Error *error)
{
    StartList *list = context;
    ListedStart start = {.kind = NO_KIND};
    json_error_t cause;
    json_t *line = *text == '{' ? json_loads(text, 0, &cause) : NULL;
    if (*text == '{' && !line)
        return bad_input(error, "not JSON: %s", cause.text);
    text = line ? text_in(line, "position") : text;
    bool ok = (*text || bad_input(error, "it has no 'position'")) &&
              position_parse_with_dice(text, &start.position, error) &&
              position_check_playable(&start.position, error) &&
              find_kind(list, text_in(line, "kind"), &start.kind, error);
    buffer_write(&list->starts, &start, sizeof start);
    json_decref(line);
    return ok && (!list->starts.exhausted || out_of_memory(error));
}

bool starts_load(const char *path, StartList *list, Error *error)
{
    *list = (StartList){0};
    return for_each_line(path, LARGEST_FILE, read_start, list, error) &&
           (start_count(list) > 0 || bad_input(error, "%s has no positions", path));
}

void starts_free(StartList *list)
{
    buffer_free(&list->starts);
}
