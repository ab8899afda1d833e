#include "cli/shesh/board_text.h"

#include "base/text.h"
#include "cli/support/console.h"

enum { ROWS = 5, HALF = POINTS / 2 };

SituationText situation_text(const Position *position)
{
    SituationText out = {""};
    size_t size = sizeof out.text;
    Score score = position->score;
    Cube cube = position->cube;
    if (is_match(score))
        text_append(out.text, size, "Match to %d, %d-%d%s", score.length, score.own, score.opp,
                    score.crawford                              ? ", Crawford game"
                    : is_match_point(score) && score.length > 1 ? ", after Crawford"
                                                                : "");
    else
        text_append(out.text, size, "Money play%s%s", position->rules.jacoby ? ", Jacoby rule" : "",
                    position->rules.beavers ? ", beavers" : "");

    if (position->rules.cubeless)
        text_append(out.text, size, ", no cube");
    else if (cube.owner != OWNER_CENTRE)
        text_append(out.text, size, ", %s cube on %d",
                    cube.owner == OWNER_OWN ? "own" : "opponent's", cube.value);
    else if (!score.crawford)
        text_append(out.text, size, cube.value > 1 ? ", centred cube on %d" : ", centred cube",
                    cube.value);
    if (position->offer != OFFER_NONE)
        text_append(out.text, size, ", double offered");
    return out;
}

/* The last row of a tall stack shows its height. */
static void print_checker(int own, int opp, int row, const char *empty)
{
    int count = own + opp;
    if (count <= row) {
        printf("%s%s%s", style(STYLE_DIM), empty, style(STYLE_PLAIN));
        return;
    }
    printf("%s", style(own ? STYLE_YELLOW : STYLE_CYAN));
    if (row == ROWS - 1 && count > ROWS)
        printf("%2d ", count);
    else
        printf(own ? " X " : " O ");
    printf("%s", style(STYLE_PLAIN));
}

static int point_at(bool is_top, int column)
{
    return is_top ? HALF + 1 + column : HALF - column;
}

static void print_row(const Board *board, bool is_top, int row)
{
    printf(" |");
    for (int column = 0; column < HALF; column++) {
        if (column == HOME_POINTS) { /* each side waits beside the board that it enters */
            printf("|");
            print_checker(is_top ? board->own.at[BAR] : 0, is_top ? 0 : board->opp.at[BAR], row,
                          "   ");
            printf("|");
        }
        int point = point_at(is_top, column);
        print_checker(board->own.at[point], board->opp.at[opposite(point)], row,
                      row == 0 ? " . " : "   ");
    }
    printf("|");
}

static void print_numbers(bool is_top)
{
    printf("  ");
    for (int column = 0; column < HALF; column++)
        printf("%s%2d ", column == HOME_POINTS ? "     " : "", point_at(is_top, column));
    printf("\n");
}

static void print_side(const char *checker, const char *name, const Side *side)
{
    printf("  %s %s: %d pips", checker, name, pips(side));
    if (side->at[OFF] > 0)
        printf(", %d off", side->at[OFF]);
}

void print_board(const Position *position, const char *own_name, const char *opp_name)
{
    const char *edge = " +------------------+---+------------------+";
    const Board *board = &position->board;
    print_numbers(true);
    printf("%s", edge);
    print_side("O", opp_name, &board->opp);
    for (int row = 0; row < ROWS; row++) {
        printf("\n");
        print_row(board, true, row);
    }
    printf("\n |%18s|bar|", "");
    if (is_rolled(position->dice))
        printf("     [%d] [%d]      |", position->dice.high, position->dice.low);
    else
        printf("%18s|", "");
    for (int row = ROWS - 1; row >= 0; row--) {
        printf("\n");
        print_row(board, false, row);
    }
    printf("\n%s", edge);
    print_side("X", own_name, &board->own);
    printf("\n");
    print_numbers(false);
    printf(" %s\n", situation_text(position).text);
}
