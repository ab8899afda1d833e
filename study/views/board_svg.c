#include "study/views/board_svg.h"

#include "base/common.h"
#include "engine/formats/situation.h"
#include "study/views/html.h"

enum { CELL = 40, RADIUS = 18, TALLEST = 5 };
enum { LEFT = 50, TOP = 48, BOTTOM = 468, MIDDLE = (TOP + BOTTOM) / 2, WIDTH = 630, HEIGHT = 540 };
enum { BAR_X = LEFT + 13 * CELL / 2, TRAY_X = LEFT + 13 * CELL + 30 };

static const char *const CHECKER_COLOURS[] = {"#2f2a28", "#f6efe0"}; /* by seat */

typedef struct {
    double x, y;
} Spot;

/* Of a place in the bottom side's numbering, with the bar as the bottom side uses it. */
static Spot spot_of(int place, int height)
{
    int row = MIN(height, TALLEST) - 1;
    if (place == BAR)
        return (Spot){BAR_X, MIDDLE - CELL - row * 2.0 * RADIUS};
    if (place == OFF)
        return (Spot){TRAY_X, BOTTOM - RADIUS - 7.0 * height};
    int column = place > 12 ? place - 13 : 12 - place;
    double depth = RADIUS + row * 2.0 * RADIUS;
    return (Spot){LEFT + (column + (column >= HOME_POINTS) + 0.5) * CELL,
                  place > 12 ? TOP + depth : BOTTOM - depth};
}

static void draw_label(Buffer *out, Spot spot, const char *colour, int number)
{
    buffer_print(out, "<text x=\"%g\" y=\"%g\" fill=\"%s\" stroke=\"none\">%d</text>", spot.x,
                 spot.y + 5, colour, number);
}

static void draw_table(Buffer *out)
{
    buffer_print(out, "<rect width=\"%d\" height=\"%d\" rx=\"10\" fill=\"#4a3222\"/>", WIDTH,
                 HEIGHT);
    for (int half = 0; half < 2; half++)
        buffer_print(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#d9bf94\"/>",
                     LEFT + half * 7 * CELL, TOP, HOME_POINTS * CELL, BOTTOM - TOP);
    for (int parity = 0; parity < 2; parity++) {
        buffer_print(out, "<path fill=\"%s\" d=\"", parity ? "#a4553a" : "#5f7f74");
        for (int point = 2 - parity; point <= POINTS; point += 2)
            buffer_print(out, "M%g %dh%dl-%d %dz", spot_of(point, 1).x - CELL / 2.0,
                         point > 12 ? TOP : BOTTOM, CELL, CELL / 2, point > 12 ? 175 : -175);
        buffer_print(out, "\"/>");
    }
    for (int point = 1; point <= POINTS; point++)
        draw_label(out, (Spot){spot_of(point, 1).x, point > 12 ? TOP - 11 : BOTTOM + 11}, "#d9bf94",
                   point);
}

/* The top side is the bottom side's picture, upside down. */
static void draw_side(Buffer *out, const Side *side, int seat, bool is_top)
{
    buffer_print(out, "<g fill=\"%s\" stroke=\"#b9a88e\">", CHECKER_COLOURS[seat]);
    for (int place = 0; place < PLACES; place++) {
        for (int height = 1;
             height <= (place == OFF ? side->at[OFF] : MIN(side->at[place], TALLEST)); height++) {
            Spot spot = spot_of(place, height);
            spot.y = is_top ? TOP + BOTTOM - spot.y : spot.y;
            if (place == OFF)
                buffer_print(out, "<rect x=\"%g\" y=\"%g\" width=\"%d\" height=\"6\"/>",
                             spot.x - RADIUS, spot.y - 3, 2 * RADIUS);
            else
                buffer_print(out, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\"/>", spot.x, spot.y,
                             RADIUS - 0.5);
            if (place != OFF && height == TALLEST && side->at[place] > TALLEST)
                draw_label(out, spot, CHECKER_COLOURS[!seat], side->at[place]);
        }
    }
    buffer_print(out, "</g>");
}

static void draw_tile(Buffer *out, Spot spot, int seat, int number)
{
    buffer_print(out,
                 "<rect x=\"%g\" y=\"%g\" width=\"32\" height=\"32\" rx=\"6\" fill=\"%s\" "
                 "stroke=\"#8a7b68\"/>",
                 spot.x - 16, spot.y - 16, CHECKER_COLOURS[seat]);
    draw_label(out, spot, CHECKER_COLOURS[!seat], number);
}

static void draw_cube(Buffer *out, const Position *position)
{
    Cube cube = position->cube;
    Spot rest = {LEFT / 2.0, cube.owner == OWNER_CENTRE ? MIDDLE
                             : cube.owner == OWNER_OWN  ? BOTTOM - RADIUS
                                                        : TOP + RADIUS};
    if (position->offer == OFFER_DOUBLE)
        draw_tile(out, (Spot){BAR_X + 3.5 * CELL, MIDDLE}, 1, 2 * cube.value);
    else if (!position->rules.cubeless && !position->score.crawford)
        draw_tile(out, rest, 1, cube.value);
}

static void name_side(Buffer *out, int y, const char *name, const Side *side, int score, int length)
{
    buffer_print(out, "<text x=\"%d\" y=\"%d\" fill=\"#f6efe0\" font-size=\"17\">&#8296;",
                 WIDTH / 2, y);
    html_text(out, name);
    buffer_print(out, "&#8297;: %d pips", pips(side));
    if (length != MONEY)
        buffer_print(out, ", %d of %d points", score, length);
    buffer_print(out, "</text>");
}

void draw_board(Buffer *out, const Position *position, const char *own_name, const char *opp_name)
{
    const Board *board = &position->board;
    Score score = position->score;
    buffer_print(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
                 "font-family=\"sans-serif\" "
                 "font-size=\"15\" text-anchor=\"middle\" role=\"img\">",
                 WIDTH, HEIGHT);
    draw_table(out);
    draw_side(out, &board->own, position->seat, false);
    draw_side(out, &board->opp, !position->seat, true);
    draw_cube(out, position);
    if (is_rolled(position->dice)) {
        draw_tile(out, (Spot){BAR_X + 3.0 * CELL, MIDDLE}, position->seat, position->dice.high);
        draw_tile(out, (Spot){BAR_X + 4.0 * CELL, MIDDLE}, position->seat, position->dice.low);
    }
    name_side(out, TOP - 28, opp_name, &board->opp, score.opp, score.length);
    name_side(out, BOTTOM + 39, own_name, &board->own, score.own, score.length);
    buffer_print(out, "<text x=\"%d\" y=\"%d\" fill=\"#d9bf94\">%s</text></svg>", WIDTH / 2,
                 HEIGHT - 11, situation_text(position).text);
}
