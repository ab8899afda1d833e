#include "apps/shesh/commands.h"
#include "apps/shesh/play/terminal.h"

typedef struct {
    Terminal terminal;
    int listed_games;
    char save[MAX_FIELD_TEXT], resume[MAX_FIELD_TEXT], from[MAX_FIELD_TEXT];
    bool overwrite;
} Options;

#define AT(member) offsetof(Options, member)

static const Field FIELDS[] = {
    {"auto", FIELD_BOOL, AT(terminal.plays_forced),
     .help = "make forced plays, and pass turns with no play"},
    {"from", FIELD_TEXT, AT(from), .help = "POSITION: play on from there, with its cube and score"},
    {"save", FIELD_TEXT, AT(save),
     .help = "FILE: keep the match in a .mat or .sgf file as it goes"},
    {"resume", FIELD_TEXT, AT(resume), .help = "FILE: go on with a saved match"},
    {"overwrite", FIELD_BOOL, AT(overwrite), .help = "let --save replace any file"},
    {"list-dice", FIELD_INT, AT(listed_games),
     "do not play: list the rolls that --seed deals in so many games", .low = 1, .high = 1000},
    {0},
};

static bool list_dice(const Client *client, int games, Error *error)
{
    Client dealer = {.request = "dice", .prepared = client->prepared};
    json_t *keys = json_pack("{si}", "games", games);
    json_t *answer = client_ask(&dealer, keys, (Reader){0}, error);
    const json_t *list = json_object_get(answer, "games");
    for (size_t i = 0; !client->invocation->json && i < json_array_size(list); i++)
        printf("Game %zu, %s first: %s\n", i + 1, text_in(json_array_get(list, i), "starter"),
               text_in(json_array_get(list, i), "rolls"));
    return print_answer(client, answer);
}

/* As text, whether it was given as that or as a file. */
static bool name_start(const Options *options, json_t *keys, Error *error)
{
    if (options->resume[0])
        return bad_input(error,
                         "--from begins a new game, and --resume goes on with one: keep one");
    set_text(keys, "from", options->from);
    if (!names_position_file(options->from))
        return true;
    FREED_BY(buffer_free) Buffer file = {0};
    if (!file_read(options->from, LARGEST_RECORD, &file, error))
        return false;
    Client reader = {.request = "show", .prepared = options->terminal.client.prepared};
    json_t *question = json_pack("{so}", "file", json_text(options->from));
    json_auto_t *shown = client_ask(&reader, question, buffer_reader(&file), error);
    set_text(keys, "from", text_in(shown, "xgid"));
    if (is_true_in(shown, "cubeless"))
        set_bool(keys, "cubeless", true);
    return shown;
}

static bool open_game(Options *options, Error *error)
{
    Terminal *terminal = &options->terminal;
    const char *path = options->save[0] ? options->save : options->resume;
    FREED_BY(buffer_free) Buffer record = {0};
    json_auto_t *keys = json_pack("{ss sb sb}", "action", options->resume[0] ? "look" : "new",
                                  "text", true, "color", wants_color());
    if (was_given(terminal->client.invocation, "after") && !options->from[0])
        return bad_input(error, "--after needs --from, such as --from start");
    if ((options->from[0] && !name_start(options, keys, error)) ||
        (options->resume[0] && !file_read(options->resume, LARGEST_RECORD, &record, error)))
        return false;
    terminal->game = client_ask(&terminal->client, json_incref(keys),
                                options->resume[0] ? buffer_reader(&record) : (Reader){0}, error);
    if (!terminal->game)
        return options->resume[0] && failed_in(error, "%.200s", options->resume);
    return !*path || saved_match_claim(&terminal->saved, path, is_same_file(path, options->resume),
                                       options->overwrite, error);
}

static void tell_rating(const Terminal *terminal)
{
    Client analyser = {.request = "analyze", .engine = terminal->client.engine};
    json_auto_t *review = client_ask(
        &analyser, json_pack("{sO}", "record", json_object_get(terminal->game, "record")),
        (Reader){0}, &(Error){0});
    const json_t *person = json_array_get(json_object_get(review, "players"), 1);
    if (count_in(person, "decisions") > 0)
        printf("Your PR is %.2f, over %d decisions; errors: %d, blunders: %d.\n",
               number_in(person, "pr"), count_in(person, "decisions"), count_in(person, "errors"),
               count_in(person, "blunders"));
}

static void say_goodbye(const Terminal *terminal, bool is_saved)
{
    const json_t *game = terminal->game;
    bool is_finished = is_in_phase(terminal, "match over");
    ShellWord path = shell_word(terminal->saved.path.text);
    if (!is_true_in(game, "own_dice"))
        printf("To check the dice: shesh play --seed %" JSON_INTEGER_FORMAT " --list-dice %d%s\n",
               json_integer_value(json_object_get(game, "seed")), count_in(game, "game"),
               strcmp(text_in(game, "opening"), "reroll") == 0 ? " --opening reroll" : "");
    if (is_saved && !is_finished)
        printf("The match is kept. To go on: shesh play --resume %s\n", path.text);
    else if (is_saved)
        printf("The match is kept. To study it: shesh analyze %s\n", path.text);
    if (terminal->client.invocation->json)
        print_json(json_pack("{sO sb sO so*}", "score", json_object_get(game, "score"), "finished",
                             is_finished, "seed", json_object_get(game, "seed"), "file",
                             is_saved ? json_text(terminal->saved.path.text) : NULL));
}

static bool play(Terminal *terminal, Error *error)
{
    printf("You are X, moving from 24 down to 1, against shesh at level '%s' (PR %g).\n"
           "Type 'help' for commands.\n",
           text_in(terminal->game, "level"), number_in(terminal->game, "level_pr"));
    if (!is_true_in(terminal->game, "own_dice"))
        printf("The dice come from seed %" JSON_INTEGER_FORMAT ".\n",
               json_integer_value(json_object_get(terminal->game, "seed")));
    bool ok = play_in_terminal(terminal, error);
    if (is_in_phase(terminal, "match over"))
        tell_rating(terminal);
    say_goodbye(terminal, ok && file_exists(terminal->saved.path.text));
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {0};
    Terminal *terminal = &options.terminal;
    bool ok = client_open(&terminal->client, invocation, "game",
                          (FieldGroup){"Game", FIELDS, &options}, error);
    if (ok && options.listed_games > 0)
        ok = list_dice(&terminal->client, options.listed_games, error);
    else if (ok)
        ok = open_game(&options, error) && play(terminal, error);
    saved_match_close(&terminal->saved);
    json_decref(terminal->game);
    line_reader_free(&terminal->input);
    client_close(&terminal->client);
    return ok;
}

const Command PLAY_COMMAND = {
    .name = "play",
    .operands = "",
    .summary = "Play against shesh in the terminal.\n"
               "--plies is the depth of hints and of the tutor; --level is that of your opponent.\n"
               "The PRs of the levels: beginner 25, casual 16, intermediate 8, advanced 4, expert "
               "0.5, the rest 0.",
    .examples = "  shesh play --match 5 --level casual --tutor --auto\n"
                "  shesh play --match 7 --level 9\n"
                "  shesh play --cubeless --opening reroll --own-dice --save tonight.mat\n",
    .run = run,
};
