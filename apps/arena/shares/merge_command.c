#include "apps/arena/commands.h"
#include "apps/arena/report.h"
#include "apps/arena/shares/arena_share.h"
#include "apps/support/client.h"

enum { LARGEST_FILE = 1 << 30 };

/* A file may have several answers, as GNU parallel's output does. Lines that do not begin one are
 * passed over, because Slurm keeps a job's warnings in the same file. */
static bool read_answers(const char *path, json_t *answers, Error *error)
{
    FREED_BY(buffer_free) Buffer text = {0};
    if (!text_file_read(path, LARGEST_FILE, &text, error))
        return false;
    size_t before = json_array_size(answers);
    for (const char *rest = text.data; *(rest += strspn(rest, " \t\n"));) {
        if (*rest != '{') {
            rest += strcspn(rest, "\n");
            continue;
        }
        json_error_t cause;
        json_t *answer =
            json_loadb(rest, text.size - (rest - text.data), JSON_DISABLE_EOF_CHECK, &cause);
        if (!answer)
            return bad_input(error, "%s is damaged or cut short: %s", input_name(path), cause.text);
        set_text(answer, "file", input_name(path));
        json_array_append_new(answers, answer);
        rest += cause.position;
    }
    return json_array_size(answers) > before ||
           bad_input(error, "%s has no share: make one with --part K/N and --json",
                     input_name(path));
}

static bool merge_arena(const Invocation *invocation, const json_t *answers, Error *error)
{
    MergedArena *merged = allocate(1, sizeof *merged);
    bool ok = merged ? arena_merge(answers, merged, error) : out_of_memory(error);
    if (ok && invocation->json)
        print_json(arena_json(&merged->arena, NULL));
    else if (ok)
        print_arena(&merged->arena);
    free(merged);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    FREED_BY(client_close) Client client;
    json_auto_t *answers = json_array();
    if (!client_open(&client, invocation, "merge", (FieldGroup){0}, error))
        return false;
    for (int i = 0; i < invocation->operand_count; i++)
        if (!read_answers(invocation->operands[i], answers, error))
            return false;
    if (json_object_get(json_array_get(answers, 0), "bots"))
        return merge_arena(invocation, answers, error);
    json_t *keys = with_text(&client, json_pack("{sO}", "shares", answers));
    return print_answer(&client, client_ask(&client, keys, (Reader){0}, error));
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .operands = "FILE...",
    .summary = "Join the shares of a rollout or an arena, into what one run would have given.\n"
               "Each FILE has what one or more runs printed under --part K/N --json.",
    .examples = "  shesh rollout start 43 --trials 5184 --seed 1 --part 1/2 --json > 1.json\n"
                "  shesh rollout start 43 --trials 5184 --seed 1 --part 2/2 --json > 2.json\n"
                "  shesh merge 1.json 2.json\n",
    .fewest_operands = 1,
    .most_operands = MAX_ARGUMENTS,
    .run = run,
};
