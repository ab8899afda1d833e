#include "engine/formats/matches/sgf.h"

#include "engine/comments.h"
#include "engine/formats/matches/match_file.h"
#include "engine/formats/notation.h"
#include "engine/game_history.h"

#include <stdio.h>

static const char COLOURS[] = "WB";

typedef struct {
    SgfAnnotator *annotate; /* may be NULL */
    void *context;
} Analyst;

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
    if (needs_cube_limit_tag(match))
        buffer_print(out, "SH[CubeLimit:%d]", rules.max_cube);
    write_tag("Beaver", rules.beavers ? "On" : "", out);
    write_tag("Opening", rules.opening == OPENING_DICE ? "" : OPENING_NAMES[rules.opening], out);
    write_tag("Triple", rules.triple == TRIPLE_STANDARD ? "" : TRIPLE_NAMES[rules.triple], out);
}

void sgf_write_steps(int seat, const Play *play, Buffer *out)
{
    Play ordered = play_in_order(play);
    for (int i = 0; i < ordered.count; i++)
        buffer_print(out, "%c%c", sgf_letter(seat, ordered.steps[i].from),
                     sgf_letter(seat, ordered.steps[i].to));
}

static void add_paragraph(Buffer *text, const char *paragraph)
{
    if (*paragraph)
        buffer_print(text, "%s%s", text->size > 0 ? "\n\n" : "", paragraph);
}

/* An action's analysis and its comment, which has the file's own words first. */
static void write_notes(const Match *match, int number, int index, Analyst analyst, Buffer *out)
{
    const Action *action = game_action(match_game(match, number), index);
    SgfNotes notes = {0};
    FREED_BY(buffer_free) Buffer comment = {0};
    if (analyst.annotate)
        analyst.annotate(analyst.context, number, index, &notes);
    add_paragraph(&comment, comment_text(match, action->cube_comment));
    add_paragraph(&comment, comment_text(match, action->comment));
    for (const char *line = buffer_text(&notes.remarks); *line;) {
        int length = (int)strcspn(line, "\n");
        buffer_print(&comment, "%s" SGF_REMARK_MARK "%.*s", comment.size > 0 ? "\n" : "", length,
                     line);
        line += length + (line[length] == '\n');
    }
    buffer_print(out, "%s", buffer_text(&notes.properties));
    if (comment.size > 0)
        write_text(out, "C", comment.data);
    out->exhausted |= comment.exhausted || notes.properties.exhausted || notes.remarks.exhausted;
    buffer_free(&notes.properties);
    buffer_free(&notes.remarks);
}

static void write_move(const Action *action, Buffer *out)
{
    char colour = COLOURS[action->seat];
    Dice dice = action->position.dice;
    switch (action->kind) {
    case ACTION_PLAY:
        buffer_print(out, "\n;%c[%d%d", colour, dice.high, dice.low);
        sgf_write_steps(action->seat, &action->play, out);
        buffer_print(out, "]");
        break;
    case ACTION_DOUBLE:
    case ACTION_BEAVER:
    case ACTION_RACCOON:
        buffer_print(out, "\n;%c[double]", colour);
        break;
    case ACTION_TAKE:
    case ACTION_PASS:
        buffer_print(out, "\n;%c[%s]", colour, action->kind == ACTION_TAKE ? "take" : "drop");
        break;
    case ACTION_ILLEGAL:
    case ACTION_UNRECORDED:
        buffer_print(out, "\n;PL[%c]DI[%d%d]", colour, dice.high, dice.low);
        break;
    }
}

/* The nodes that follow a move, and are no actions of ours. */
static void write_sequel(const Game *game, int index, Buffer *out)
{
    const Action *action = game_action(game, index);
    bool is_raccooned =
        index + 1 < game_length(game) && game_action(game, index + 1)->kind == ACTION_RACCOON;
    if ((action->kind == ACTION_BEAVER || action->kind == ACTION_RACCOON) && !is_raccooned)
        buffer_print(out, "\n;%c[take]", COLOURS[!action->seat]);
    if (action->kind == ACTION_ILLEGAL && is_board_known_after(game, index)) {
        Position next = position_made_by(game, index);
        write_setup(&next, out);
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

static void write_game(const Match *match, int number, Analyst analyst, Buffer *out)
{
    const Game *game = match_game(match, number);
    buffer_print(
        out, "(;FF[4]GM[6]CA[UTF-8]AP[%s:" SHESH_VERSION "]MI[length:%d][game:%d][ws:%d][bs:%d]",
        analyst.annotate ? "shesh analyze" : "shesh", match->length, number, game->score.own,
        game->score.opp);
    write_text(out, "PW", match->names[0]);
    write_text(out, "PB", match->names[1]);
    write_rules(match, game, out);
    if (game_is_over(game))
        buffer_print(out, "RE[%c+%d%s]", COLOURS[game->winner], game->points,
                     game->resigned ? "R" : "");
    if (number == 0)
        write_tags(match, out);
    if (number == 0 && match->comment)
        write_text(out, "GC", comment_text(match, match->comment));
    if (game->comment)
        write_text(out, "C", comment_text(match, game->comment));
    const Position *first = game_position_after(game, -1);
    if (first->cube.owner == OWNER_CENTRE && first->cube.value > 1)
        buffer_print(out, "\n;CV[%d]", first->cube.value);

    for (int i = 0; i <= game_length(game); i++) {
        if (is_set_up_before(game, i))
            write_edit(game, i, out);
        if (i == game_length(game))
            break;
        write_move(game_action(game, i), out);
        write_notes(match, number, i, analyst, out);
        write_sequel(game, i, out);
    }
    buffer_print(out, ")\n");
}

void sgf_write_annotated(const Match *match, SgfAnnotator *annotate, void *context, Buffer *out)
{
    for (int number = 0; number < match_game_count(match); number++)
        write_game(match, number, (Analyst){annotate, context}, out);
}

void sgf_write(const Match *match, Buffer *out)
{
    sgf_write_annotated(match, NULL, NULL, out);
}
