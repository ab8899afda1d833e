#include "apps/bench/yardstick/yardstick.h"

#include "base/gzip.h"
#include "base/json/writer.h"
#include "base/os/embed.h"
#include "base/os/replace.h"
#include "base/unicode.h"
#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"

#include <math.h>

EMBED(BUILT_IN_YARDSTICK, "decisions.jsonl.gz");

enum { VERSION = 1, LARGEST_FILE = 128 << 20 };

/* Further places would only be noise, which does not compress. */
static json_t *short_number(double value)
{
    return json_real(round(value * 1e5) / 1e5 + 0.0);
}

static json_t *choice_json(const Decision *decision, const Choice *choice)
{
    json_t *object = is_rolled(decision->position.dice)
                         ? json_pack("{ss}", "play", play_text(&choice->play).text)
                         : json_pack("{ss}", "action", cube_action_name(choice->kind));
    if (choice != decision->choices)
        json_object_update_new(object,
                               json_pack("{so so}", "searched", short_number(choice->searched),
                                         "odds", short_number(choice->odds)));
    if (choice->trials > 0)
        json_object_update_new(object, json_pack("{si so so}", "trials", choice->trials, "rolled",
                                                 short_number(choice->rolled.mean), "se",
                                                 short_number(choice->rolled.standard_error)));
    return object;
}

static void write_line(json_t *line, Buffer *text)
{
    write_json(text, line);
    buffer_print(text, "\n");
    json_decref(line);
}

bool yardstick_save(const Yardstick *yardstick, const char *path, Error *error)
{
    FREED_BY(buffer_free) Buffer text = {0};
    FREED_BY(buffer_free) Buffer packed = {0};
    write_line(json_pack("{si ss sI si sI sf}", "yardstick", VERSION, "labels", "model-labelled",
                         "seed", (json_int_t)yardstick->seed, "plies", yardstick->plies, "judge",
                         (json_int_t)yardstick->judge, "cpu_seconds",
                         round(yardstick->cpu_seconds * 100) / 100),
               &text);
    for (int i = 0; i < decision_count(yardstick); i++) {
        const Decision *decision = decision_at(yardstick, i);
        write_line(json_pack("{ss sb sb si so}", "xgid", xgid(&decision->position).text, "tuning",
                             decision->is_for_tuning, "pass", decision->is_pass, "batches",
                             decision->batches, "choices",
                             JSON_LIST(place, decision->choice_count,
                                       choice_json(decision, &decision->choices[place]))),
                   &text);
    }
    return gzip(&text, &packed, error) && file_write(path, &packed, error);
}

static bool read_choice(const json_t *json, const Position *position, Choice *choice, Error *error)
{
    json_error_t cause;
    *choice = (Choice){.kind = ACTION_PLAY};
    if (json_unpack_ex((json_t *)json, &cause, 0, "{s?F s?F s?i s?F s?F}", "searched",
                       &choice->searched, "odds", &choice->odds, "trials", &choice->trials,
                       "rolled", &choice->rolled.mean, "se", &choice->rolled.standard_error) != 0)
        return bad_input(error, "%s", cause.text);
    if (choice->trials < 0 || choice->trials > MAX_TRIALS)
        return bad_input(error, "a choice cannot have %d trials", choice->trials);
    if (is_rolled(position->dice))
        return play_parse(text_in(json, "play"), &position->board, position->dice, &choice->play,
                          error);
    bool is_answer = position->offer != OFFER_NONE;
    ActionKind kinds[] = {is_answer ? ACTION_TAKE : ACTION_PLAY,
                          is_answer ? ACTION_PASS : ACTION_DOUBLE};
    choice->kind = kinds[strcmp(text_in(json, "action"), cube_action_name(kinds[0])) != 0];
    return strcmp(text_in(json, "action"), cube_action_name(choice->kind)) == 0 ||
           bad_input(error, "'%.40s' is no action here", text_in(json, "action"));
}

static bool read_decision(const json_t *line, Yardstick *yardstick, Error *error)
{
    const json_t *choices = json_object_get(line, "choices");
    Decision decision = {.is_for_tuning = is_true_in(line, "tuning"),
                         .is_pass = is_true_in(line, "pass"),
                         .batches = count_in(line, "batches"),
                         .choice_count = (int)json_array_size(choices)};
    Position *position = &decision.position;
    if (!stored_xgid_parse(text_in(line, "xgid"), position, error) ||
        !position_check_playable(position, error) ||
        !met_covers(&KAZAROSS_XG2, position->score, error))
        return false;
    if (decision.choice_count > MAX_CHOICES)
        return bad_input(error, "it has more than %d choices", MAX_CHOICES);
    FOR_EACH_ITEM (choice, choices)
        if (!read_choice(choice, position, &decision.choices[choice_index], error))
            return false;
    bool has_both =
        decision.choice_count == 2 && decision.choices[0].kind != decision.choices[1].kind;
    if (!is_rolled(position->dice) &&
        (why_no_double(position) || (decision.choice_count > 0 && !has_both)))
        return bad_input(error, "it is not a cube decision with its two choices");
    buffer_write(&yardstick->decisions, &decision, sizeof decision);
    return !yardstick->decisions.exhausted || out_of_memory(error);
}

static bool read_header(const json_t *line, Yardstick *yardstick, Error *error)
{
    yardstick->seed = json_integer_value(json_object_get(line, "seed"));
    yardstick->plies = MIN(count_in(line, "plies"), MAX_PLIES);
    yardstick->judge = json_integer_value(json_object_get(line, "judge"));
    yardstick->cpu_seconds = number_in(line, "cpu_seconds");
    return count_in(line, "yardstick") == VERSION ||
           bad_input(error, "it does not begin a yardstick of version %d", VERSION);
}

static bool read_lines(const char *text, Yardstick *yardstick, Error *error)
{
    bool has_header = false;
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        json_error_t cause;
        json_auto_t *line = json_loadb(text, length, 0, &cause);
        if (!line && strspn(text, " \t") < length)
            return bad_input(error, "line %d is not JSON: %s", number, cause.text);
        if (line && !(has_header ? read_decision : read_header)(line, yardstick, error))
            return failed_in(error, "line %d", number);
        has_header |= line != NULL;
        text += length + (text[length] == '\n');
    }
    return decision_count(yardstick) > 0 || bad_input(error, "it has no decisions");
}

bool yardstick_load(const char *path, Yardstick *yardstick, Error *error)
{
    FREED_BY(buffer_free) Buffer text = {0};
    Reader built_in = {BUILT_IN_YARDSTICK,
                       (uintptr_t)BUILT_IN_YARDSTICK_END - (uintptr_t)BUILT_IN_YARDSTICK};
    *yardstick = (Yardstick){0};
    return (path ? text_file_read(path, LARGEST_FILE, &text, error)
                 : gunzip(&built_in, LARGEST_FILE, &text, error)) &&
           (read_lines(buffer_text(&text), yardstick, error) ||
            failed_in(error, "%s", path ? input_name(path) : "the built-in yardstick"));
}

void yardstick_free(Yardstick *yardstick)
{
    buffer_free(&yardstick->decisions);
}
