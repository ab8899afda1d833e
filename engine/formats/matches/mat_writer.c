#include "engine/formats/matches/mat.h"

#include "engine/formats/matches/match_file.h"
#include "engine/formats/notation.h"
#include "engine/formats/snowie.h"
#include "engine/formats/xgid.h"
#include "engine/game_history.h"

#include <stdio.h>

enum { LEFT_COLUMN = 6, RIGHT_COLUMN = 38 };

typedef struct {
    Buffer *out;
    size_t line_start;
    int number;
    int next_seat; /* that has room on this line, or NOBODY */
} Sheet;

static void pad_to(Sheet *sheet, int column)
{
    int used = (int)(sheet->out->size - sheet->line_start);
    buffer_print(sheet->out, "%*s", column > used ? column - used : 1, "");
}

static void new_line(Sheet *sheet)
{
    buffer_print(sheet->out, "\n");
    sheet->line_start = sheet->out->size;
}

static void write_entry(Sheet *sheet, int seat, bool is_numbered, const char *text)
{
    if (seat != sheet->next_seat) {
        new_line(sheet);
        if (is_numbered)
            buffer_print(sheet->out, "%3d)", ++sheet->number);
    }
    pad_to(sheet, seat == 0 ? LEFT_COLUMN - 1 : RIGHT_COLUMN);
    buffer_print(sheet->out, "%s", text);
    sheet->next_seat = seat == 0 ? 1 : NOBODY;
}

static void write_set_up(Sheet *sheet, const Position *position)
{
    Position left = position->seat == 0 ? *position : position_flipped(position);
    int sign = (left.cube.owner == OWNER_OPP) - (left.cube.owner == OWNER_OWN);
    new_line(sheet);
    buffer_print(sheet->out, "; Set Pos=%s/%d", xgid_board(&left.board).text,
                 sign * __builtin_ctz(left.cube.value));
    sheet->next_seat = NOBODY;
}

static void write_action(Sheet *sheet, const Game *game, int index)
{
    const Action *action = game_action(game, index);
    Position next = position_made_by(game, index);
    next.seat = action->seat; /* or GNU Backgammon turns an illegal play's board round */
    char text[sizeof(SnowieText) + 32] = "";
    Dice dice = action->position.dice;
    int cube = action->position.cube.value;
    switch (action->kind) {
    case ACTION_PLAY:
        snprintf(text, sizeof text, "%d%d: %s", dice.high, dice.low,
                 play_text_stepwise(&action->play).text);
        break;
    case ACTION_DOUBLE:
        snprintf(text, sizeof text, " Doubles => %d", 2 * cube);
        break;
    case ACTION_TAKE:
    case ACTION_PASS:
        snprintf(text, sizeof text, action->kind == ACTION_TAKE ? " Takes" : " Drops");
        break;
    case ACTION_BEAVER:
        snprintf(text, sizeof text, " Beavers => %d", 4 * cube);
        break;
    case ACTION_RACCOON:
        snprintf(text, sizeof text, " Beavers => %d", 2 * cube); /* as GNU Backgammon reads it */
        break;
    case ACTION_ILLEGAL:
    case ACTION_UNRECORDED:
        snprintf(text, sizeof text, "%d%d: %s", dice.high, dice.low,
                 is_resigned_roll(game, index) ? "" : "????");
        if (action->kind == ACTION_ILLEGAL && is_board_known_after(game, index))
            snprintf(text, sizeof text, "%d%d: Illegal play (%s)", dice.high, dice.low,
                     snowie_text(&next).text);
        break;
    }
    write_entry(sheet, action->seat, true, text);
}

MatName name_for_mat(const char *name)
{
    MatName plain;
    snprintf(plain.text, sizeof plain.text, "%s", name);
    for (char *colon; (colon = strchr(plain.text, ':'));)
        *colon = ';';
    return plain;
}

static void write_game(const Match *match, int number, Buffer *out)
{
    const Game *game = match_game(match, number);
    buffer_print(out, "\n Game %d\n", number + 1);
    Sheet sheet = {out, out->size, 0, NOBODY};
    buffer_print(out, " %s : %d ", name_for_mat(match->names[0]).text, game->score.own);
    pad_to(&sheet, RIGHT_COLUMN);
    buffer_print(out, "%s : %d", name_for_mat(match->names[1]).text, game->score.opp);

    for (int i = 0; i <= game_length(game); i++) {
        if (is_set_up_before(game, i))
            write_set_up(&sheet, game_position_after(game, i - 1));
        if (i < game_length(game))
            write_action(&sheet, game, i);
    }
    if (game_is_over(game)) {
        char text[32];
        snprintf(text, sizeof text, " Wins %d point%s", game->points, game->points == 1 ? "" : "s");
        write_entry(&sheet, game->winner, false, text);
    }
    new_line(&sheet);
}

void mat_write(const Match *match, Buffer *out)
{
    Rules rules = match->rules;
    for (const Tag *tag = match->tags; tag < match->tags + match->tag_count; tag++)
        if (tag->value[0])
            buffer_print(out, "; [%s \"%s\"]\n", tag->name, tag->value);
    for (int seat = 0; seat < 2; seat++)
        if (strchr(match->names[seat], ':') &&
            !*match_tag(match, seat == 0 ? "Player 1" : "Player 2"))
            buffer_print(out, "; [Player %d \"%s\"]\n", seat + 1, match->names[seat]);
    if (match->length == MONEY)
        buffer_print(out, "; [Jacoby \"%s\"]\n; [Beaver \"%s\"]\n", rules.jacoby ? "On" : "Off",
                     rules.beavers ? "On" : "Off");
    else
        buffer_print(out, "; [Crawford \"%s\"]\n", match->no_crawford ? "Off" : "On");
    if (rules.variant == VARIANT_NACKGAMMON)
        buffer_print(out, "; [Variation \"Nackgammon\"]\n");
    if (rules.cubeless)
        buffer_print(out, "; [CubeLimit \"1\"]\n");
    else if (needs_cube_limit_tag(match))
        buffer_print(out, "; [CubeLimit \"%d\"]\n", rules.max_cube);
    if (rules.triple != TRIPLE_STANDARD)
        buffer_print(out, "; [Triple \"%s\"]\n", TRIPLE_NAMES[rules.triple]);
    if (rules.opening != OPENING_DICE)
        buffer_print(out, "; [Opening \"%s\"]\n", OPENING_NAMES[rules.opening]);
    buffer_print(out, "\n %d point match\n", match->length);
    for (int number = 0; number < match_game_count(match); number++)
        write_game(match, number, out);
}
