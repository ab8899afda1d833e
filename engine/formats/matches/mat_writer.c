#include "engine/formats/matches/mat.h"

#include "engine/formats/gnubg_id.h"
#include "engine/formats/notation.h"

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

static void write_action(Sheet *sheet, const Action *action, const Position *next)
{
    char text[256] = "";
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
        snprintf(text, sizeof text, " Raccoons => %d", 2 * cube);
        break;
    case ACTION_ILLEGAL:
        snprintf(text, sizeof text, "%d%d: Illegal play (%s)", dice.high, dice.low,
                 position_id(&next->board).text);
        break;
    case ACTION_UNRECORDED:
        snprintf(text, sizeof text, "%d%d: ????", dice.high, dice.low);
        break;
    }
    write_entry(sheet, action->seat, true, text);
}

/* Readers take a colon in a name for the start of the score. */
static void write_name(Buffer *out, const char *name, int score)
{
    for (; *name; name++)
        buffer_write(out, *name == ':' ? ";" : name, 1);
    buffer_print(out, " : %d", score);
}

static void write_game(const Match *match, int number, Buffer *out)
{
    const Game *game = match_game(match, number);
    buffer_print(out, "\n Game %d\n", number + 1);
    Sheet sheet = {out, out->size, 0, NOBODY};
    buffer_print(out, " ");
    write_name(out, match->names[0], game->score.own);
    buffer_print(out, " ");
    pad_to(&sheet, RIGHT_COLUMN);
    write_name(out, match->names[1], game->score.opp);

    for (int i = 0; i < game_length(game); i++)
        write_action(&sheet, game_action(game, i), game_position_after(game, i));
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
    if (match->length == MONEY)
        buffer_print(out, "; [Jacoby \"%s\"]\n; [Beaver \"%s\"]\n", rules.jacoby ? "On" : "Off",
                     rules.beavers ? "On" : "Off");
    else
        buffer_print(out, "; [Crawford \"%s\"]\n", match->no_crawford ? "Off" : "On");
    if (rules.cubeless)
        buffer_print(out, "; [CubeLimit \"1\"]\n");
    if (rules.triple != TRIPLE_STANDARD)
        buffer_print(out, "; [Triple \"%s\"]\n", TRIPLE_NAMES[rules.triple]);
    if (rules.opening != OPENING_DICE)
        buffer_print(out, "; [Opening \"%s\"]\n", OPENING_NAMES[rules.opening]);
    buffer_print(out, "\n %d point match\n", match->length);
    for (int number = 0; number < match_game_count(match); number++)
        write_game(match, number, out);
}
