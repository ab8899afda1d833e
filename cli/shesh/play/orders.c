/* What a person can type during a game. */
#include "cli/shesh/play/terminal.h"

#include "base/common.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/shesh/analyze/review.h"
#include "cli/shesh/query/views.h"
#include "cli/support/console.h"
#include "engine/xgid.h"

#include <ctype.h>

static const Position *now_of(const Terminal *terminal)
{
    return &sitting_game(&terminal->sitting)->now;
}

/* Returns whether the person stands by the choice. */
static bool passes_tutor(Terminal *terminal, const Play *play, ActionKind cube_action)
{
    Grade grade;
    char line[MAX_FIELD_TEXT];
    if (!terminal->tutors)
        return true;
    bool counts =
        play ? grade_play(terminal->searcher, &terminal->advice, now_of(terminal), play, &grade)
             : grade_cube(terminal->searcher, &terminal->advice, now_of(terminal), cube_action,
                          &grade);
    if (!counts || grade.loss < BLUNDER_LOSS)
        return true;
    printf("%sTutor: %s is a blunder that loses %.3f. 'hint' shows better.%s\n",
           style(STYLE_YELLOW), made_text(&grade).text, grade.loss, style(STYLE_PLAIN));
    return ask_line(terminal, "Do it anyway? (y/N)> ", line) &&
           text_starts_with(text_trim(line), "y");
}

static bool make_play(Terminal *terminal, const char *text, Error *error)
{
    const Position *now = now_of(terminal);
    PlayList legal;
    if (sitting_stage(&terminal->sitting) != STAGE_PLAY)
        return bad_input(error,
                         "you have no dice to play just now; 'help' lists what you can type");
    generate_plays(&now->board, now->dice, &legal);
    Play play = legal.plays[0];
    if (*text == '\0' && legal.count > 1)
        return bad_input(error, "type a play, such as %s, or 'hint' or 'help'",
                         play_text(&play).text);
    if (*text != '\0' && !play_parse(text, &now->board, now->dice, &play, error))
        return failed_in(error, "illegal play");
    if (passes_tutor(terminal, &play, ACTION_PLAY))
        game_play(sitting_game(&terminal->sitting), &play);
    return true;
}

static bool go_on(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    Stage stage = sitting_stage(&terminal->sitting);
    if (stage == STAGE_GAME_OVER)
        return sitting_next_game(&terminal->sitting, error);
    if (stage == STAGE_ANSWER)
        return bad_input(error, "answer the double: take or pass");
    if (stage == STAGE_PLAY)
        return make_play(terminal, "", error);
    if (passes_tutor(terminal, NULL, ACTION_PLAY))
        throw_dice(terminal);
    return true;
}

static bool use_cube(Terminal *terminal, ActionKind kind, Error *error)
{
    bool is_in_place =
        sitting_stage(&terminal->sitting) == (kind == ACTION_DOUBLE ? STAGE_CUBE : STAGE_ANSWER);
    return (is_in_place && !passes_tutor(terminal, NULL, kind)) ||
           person_cubes(&terminal->sitting, kind, error);
}

static bool hint(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    Answer answer;
    Question question = sitting_stage(&terminal->sitting) == STAGE_PLAY ? ASK_MOVE : ASK_CUBE;
    if (game_is_over(sitting_game(&terminal->sitting)))
        return bad_input(error, "the game is over");
    if (!find_answer(question, now_of(terminal), terminal->searcher, &terminal->advice, &answer,
                     error))
        return false;
    if (now_of(terminal)->seat == BOT_SEAT)
        printf("You should %s. From shesh's side:\n", cube_action_name(best_answer(&answer.cube)));
    print_answer(&answer, DEFAULT_TOP);
    return true;
}

static bool undo(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    return person_undoes(&terminal->sitting, error);
}

static bool resign(Terminal *terminal, const char *argument, Error *error)
{
    static const char *const SIZES[] = {"single", "gammon", "backgammon", "1", "2", "3", NULL};
    int index = 0;
    return (*argument == '\0' || parse_word(argument, SIZES, &index, error)) &&
           person_resigns(&terminal->sitting, terminal->searcher, index % WIN_SIZES + SINGLE,
                          error);
}

static bool save(Terminal *terminal, const char *argument, Error *error)
{
    const char *path = *argument ? argument : terminal->file;
    if (*path == '\0')
        return bad_input(error, "name a file: save game.mat");
    if (file_exists(path) && !is_same_file(path, terminal->file))
        return bad_input(error, "%.200s exists: choose another name", path);
    if (!save_sitting(terminal, path, error))
        return false;
    memmove(terminal->file, path, strlen(path) + 1);
    printf("Saved, and kept up to date. Go on later with: shesh play --resume %s\n",
           terminal->file);
    return true;
}

static bool board(Terminal *terminal, const char *argument, Error *error)
{
    (void)argument;
    (void)error;
    show_table(terminal);
    printf(" %s\n", xgid(now_of(terminal)).text);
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
    ActionKind cube_action;
    const char *help;
} ORDERS[] = {
    {" roll r next n ", go_on,
     .help = "roll            or just Enter, which also makes a forced play"},
    {" double d redouble ", NULL, ACTION_DOUBLE, "double          offer the cube, before you roll"},
    {" take t accept ", NULL, ACTION_TAKE, "take, pass      answer a double"},
    {" pass p drop ", NULL, ACTION_PASS},
    {" beaver ", NULL, ACTION_BEAVER, "beaver          take and redouble, if the table allows it"},
    {" hint h ", hint, .help = "hint            the best plays, or the cube action"},
    {" undo u ", undo,
     .help = "undo            take back your last choice; the dice stay the same"},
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
        if (strcasestr(ORDERS[i].words, word))
            return ORDERS[i].run ? ORDERS[i].run(terminal, text_trim(text + length), error)
                                 : use_cube(terminal, ORDERS[i].cube_action, error);
    if (!isdigit((unsigned char)*text) && !strpbrk(text, "/-"))
        return bad_input(error, "'%.40s' is not a play or a command; type 'help'", text);
    return make_play(terminal, text, error);
}
