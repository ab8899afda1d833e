/* What a person can type during a game. */
#include "apps/shesh/play/terminal.h"

#include <ctype.h>

static bool simply(Terminal *terminal, const char *action, Error *error)
{
    return act(terminal, json_pack("{ss}", "action", action), error);
}

static bool make_play(Terminal *terminal, const char *text, Error *error)
{
    if (!is_in_phase(terminal, "play"))
        return bad_input(error,
                         "you have no dice to play just now; 'help' lists what you can type");
    return act(terminal, json_pack("{ss so}", "action", "play", "play", json_text(text)), error) ||
           failed_in(error, *text ? "illegal play" : "type a play, or 'hint' or 'help'");
}

static bool go_on(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    if (is_in_phase(terminal, "answer"))
        return bad_input(error, "answer the double: take or pass");
    if (is_in_phase(terminal, "play"))
        return make_play(terminal, "", error);
    return simply(terminal, is_in_phase(terminal, "game over") ? "next" : "roll", error);
}

static bool hint(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    return simply(terminal, "hint", error) && fputs(text_in(terminal->game, "text"), stdout) >= 0;
}

static bool resign(Terminal *terminal, const char *argument, Error *error)
{
    static const char *const SIZES[] = {"single", "1", "gammon", "2", "backgammon", "3", NULL};
    int index = 0;
    return (*argument == '\0' || parse_word(argument, SIZES, &index, error)) &&
           act(terminal, json_pack("{ss si}", "action", "resign", "size", index / 2 + 1), error);
}

static bool save(Terminal *terminal, const char *argument, Error *error)
{
    SavedMatch *saved = &terminal->saved;
    if (*argument == '\0' && (!saved->path.text[0] || saved->is_fallback))
        return bad_input(error, "name a file: save game.mat");
    if ((*argument && !saved_match_claim(saved, argument, false, false, error)) ||
        !saved_match_write(saved, terminal->game, error))
        return false;
    printf("Saved, and kept up to date. Go on later with: shesh play --resume %s\n",
           shell_word(saved->path.text).text);
    return true;
}

static bool board(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    if (!simply(terminal, "look", error))
        return false;
    printf("\n%s %s\n", text_in(terminal->game, "text"), text_in(terminal->game, "xgid"));
    return true;
}

static bool quit(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    (void)error;
    return terminal->has_quit = true;
}

static bool help(Terminal *terminal, const char *argument, Error *error);

static const struct {
    const char *words; /* each between spaces */
    bool (*run)(Terminal *terminal, const char *argument, Error *error);
    const char *action; /* for those that need nothing but that */
    const char *help;
} ORDERS[] = {
    {" roll r next n ", go_on,
     .help = "roll            or just Enter, which also makes a forced play"},
    {" double d redouble ", NULL, "double", "double          offer the cube, before you roll"},
    {" take t accept ", NULL, "take", "take, pass      answer a double"},
    {" pass p drop ", NULL, "pass"},
    {" beaver ", NULL, "beaver", "beaver          take and redouble, if the table allows it"},
    {" hint h ", hint, .help = "hint            the best plays, or the cube action"},
    {" undo u ", NULL, "undo",
     "undo            take back your last choice; the dice stay the same"},
    {" resign ", resign, .help = "resign [SIZE]   single, gammon or backgammon"},
    {" save ", save, .help = "save FILE       as a .mat match, to resume or analyse"},
    {" board show ", board, .help = "board           draw it again, with its ID"},
    {" quit q exit ", quit, .help = "quit"},
    {" help ? ", help},
};

static bool help(Terminal *terminal, const char *argument, Error *error)
{
    (void)terminal;
    (void)argument;
    (void)error;
    printf("  8/5 6/5         a play; also 8-5,6-5  24/13  8/5(2)  b/22  6/o\n");
    for (int i = 0; i < COUNT_OF(ORDERS); i++)
        if (ORDERS[i].help)
            printf("  %s\n", ORDERS[i].help);
    return true;
}

bool obey(Terminal *terminal, char *line, Error *error)
{
    char *text = text_trim(line);
    size_t length = strcspn(text, " \t");
    char word[32];
    snprintf(word, sizeof word, " %.*s ", (int)MIN(length, sizeof word), text);
    if (length == 0)
        return go_on(terminal, "", error);
    for (int i = 0; i < COUNT_OF(ORDERS); i++)
        if (text_find(ORDERS[i].words, word))
            return ORDERS[i].run ? ORDERS[i].run(terminal, text_trim(text + length), error)
                                 : simply(terminal, ORDERS[i].action, error);
    if (!isdigit((unsigned char)*text) && !strpbrk(text, "/-"))
        return bad_input(error, "'%.40s' is not a play or a command; type 'help'", text);
    return make_play(terminal, text, error);
}
