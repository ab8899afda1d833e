#include "cli/shesh/play/terminal.h"

#include "base/common.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/shesh/board_text.h"
#include "cli/support/console.h"

#include <editline/readline.h>
#include <unistd.h>

bool ask_line(Terminal *terminal, const char *prompt, char line[MAX_FIELD_TEXT])
{
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        fflush(stdout);
        char *typed = readline(prompt);
        snprintf(line, MAX_FIELD_TEXT, "%s", typed ? typed : "");
        if (*line)
            add_history(line);
        terminal->has_quit = !typed;
        free(typed);
    } else {
        printf("%s", prompt);
        terminal->has_quit = fflush(stdout) != 0 || read_line(line, MAX_FIELD_TEXT) == LINE_END;
    }
    if (terminal->has_quit || !isatty(STDIN_FILENO))
        printf("\n");
    return !terminal->has_quit;
}

/* At the opening the person gives their own die first, and the higher die starts. */
static bool use_typed_dice(Game *game, const char *line, bool chooses_starter, Error *error)
{
    Dice dice;
    if (!dice_parse(line, &dice, error))
        return false;
    if (chooses_starter && is_double(dice))
        return bad_input(error, "a tie: throw again");
    if (chooses_starter)
        game_give_turn(game, line[0] - '0' == dice.high ? PERSON_SEAT : BOT_SEAT);
    if (!chooses_starter || game->now.rules.opening == OPENING_DICE)
        game->now.dice = dice;
    return true;
}

void throw_dice(Terminal *terminal)
{
    Game *game = sitting_game(&terminal->sitting);
    if (!terminal->sitting.own_dice) {
        sitting_roll(&terminal->sitting);
        return;
    }
    char line[MAX_FIELD_TEXT];
    for (bool chooses_starter = game_length(game) == 0; !is_rolled(game->now.dice);) {
        Error error;
        const char *prompt = chooses_starter ? "Opening dice, yours and then shesh's> "
                             : game->now.seat == PERSON_SEAT ? "Your dice> "
                                                             : "shesh's dice> ";
        if (!ask_line(terminal, prompt, line) ||
            (terminal->has_quit = strcmp(text_trim(line), "quit") == 0))
            return;
        if (use_typed_dice(game, text_trim(line), chooses_starter, &error))
            chooses_starter = false;
        else
            printf("%s\n", error.message);
    }
}

void show_table(const Terminal *terminal)
{
    Position view = persons_view(&terminal->sitting);
    printf("\n");
    print_board(&view, "you", "shesh");
}

bool save_sitting(Terminal *terminal, const char *path, Error *error)
{
    Buffer record = {0};
    sitting_write(&terminal->sitting, &record);
    return file_write_and_free(path, &record, error);
}

static void tell_news(Terminal *terminal)
{
    const Game *game = sitting_game(&terminal->sitting);
    int games = match_game_count(&terminal->sitting.match);
    if (terminal->games_told < games) {
        printf("\n%sGame %d%s\n", style(STYLE_BOLD), games, style(STYLE_PLAIN));
        terminal->games_told = games;
        terminal->actions_told = MAX(game_length(game) - 1, 0);
    }
    for (; terminal->actions_told < game_length(game); terminal->actions_told++)
        printf("%s\n", describe_action(game_action(game, terminal->actions_told)).text);
    terminal->actions_told = game_length(game);
}

/* Returns false when the person has a decision to make. */
static bool move_on_alone(Terminal *terminal)
{
    Sitting *sitting = &terminal->sitting;
    Game *game = sitting_game(sitting);
    if (is_automatic(sitting)) {
        if (!bot_decides(sitting, terminal->searcher))
            throw_dice(terminal);
        return true;
    }
    if (sitting_stage(sitting) != STAGE_PLAY || !terminal->plays_forced)
        return false;
    PlayList legal;
    generate_plays(&game->now.board, game->now.dice, &legal);
    if (legal.count == 1)
        game_play(game, &legal.plays[0]);
    return legal.count == 1;
}

static Sentence prompt_for(const Sitting *sitting)
{
    const Position *now = &sitting_game(sitting)->now;
    Stage stage = sitting_stage(sitting);
    Sentence prompt = {"Enter for the next game, or quit> "};
    if (stage == STAGE_PLAY)
        snprintf(prompt.text, sizeof prompt.text, "Your play for %d%d> ", now->dice.high,
                 now->dice.low);
    else if (stage == STAGE_CUBE)
        snprintf(prompt.text, sizeof prompt.text, "Enter to roll, or double> ");
    else if (stage == STAGE_ANSWER)
        snprintf(prompt.text, sizeof prompt.text, "Take%s or pass, at %d> ",
                 may_beaver(now) ? ", beaver" : "", 2 * now->cube.value);
    return prompt;
}

/* Asks until something changes. */
static void consult_person(Terminal *terminal)
{
    Sitting *sitting = &terminal->sitting;
    Position before = sitting_game(sitting)->now;
    Stage stage = sitting_stage(sitting);
    char line[MAX_FIELD_TEXT];
    while (!terminal->has_quit && sitting_stage(sitting) == stage &&
           board_equal(&before.board, &sitting_game(sitting)->now.board) &&
           before.seat == sitting_game(sitting)->now.seat &&
           ask_line(terminal, prompt_for(sitting).text, line)) {
        Error error;
        if (!obey(terminal, line, &error))
            printf("%s%s%s\n", style(STYLE_RED), error.message, style(STYLE_PLAIN));
    }
}

bool play_in_terminal(Terminal *terminal, Error *error)
{
    while (!terminal->has_quit) {
        tell_news(terminal);
        if (move_on_alone(terminal))
            continue;
        if (terminal->file[0] && !save_sitting(terminal, terminal->file, error))
            warn("%s", error->message); /* they can still save elsewhere */
        if (game_is_over(sitting_game(&terminal->sitting)))
            printf("%s%s%s\n", style(STYLE_BOLD), describe_result(&terminal->sitting).text,
                   style(STYLE_PLAIN));
        else
            show_table(terminal);
        if (sitting_stage(&terminal->sitting) == STAGE_MATCH_OVER)
            break;
        consult_person(terminal);
    }
    return !terminal->file[0] || save_sitting(terminal, terminal->file, error);
}
