#include "apps/shesh/play/terminal.h"

#include "apps/shesh/prompt.h"

static bool ask_line(Terminal *terminal, const char *prompt, char line[MAX_FIELD_TEXT])
{
    terminal->has_quit = !prompt_for_line(&terminal->input, prompt, line);
    return !terminal->has_quit;
}

static bool send_action(Terminal *terminal, const json_t *action, Error *error)
{
    json_t *keys = json_pack("{sO sO sb sb}", "record", json_object_get(terminal->game, "record"),
                             "own-dice", json_object_get(terminal->game, "own_dice"), "text", true,
                             "color", wants_color());
    json_object_update(keys, (json_t *)action);
    json_t *answer = client_ask(&terminal->client, keys, (Reader){0}, error);
    if (answer) {
        json_decref(terminal->game);
        terminal->game = answer;
    }
    return answer;
}

static bool overrules_tutor(Terminal *terminal)
{
    const json_t *objection = json_object_get(terminal->game, "tutor");
    char line[MAX_FIELD_TEXT];
    printf("%sTutor: %s loses %.3f. 'hint' shows better.%s\n", style(STYLE_YELLOW),
           text_in(objection, "made"), number_in(objection, "loss"), style(STYLE_PLAIN));
    FOR_EACH_ITEM (reason, json_object_get(objection, "reasons"))
        printf("  - %s\n", text_in(reason, "text"));
    return ask_line(terminal, "Do it anyway? (y/N)> ", line) &&
           text_starts_with(text_trim(line), "y");
}

static void throw_dice(Terminal *terminal, json_t *action)
{
    const char *whose = text_in(terminal->game, "needs_dice");
    const char *prompt = strcmp(whose, "opening") == 0 ? "Opening dice, yours and then shesh's> "
                         : strcmp(whose, "you") == 0   ? "Your dice> "
                                                       : "shesh's dice> ";
    char line[MAX_FIELD_TEXT];
    while (ask_line(terminal, prompt, line) &&
           !(terminal->has_quit = strcmp(text_trim(line), "quit") == 0)) {
        Error error;
        set_text(action, "dice", text_trim(line));
        if (send_action(terminal, action, &error))
            return;
        printf("%s\n", error.message);
    }
}

bool act(Terminal *terminal, json_t *keys, Error *error)
{
    bool ok = send_action(terminal, keys, error);
    set_bool(keys, "tutor", false);
    if (ok && json_object_get(terminal->game, "tutor") && overrules_tutor(terminal))
        ok = send_action(terminal, keys, error);
    if (ok && json_object_get(terminal->game, "needs_dice"))
        throw_dice(terminal, keys);
    json_decref(keys);
    return ok;
}

static void tell_news(Terminal *terminal)
{
    const json_t *log = json_object_get(terminal->game, "log");
    int games = count_in(terminal->game, "game");
    if (terminal->games_told < games) {
        printf("\n%sGame %d%s\n", style(STYLE_BOLD), games, style(STYLE_PLAIN));
        terminal->games_told = games;
        terminal->actions_told = MAX(json_array_size(log), 1) - 1;
    }
    for (; terminal->actions_told < json_array_size(log); terminal->actions_told++)
        puts(json_string_value(json_array_get(log, terminal->actions_told)));
    terminal->actions_told = json_array_size(log);
}

static void write_prompt(const Terminal *terminal, char *prompt, size_t size)
{
    const json_t *table = json_object_get(terminal->game, "table");
    int dice[2] = {0};
    json_unpack(json_object_get(table, "dice"), "[ii]", &dice[0], &dice[1]);
    if (is_in_phase(terminal, "play"))
        snprintf(prompt, size, "Your play for %d%d> ", dice[0], dice[1]);
    else if (is_in_phase(terminal, "cube"))
        snprintf(prompt, size, "Enter to roll, or double> ");
    else if (is_in_phase(terminal, "answer"))
        snprintf(prompt, size, "Take%s or pass, at %d> ",
                 is_true_in(terminal->game, "can_beaver") ? ", beaver" : "",
                 2 * count_in(table, "cube"));
    else
        snprintf(prompt, size, "Enter for the next game, or quit> ");
}

/* Asks until something changes. */
static void consult_person(Terminal *terminal)
{
    json_auto_t *before = json_incref(json_object_get(terminal->game, "record"));
    char prompt[64];
    char line[MAX_FIELD_TEXT];
    write_prompt(terminal, prompt, sizeof prompt);
    while (!terminal->has_quit && json_equal(before, json_object_get(terminal->game, "record")) &&
           ask_line(terminal, prompt, line)) {
        Error error;
        if (!obey(terminal, line, &error))
            printf("%s%s%s\n", style(STYLE_RED), error.message, style(STYLE_PLAIN));
    }
    terminal->has_acted |= !json_equal(before, json_object_get(terminal->game, "record"));
}

static bool keep_match(Terminal *terminal, Error *error)
{
    bool is_worth_keeping = terminal->has_acted || is_in_phase(terminal, "match over");
    return (!terminal->saved.path.text[0] && !is_worth_keeping) ||
           saved_match_write(&terminal->saved, terminal->game, error);
}

bool play_in_terminal(Terminal *terminal, Error *error)
{
    bool has_warned = false;
    while (!terminal->has_quit) {
        tell_news(terminal);
        bool is_kept = keep_match(terminal, error);
        if (!is_kept && !has_warned)
            warn("%s", error->message); /* they can still save elsewhere */
        has_warned = !is_kept;

        bool is_automatic = is_true_in(terminal->game, "automatic");
        if (is_automatic || (terminal->plays_forced && is_true_in(terminal->game, "forced"))) {
            if (!act(terminal, json_pack("{ss}", "action", is_automatic ? "step" : "play"), error))
                return false;
            continue;
        }
        if (*text_in(terminal->game, "result"))
            printf("%s%s%s\n", style(STYLE_BOLD), text_in(terminal->game, "result"),
                   style(STYLE_PLAIN));
        else
            printf("\n%s", text_in(terminal->game, "text"));
        if (is_in_phase(terminal, "match over"))
            break;
        consult_person(terminal);
    }
    if (keep_match(terminal, error))
        return true;
    return !terminal->saved.path.text[0] || terminal->saved.is_fallback; /* nobody asked for that */
}
