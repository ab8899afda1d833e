#include "apps/shesh/commands.h"
#include "apps/support/client.h"

static bool roll_out(Client *client, Error *error)
{
    const Invocation *invocation = client->invocation;
    Watcher watcher;
    if (invocation->operand_count == 0 && !was_given(invocation, "resume"))
        return bad_input(error, "rollout needs POSITION [DICE], or --resume FILE; see --help");
    if (was_given(invocation, "seed") && was_given(invocation, "resume"))
        return bad_input(error, "--seed cannot change in a resumed rollout");
    if (was_given(invocation, "part") && !was_given(invocation, "seed"))
        return bad_input(error, "--part needs the same --seed and --trials for every share");
    client_watch(client, &watcher, "%ld trials");
    json_t *answer = ask_about_operands(client, error);
    progress_clear(&watcher.progress);
    if (!answer)
        return false;
    if (*watcher.interrupted)
        warn("interrupted after %d trials", (int)number_in(answer, "trials"));
    bool is_saved = !*text_in(answer, "error") || failed(error, "%s", text_in(answer, "error"));
    print_answer(client, answer);
    return is_saved;
}

static bool run(Invocation *invocation, Error *error)
{
    FREED_BY(client_close) Client client;
    return client_open(&client, invocation, "rollout", (FieldGroup){0}, error) &&
           roll_out(&client, error);
}

const Command ROLLOUT_COMMAND = {
    .name = "rollout",
    .operands = "POSITION [DICE]",
    .summary = "Play the best plays, or without dice the cube actions, out many times.\n"
               "Ctrl-C prints the result so far.",
    .examples =
        "  shesh rollout start 62 --within 0.005\n"
        "  shesh rollout start 41 --play \"24/23 13/9\" --play \"13/8\" --save opening.rollout\n"
        "  shesh rollout --resume opening.rollout --trials 5184\n",
    .most_operands = 3,
    .run = run,
};
