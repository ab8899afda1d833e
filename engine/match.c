#include "engine/match.h"

#include "base/common.h"
#include "base/os/calendar.h"
#include "base/text.h"

#include <stdio.h>
#include <strings.h>

void match_set_name(Match *match, int seat, const char *name)
{
    snprintf(match->names[seat], MAX_NAME, "%s", name);
    text_make_printable(match->names[seat]);
}

static int find_tag(const Match *match, const char *name)
{
    int index = 0;
    while (index < match->tag_count && strcasecmp(match->tags[index].name, name) != 0)
        index++;
    return index;
}

void match_set_tag(Match *match, const char *name, const char *value)
{
    int index = find_tag(match, name);
    if (index == MAX_TAGS)
        return;
    Tag *tag = &match->tags[index];
    match->tag_count += index == match->tag_count;
    snprintf(tag->name, sizeof tag->name, "%s", name);
    snprintf(tag->value, sizeof tag->value, "%s", value);
    text_make_printable(tag->name);
    text_make_printable(tag->value);
}

const char *match_tag(const Match *match, const char *name)
{
    int index = find_tag(match, name);
    return index < match->tag_count ? match->tags[index].value : "";
}

DateText match_date(const Match *match)
{
    const char *tag = match_tag(match, *match_tag(match, "EventDate") ? "EventDate" : "Date");
    DateText out = {""};
    int day = 0;
    if (parse_day(tag, &day))
        snprintf(out.text, sizeof out.text, "%s", day_text(day, '-').text);
    return out;
}

static int cube_reached(const Position *position)
{
    return position->cube.value * (position->offer == OFFER_NONE ? 1 : 2);
}

int match_highest_cube(const Match *match)
{
    int highest = 1;
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *game = match_game(match, number);
        highest = MAX(highest, cube_reached(&game->now));
        for (int i = 0; i < game_length(game); i++)
            highest = MAX(highest, cube_reached(&game_action(game, i)->position));
    }
    return highest;
}

void match_set_rules(Match *match, Rules rules)
{
    match->rules = rules;
    for (int number = 0; number < match_game_count(match); number++) {
        Game *game = match_game(match, number);
        for (int i = 0; i < game_length(game); i++)
            ((Action *)game->actions.data)[i].position.rules = rules;
        game->now.rules = rules;
    }
}

Score match_score(const Match *match)
{
    const Game *last = match_last_game(match);
    return last ? game_score_after(last) : (Score){.length = match->length};
}

Game *match_add_game(Match *match, Score score, Error *error)
{
    Game game = game_begin(match->rules, score);
    buffer_write(&match->games, &game, sizeof game);
    return match->games.exhausted ? null_because(out_of_memory(error)) : match_last_game(match);
}

void match_free(Match *match)
{
    for (int i = 0; i < match_game_count(match); i++)
        game_free(match_game(match, i));
    buffer_free(&match->games);
    buffer_free(&match->comments);
}
