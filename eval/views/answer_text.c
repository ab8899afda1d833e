#include "eval/views/text.h"

#include "base/common.h"
#include "engine/formats/board_text.h"
#include "engine/formats/notation.h"
#include "engine/formats/situation.h"
#include "engine/formats/xgid.h"
#include "eval/bearoff/effective_pips.h"
#include "eval/cube/window.h"

#include <math.h>

void write_heading(Page *out, const Position *position)
{
    say_line_in(out, STYLE_DIM, "%s", xgid(position).text);
    say(out, "%s", situation_text(position).text);
    if (is_rolled(position->dice))
        say(out, "; %d%d to play", position->dice.high, position->dice.low);
    say(out, "\n\n");
}

static void write_chance_columns(Page *out, Chances chances)
{
    for (int i = 0; i < PROBS; i++)
        say(out, "%s%5.1f", i == 3 ? "   " : " ", percent_of(chances, i));
}

static void write_chances(Page *out, Chances chances)
{
    double wins = percent_of(chances, PROB_WIN);
    say(out, "  Wins    %5.1f%%  (gammon %.1f%%, backgammon %.1f%%)\n", wins,
        percent_of(chances, PROB_WIN_GAMMON), percent_of(chances, PROB_WIN_BACKGAMMON));
    say(out, "  Loses   %5.1f%%  (gammon %.1f%%, backgammon %.1f%%)\n\n", 100 - wins,
        percent_of(chances, PROB_LOSE_GAMMON), percent_of(chances, PROB_LOSE_BACKGAMMON));
}

static void write_method(Page *out, const JudgedPlay *play)
{
    if (play->method == BY_SEARCH)
        say(out, " %5d ", play->plies);
    else if (play->method == BY_ROLLOUT)
        say(out, " ±%.3f", play->standard_error);
    else
        say(out, " exact ");
}

static void write_plays(Page *out, const Answer *answer, Listing listing)
{
    const Ranking *ranking = answer->ranking;
    const Stakes *stakes = &answer->stakes;
    int places[MAX_PLAYS];
    int shown = listed_places(answer, listing, places);
    if (shown == 0) {
        say(out, "Nothing can move.\n");
        return;
    }
    int width = 4;
    bool has_estimate = false;
    for (int i = 0; i < shown; i++)
        width = MAX(width, (int)strlen(play_text(&ranking->plays[places[i]].play).text));
    say_line_in(out, STYLE_DIM,
                "     %-*s  Equity   Loss%s Plies   Win%%    G%%   BG%%  Lose G%%   BG%%", width,
                "Play", stakes->is_money ? "" : "   MWC%");
    for (const int *place = places; place < places + shown; place++) {
        const JudgedPlay *play = &ranking->plays[*place];
        bool is_estimate = is_loss_estimated(ranking, *place);
        has_estimate |= is_estimate;
        say(out, "%s%3d. %-*s  %+.3f %c", styled(out, *place == 0 ? STYLE_BOLD : STYLE_PLAIN),
            *place + 1, width, play_text(&play->play).text, play->equity, is_estimate ? '~' : ' ');
        say(out, *place == 0 ? "     " : "%.3f", play_loss(ranking, *place));
        if (!stakes->is_money)
            say(out, " %6.2f", 100 * stakes_absolute(stakes, play->equity));
        write_method(out, play);
        write_chance_columns(out, play->chances);
        say(out, "%s\n", styled(out, STYLE_PLAIN));
    }
    if (ranking->plays[0].method == BY_ROLLOUT)
        say_line_in(out, STYLE_DIM, "± rolled out, with this standard error");
    if (has_estimate)
        say_line_in(out, STYLE_DIM, "~ an estimate: judged less deeply than the best");
}

static void write_equity(Page *out, const char *label, double equity, const Stakes *stakes,
                         const float *error)
{
    say(out, "  %-16s%+.3f", label, equity);
    if (error && isfinite(*error))
        say(out, " ± %.4f", *error);
    if (!stakes->is_money)
        say(out, "  (%.2f%% of matches)", 100 * stakes_absolute(stakes, equity));
    say(out, "\n");
}

