#include "engine/formats/matches/sgf.h"

#include "engine/formats/notation.h"

static const char COLOURS[] = "WB";

static void write_text(Buffer *out, const char *property, const char *text)
{
    buffer_print(out, "%s[", property);
    for (; *text; text++)
        buffer_print(out, strchr("]\\", *text) ? "\\%c" : "%c", *text);
    buffer_print(out, "]");
}

static void write_rules(const Match *match, const Game *game, Buffer *out)
{
    const char *cube = match->rules.cubeless ? "NoCube" : "";
    const char *rule = match->length == MONEY ? (match->rules.jacoby ? "Jacoby" : "")
                       : match->no_crawford   ? ""
                       : game->score.crawford ? "Crawford:CrawfordGame"
                                              : "Crawford";
    if (*cube || *rule)
        buffer_print(out, "RU[%s%s%s]", cube, *cube && *rule ? ":" : "", rule);
}

static void write_setup(const Position *position, Buffer *out)
{
    buffer_print(out, "\n;PL[%c]AE[a:y]", COLOURS[position->seat]);
    for (int seat = 0; seat < 2; seat++) {
        const Side *side = seat == position->seat ? &position->board.own : &position->board.opp;
        if (checkers_left(side) > 0)
            buffer_print(out, "A%c", COLOURS[seat]);
        for (int place = 1; place <= BAR; place++)
            for (int i = 0; i < side->at[place]; i++)
                buffer_print(out, "[%c]", sgf_letter(seat, place));
    }
}

static void write_action(const Game *game, int index, Buffer *out)
{
    const Action *action = game_action(game, index);
    const Position *next = game_position_after(game, index);
    char colour = COLOURS[action->seat];
    Dice dice = action->position.dice;
    Play play = play_in_order(&action->play);
    bool is_raccooned =
        index + 1 < game_length(game) && game_action(game, index + 1)->kind == ACTION_RACCOON;
    bool is_board_known =
        !(index + 1 < game_length(game) ? game_action(game, index + 1)->is_board_lost
                                        : game->is_board_lost);

    switch (action->kind) {
    case ACTION_PLAY:
        buffer_print(out, "\n;%c[%d%d", colour, dice.high, dice.low);
        for (int i = 0; i < play.count; i++)
            buffer_print(out, "%c%c", sgf_letter(action->seat, play.steps[i].from),
                         sgf_letter(action->seat, play.steps[i].to));
        buffer_print(out, "]");
        break;
    case ACTION_DOUBLE:
    case ACTION_BEAVER:
    case ACTION_RACCOON:
        buffer_print(out, "\n;%c[double]", colour);
        if (action->kind != ACTION_DOUBLE && !is_raccooned)
            buffer_print(out, "\n;%c[take]", COLOURS[!action->seat]);
        break;
    case ACTION_TAKE:
    case ACTION_PASS:
        buffer_print(out, "\n;%c[%s]", colour, action->kind == ACTION_TAKE ? "take" : "drop");
        break;
    case ACTION_ILLEGAL:
    case ACTION_UNRECORDED:
        buffer_print(out, "\n;PL[%c]DI[%d%d]", colour, dice.high, dice.low);
        if (is_board_known && (action->kind == ACTION_ILLEGAL || index + 1 < game_length(game)))
            write_setup(next, out);
        break;
    }
}

static void write_game(const Match *match, int number, Buffer *out)
{
    const Game *game = match_game(match, number);
    buffer_print(
        out, "(;FF[4]GM[6]CA[UTF-8]AP[shesh:" SHESH_VERSION "]MI[length:%d][game:%d][ws:%d][bs:%d]",
        match->length, number, game->score.own, game->score.opp);
    write_text(out, "PW", match->names[0]);
    write_text(out, "PB", match->names[1]);
    write_rules(match, game, out);
    if (game_is_over(game))
        buffer_print(out, "RE[%c+%d%s]", COLOURS[game->winner], game->points,
                     game->resigned ? "R" : "");

    const Position *first = game_length(game) > 0 ? &game_action(game, 0)->position : &game->now;
    Board start = board_start();
    if (!board_equal(&first->board, &start))
        write_setup(first, out);
    if (first->cube.value > 1)
        buffer_print(out, "\n;CV[%d]\n;CP[%c]", first->cube.value,
                     first->cube.owner == OWNER_CENTRE
                         ? 'c'
                         : "wb"[first->seat ^ (first->cube.owner == OWNER_OPP)]);
    for (int i = 0; i < game_length(game); i++)
        write_action(game, i, out);
    buffer_print(out, ")\n");
}

void sgf_write(const Match *match, Buffer *out)
{
    for (int number = 0; number < match_game_count(match); number++)
        write_game(match, number, out);
}
