#include "engine/formats/matches/sgf.h"

#include "engine/formats/notation.h"
#include "engine/game_history.h"

#include <stdio.h>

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
    const char *rule = match->length == MONEY ? (match->rules.jacoby ? ":Jacoby" : "")
                       : match->no_crawford   ? ""
                       : game->score.crawford ? ":Crawford:CrawfordGame"
                                              : ":Crawford";
    char rules[64];
    snprintf(rules, sizeof rules, "%s%s%s", match->rules.cubeless ? ":NoCube" : "", rule,
             match->rules.variant == VARIANT_NACKGAMMON ? ":Nackgammon" : "");
    if (*rules)
        buffer_print(out, "RU[%s]", rules + 1);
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

static void write_cube(const Position *position, Buffer *out)
{
    if (position->cube.owner != OWNER_CENTRE)
        buffer_print(out, "\n;CV[%d]\n;CP[%c]", position->cube.value,
                     "wb"[position->seat ^ (position->cube.owner == OWNER_OPP)]);
}

static void write_tag(const char *name, const char *value, Buffer *out)
{
    char text[sizeof(Tag) + 2];
    snprintf(text, sizeof text, "%s:%s", name, value);
    if (*value)
        write_text(out, "SH", text);
}

static void write_tags(const Match *match, Buffer *out)
{
    Rules rules = match->rules;
    for (const Tag *tag = match->tags; tag < match->tags + match->tag_count; tag++)
        write_tag(tag->name, tag->value, out);
    write_tag("Beaver", rules.beavers ? "On" : "", out);
    write_tag("Opening", rules.opening == OPENING_DICE ? "" : OPENING_NAMES[rules.opening], out);
    write_tag("Triple", rules.triple == TRIPLE_STANDARD ? "" : TRIPLE_NAMES[rules.triple], out);
}

static void write_action(const Game *game, int index, Buffer *out)
{
    const Action *action = game_action(game, index);
    Position next = position_made_by(game, index);
    char colour = COLOURS[action->seat];
    Dice dice = action->position.dice;
    Play play = play_in_order(&action->play);
    bool is_raccooned =
        index + 1 < game_length(game) && game_action(game, index + 1)->kind == ACTION_RACCOON;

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
        if (action->kind == ACTION_ILLEGAL && is_board_known_after(game, index))
            write_setup(&next, out);
        break;
    }
}

/* An edit that leaves the turn with the first side to roll would read as voiding that roll. */
static void write_edit(const Game *game, int index, Buffer *out)
{
    const Position *position = game_position_after(game, index - 1);
    if (index == 1 && position->seat == game_action(game, 0)->seat) {
        Position flipped = position_flipped(position);
        write_setup(&flipped, out);
        buffer_print(out, "\n;PL[%c]", COLOURS[position->seat]);
    } else {
        write_setup(position, out);
    }
    write_cube(position, out);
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
    if (number == 0)
        write_tags(match, out);
    const Position *first = game_position_after(game, -1);
    if (first->cube.owner == OWNER_CENTRE && first->cube.value > 1)
        buffer_print(out, "\n;CV[%d]", first->cube.value);

    for (int i = 0; i <= game_length(game); i++) {
        if (is_set_up_before(game, i))
            write_edit(game, i, out);
        if (i < game_length(game))
            write_action(game, i, out);
    }
    buffer_print(out, ")\n");
}

void sgf_write(const Match *match, Buffer *out)
{
    for (int number = 0; number < match_game_count(match); number++)
        write_game(match, number, out);
}
