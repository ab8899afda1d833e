#include "engine/formats/board_text.h"

#include "engine/formats/situation.h"

enum { ROWS = 5, HALF = POINTS / 2 };

/* The last row of a tall stack shows its height. */
static void write_checker(Page *out, int own, int opp, int row, const char *empty)
{
    int count = own + opp;
    Style colour = own ? STYLE_YELLOW : STYLE_CYAN;
    if (count <= row)
        say_in(out, STYLE_DIM, "%s", empty);
    else if (row == ROWS - 1 && count > ROWS)
        say_in(out, colour, "%2d ", count);
    else
        say_in(out, colour, " %c ", own ? 'X' : 'O');
}

static int point_at(bool is_top, int column)
{
    return is_top ? HALF + 1 + column : HALF - column;
}

static void write_row(Page *out, const Board *board, bool is_top, int row)
{
    say(out, " |");
    for (int column = 0; column < HALF; column++) {
        if (column == HOME_POINTS) { /* each side waits beside the board that it enters */
            say(out, "|");
            write_checker(out, is_top ? board->own.at[BAR] : 0, is_top ? 0 : board->opp.at[BAR],
                          row, "   ");
            say(out, "|");
        }
        int point = point_at(is_top, column);
        write_checker(out, board->own.at[point], board->opp.at[opposite(point)], row,
                      row == 0 ? " . " : "   ");
    }
    say(out, "|");
}

static void write_numbers(Page *out, bool is_top)
{
    say(out, "  ");
    for (int column = 0; column < HALF; column++)
        say(out, "%s%2d ", column == HOME_POINTS ? "     " : "", point_at(is_top, column));
    say(out, "\n");
}

static void write_side(Page *out, const char *checker, const char *name, const Side *side)
{
    say(out, "  %s %s: %d pip%s", checker, name, pips(side), pips(side) == 1 ? "" : "s");
    if (side->at[OFF] > 0)
        say(out, ", %d off", side->at[OFF]);
}

void write_board(Page *out, const Position *position, const char *own_name, const char *opp_name)
{
    const char *edge = " +------------------+---+------------------+";
    const Board *board = &position->board;
    write_numbers(out, true);
    say(out, "%s", edge);
    write_side(out, "O", opp_name, &board->opp);
    for (int row = 0; row < ROWS; row++) {
        say(out, "\n");
        write_row(out, board, true, row);
    }
    say(out, "\n |%18s|bar|", "");
    if (is_rolled(position->dice))
        say(out, "     [%d] [%d]      |", position->dice.high, position->dice.low);
    else
        say(out, "%18s|", "");
    for (int row = ROWS - 1; row >= 0; row--) {
        say(out, "\n");
        write_row(out, board, false, row);
    }
    say(out, "\n%s", edge);
    write_side(out, "X", own_name, &board->own);
    say(out, "\n");
    write_numbers(out, false);
    say(out, " %s\n", situation_text(position).text);
}