void write_cube(Page *out, const CubeDecision *cube, const Stakes *stakes)
{
    const float *errors = cube->method == BY_ROLLOUT ? cube->standard_errors : NULL;
    write_chances(out, cube->chances);
    if (!cube->can_double) {
        write_equity(out, "Equity", cube->no_double, stakes, errors);
        return;
    }
    write_equity(out, cube->is_redouble ? "No redouble" : "No double", cube->no_double, stakes,
                 errors);
    write_equity(out, "Double, take", cube->double_take, stakes, errors ? errors + 1 : NULL);
    write_equity(out, "Double, pass", cube->double_pass, stakes, NULL);
    if (should_beaver(cube))
        write_equity(out, "Double, beaver", equity_if_doubled(cube), stakes, NULL);

    bool doubles = should_double(cube);
    say(out, "\nAction: %s%s%s\n", styled(out, STYLE_BOLD), cube_action_words(cube),
        styled(out, STYLE_PLAIN));
    say(out, "%s would cost %.3f. ", doubles ? "Not doubling" : "Doubling",
        doubling_loss(cube, !doubles));
    say(out, "If doubled, %s would cost %.3f", should_take(cube) ? "passing" : "taking",
        answer_loss(cube, MAX(cube->double_take, cube->double_pass)));
    if (should_beaver(cube))
        say(out, ", and a plain take %.3f", answer_loss(cube, cube->double_take));
    say(out, ".\n");
}

static void write_cost(Page *out, float loss)
{
    if (loss >= 0.0005F)
        say(out, " (which costs %.3f)", loss);
}

void write_levels_cube(Page *out, const char *level, const CubeDecision *cube,
                       const CubeDecision *believed)
{
    ActionKind answer = best_answer(believed);
    say(out, "\nLevel %s would %s", level, should_double(believed) ? "double" : "not double");
    write_cost(out, doubling_loss(cube, should_double(believed)));
    say(out, ", and if doubled would %s", cube_action_name(answer));
    write_cost(out, answer_loss(cube, equity_of_answer(cube, answer)));
    say(out, ".\n");
}

/* The nearest whole percentage that stays on its side of the real chance. */
static double percent_beside(double edge, double chance)
{
    double nearest = round(100 * edge);
    return edge <= chance ? fmin(nearest, floor(100 * chance)) : fmax(nearest, ceil(100 * chance));
}

static void write_reasons(Page *out, const Answer *answer)
{
    const Board *board = &answer->position.board;
    DoublingWindow window = window_around(&answer->stakes, board, &answer->cube);
    double wins = chance_of(answer->cube.chances, PROB_RESULTS[PROB_WIN]);
    double opens = percent_beside(window.opens, wins);
    double closes = window.closes < 1 ? percent_beside(window.closes, wins) : 100;
    say(out, "\nThe opponent needs about %.0f%% to take",
        percent_beside(window.take_point, MAX(1 - wins, 0)));
    if (!window.is_open)
        say(out, ", and it is never a double.\n");
    else if (closes < 100)
        say(out, "; double from %.0f%% to %.0f%%.\n", opens, closes);
    else
        say(out, "; double from %.0f%%.\n", opens);
    if (!has_contact(board))
        say(out, "Pips: %d to %d. Effective pips: %.1f to %.1f.\n", pips(&board->own),
            pips(&board->opp), effective_pips(&board->own), effective_pips(&board->opp));
}

static void write_legal(Page *out, const Position *position)
{
    PlayList legal;
    generate_plays(&position->board, position->dice, &legal);
    for (int i = legal.count - 1; i >= 0; i--)
        say(out, "%s\n",
            legal.plays[i].count > 0 ? play_text(&legal.plays[i]).text : "Nothing can move.");
}

void write_answer(Page *out, const Answer *answer, Listing listing)
{
    const Position *position = &answer->position;
    const Stakes *stakes = &answer->stakes;
    if (needs_searcher(answer->question))
        write_heading(out, position);
    switch (answer->question) {
    case ASK_MOVE:
        write_plays(out, answer, listing);
        break;
    case ASK_CUBE:
        write_cube(out, &answer->cube, stakes);
        write_reasons(out, answer);
        break;
    case ASK_EVAL:
        write_chances(out, answer->cube.chances);
        write_equity(out, "Cubeless",
                     expected_payoff(answer->cube.chances, stakes->payoffs[OWNER_OWN][0]), stakes,
                     NULL);
        write_equity(out, "Equity", best_equity(&answer->cube), stakes, NULL);
        break;
    case ASK_LEGAL:
        write_legal(out, position);
        break;
    case ASK_SHOW:
        write_board(out, position, "on roll", "opponent");
        say(out, "\n%s\nGNU Backgammon ID: %s\n", xgid(position).text, gnubg_id(position).text);
        break;
    }
    if (answer->cube.method == BY_EXACT_SOLUTION)
        say(out, "Solved exactly.\n");
}
