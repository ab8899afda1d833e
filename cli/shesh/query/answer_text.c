#include "cli/shesh/query/views.h"

#include "base/common.h"
#include "base/text.h"
#include "cli/shesh/board_text.h"
#include "cli/support/console.h"
#include "engine/notation.h"
#include "engine/xgid.h"

bool parse_top(const char *text, int *top, Error *error)
{
    *top = MAX_PLAYS;
    return strcmp(text, "all") == 0 || parse_int(text, 1, INT32_MAX, top, error) ||
           failed_in(error, "--top takes a number or 'all'");
}

void print_heading(const Position *position)
{
    printf("%s%s%s\n%s", style(STYLE_DIM), xgid(position).text, style(STYLE_PLAIN),
           situation_text(position).text);
    if (is_rolled(position->dice))
        printf("; %d%d to play", position->dice.high, position->dice.low);
    printf("\n\n");
}

static void print_chance_columns(Outcome outcome)
{
    for (int i = 0; i < PROBS; i++)
        printf("%s%5.1f", i == 3 ? "   " : " ", 100 * chance_of(outcome, PROB_RESULTS[i]));
}

void print_chances(Outcome outcome)
{
    double wins = chance_of(outcome, PROB_RESULTS[0]);
    printf("  Wins    %5.1f%%  (gammon %.1f%%, backgammon %.1f%%)\n", 100 * wins,
           100 * chance_of(outcome, PROB_RESULTS[1]), 100 * chance_of(outcome, PROB_RESULTS[2]));
    printf("  Loses   %5.1f%%  (gammon %.1f%%, backgammon %.1f%%)\n\n", 100 * (1 - wins),
           100 * chance_of(outcome, PROB_RESULTS[3]), 100 * chance_of(outcome, PROB_RESULTS[4]));
}

void print_plays(const Ranking *ranking, int top, const Stakes *stakes)
{
    if (ranking->plays[0].play.count == 0) {
        printf("Nothing can move.\n");
        return;
    }
    int shown = MIN(ranking->count, top);
    int width = 4;
    for (int i = 0; i < shown; i++)
        width = MAX(width, (int)strlen(play_text(&ranking->plays[i].play).text));
    printf("%s     %-*s  Equity   Loss%s Plies   Win%%    G%%   BG%%  Lose G%%   BG%%%s\n",
           style(STYLE_DIM), width, "Play", stakes->is_money ? "" : "   MWC%", style(STYLE_PLAIN));
    for (int i = 0; i < shown; i++) {
        const JudgedPlay *play = &ranking->plays[i];
        printf("%s%3d. %-*s  %+.3f  ", style(i == 0 ? STYLE_BOLD : STYLE_PLAIN), i + 1, width,
               play_text(&play->play).text, play->equity);
        printf(i == 0 ? "     " : "%.3f", play_loss(ranking, i));
        if (!stakes->is_money)
            printf(" %6.2f", 100 * stakes_absolute(stakes, play->equity));
        printf(" %5d ", play->plies);
        print_chance_columns(play->outcome);
        printf("%s\n", style(STYLE_PLAIN));
    }
}

static void print_equity(const char *label, double equity, const Stakes *stakes,
                         const double *error)
{
    printf("  %-16s%+.3f", label, equity);
    if (error)
        printf(" ± %.4f", *error);
    if (!stakes->is_money)
        printf("  (%.2f%% of matches)", 100 * stakes_absolute(stakes, equity));
    printf("\n");
}

void print_cube(const CubeDecision *cube, const Stakes *stakes, const double *errors)
{
    print_chances(cube->outcome);
    if (!cube->can_double) {
        print_equity("Equity", cube->no_double, stakes, errors);
        return;
    }
    print_equity(cube->is_redouble ? "No redouble" : "No double", cube->no_double, stakes, errors);
    print_equity("Double, take", cube->double_take, stakes, errors ? errors + 1 : NULL);
    print_equity("Double, pass", cube->double_pass, stakes, NULL);
    if (should_beaver(cube))
        print_equity("Double, beaver", equity_if_doubled(cube), stakes, NULL);

    bool doubles = should_double(cube);
    printf("\nAction: %s%s%s\n", style(STYLE_BOLD), cube_action_words(cube), style(STYLE_PLAIN));
    printf("%s would cost %.3f. ", doubles ? "Not doubling" : "Doubling",
           doubling_loss(cube, !doubles));
    printf("If doubled, %s would cost %.3f", should_take(cube) ? "passing" : "taking",
           answer_loss(cube, MAX(cube->double_take, cube->double_pass)));
    if (should_beaver(cube))
        printf(", and a plain take %.3f", answer_loss(cube, cube->double_take));
    printf(".\n");
}

static void print_legal(const Position *position)
{
    PlayList legal;
    generate_plays(&position->board, position->dice, &legal);
    for (int i = legal.count - 1; i >= 0; i--)
        puts(legal.plays[i].count > 0 ? play_text(&legal.plays[i]).text : "Nothing can move.");
}

void print_answer(const Answer *answer, int top)
{
    const Position *position = &answer->position;
    const Stakes *stakes = &answer->stakes;
    if (needs_searcher(answer->question))
        print_heading(position);
    switch (answer->question) {
    case ASK_MOVE:
        print_plays(answer->ranking, top, stakes);
        break;
    case ASK_CUBE:
        print_cube(&answer->cube, stakes, NULL);
        break;
    case ASK_EVAL:
        print_chances(answer->cube.outcome);
        print_equity("Cubeless", outcome_worth(answer->cube.outcome, stakes->worth[OWNER_OWN][0]),
                     stakes, NULL);
        print_equity("Equity", best_equity(&answer->cube), stakes, NULL);
        break;
    case ASK_LEGAL:
        print_legal(position);
        break;
    case ASK_SHOW:
        print_board(position, "on roll", "opponent");
        printf("\n%s\nGNU Backgammon ID: %s\n", xgid(position).text, gnubg_id(position).text);
        break;
    }
}
