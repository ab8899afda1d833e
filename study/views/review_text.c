#include "study/views/text.h"

#include "base/common.h"
#include "engine/game_history.h"
#include "study/reasons/views.h"

#include <math.h>
#include <stdio.h>

RatingText rating_text(double rating)
{
    RatingText out = {"-"};
    if (!isnan(rating))
        snprintf(out.text, sizeof out.text, "%.2f", rating);
    return out;
}

void write_choices(Page *out, const Grade *grade)
{
    Choice choices[MAX_CHOICES];
    int count = list_choices(grade, choices);
    say_line_in(out, STYLE_DIM, "  %-26s Equity    Loss   Win%%    G%%  Lose G%%", "");
    for (const Choice *choice = choices; choice < choices + count; choice++)
        say_line_in(out, choice == choices ? STYLE_GREEN : STYLE_PLAIN,
                    "%c %-26s %+.3f  %c%.3f  %5.1f %5.1f    %5.1f", choice->was_made ? '>' : ' ',
                    choice->name.text, choice->equity, choice->is_estimated ? '~' : ' ',
                    choice->loss, 100 * win_chance(choice->chances),
                    percent_of(choice->chances, PROB_WIN_GAMMON),
                    percent_of(choice->chances, PROB_LOSE_GAMMON));
    if (grade->reasons.count > 0 && grade->kind == GRADE_PLAY)
        say(out, "Why not %s:\n", made_text(grade).text);
    else if (grade->reasons.count > 0)
        say(out, "Why:\n");
    write_reasons(out, &grade->reasons, 2);
}

static void write_players(Page *out, const Review *review)
{
    say_line_in(out, STYLE_DIM, "     PR  Checker    Cube  Decisions  Errors  Blunders    Luck");
    for (int seat = 0; seat < 2; seat++) {
        const Performance *player = &review->analysis.players[seat];
        LossTally whole = whole_tally(player);
        say_in(out, STYLE_BOLD, "%7s", rating_text(performance_rating(whole)).text);
        say(out, "  %7s %7s  %9d  %6d  %8d  %+6.2f  %s\n",
            rating_text(performance_rating(player->checker)).text,
            rating_text(performance_rating(player->cube)).text, whole.decisions, whole.errors,
            whole.blunders, player->luck, review->match.names[seat]);
    }
}

/* Each of its lines, after so many spaces. */
static void write_comment(Page *out, const char *text, int indent)
{
    for (int length; *text; text += length + (text[length] == '\n')) {
        length = (int)strcspn(text, "\n");
        say_line_in(out, STYLE_CYAN, "%*s| %.*s", indent, "", length, text);
    }
}

static void write_turn_comments(Page *out, const Match *match, const Action *action, int turn)
{
    if (!action->comment && !action->cube_comment)
        return;
    say(out, "    Turn %d, %s: ", turn, match->names[action->seat]);
    if (is_roll(action))
        say(out, "%d%d %s\n", action->position.dice.high, action->position.dice.low,
            play_text(&action->play).text);
    else
        say(out, "%s\n", cube_action_name(action->kind));
    write_comment(out, comment_text(match, action->cube_comment), 4);
    write_comment(out, comment_text(match, action->comment), 4);
}

static void write_game(Page *out, const Match *match, int number)
{
    const Game *game = match_game(match, number);
    say(out, "  Game %d at %d-%d: ", number + 1, game->score.own, game->score.opp);
    if (game_is_over(game))
        say(out, "%s wins %d%s", match->names[game->winner], game->points,
            game->resigned ? " by resignation" : "");
    else
        say(out, "unfinished");
    bool is_lost = false;
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        is_lost |= action->is_board_lost;
        Flaw flaw = flaw_at(game, i);
        if (flaw.name && is_rolled(flaw.dice))
            say(out, "; %s of %d%d by %s", flaw.name, flaw.dice.high, flaw.dice.low,
                match->names[flaw.seat]);
        else if (flaw.name)
            say(out, "; %s by %s", flaw.name, match->names[flaw.seat]);
    }
    say(out, "%s\n", is_lost ? "; the rest could not be followed" : "");
    write_comment(out, comment_text(match, game->comment), 4);
    for (int i = 0; i < game_length(game); i++)
        write_turn_comments(out, match, game_action(game, i), i + 1);
}

static void write_mistake(Page *out, const Match *match, const Grade *grade)
{
    enum { UNDER_THE_LOSS = 9 };
    say(out, "  %s%.3f%s  %s, game %d: ",
        styled(out, grade->loss >= BLUNDER_LOSS ? STYLE_RED : STYLE_YELLOW), grade->loss,
        styled(out, STYLE_PLAIN), match->names[grade->seat], grade->game + 1);
    if (grade->kind == GRADE_PLAY)
        say(out, "%d%d ", grade->position.dice.high, grade->position.dice.low);
    say(out, "%s; better is ", made_text(grade).text);
    say_line_in(out, STYLE_GREEN, "%s", better_choice(best_text(grade).text));
    write_reasons(out, &grade->reasons, UNDER_THE_LOSS);
    say_line_in(out, STYLE_DIM, "%*s%s", UNDER_THE_LOSS, "", xgid(&grade->position).text);
}

void write_review(Page *out, const Review *review, int mistakes)
{
    const Match *match = &review->match;
    Score score = match_score(match);
    int most = is_match(score) ? score.length : INT32_MAX;
    say(out, "%s against %s, %d-%d", match->names[0], match->names[1], MIN(score.own, most),
        MIN(score.opp, most));
    if (is_match(score))
        say(out, " in a%s match to %d", is_match_over(score) ? "" : "n unfinished", match->length);
    say(out, "%s; analysed at %d plies\n\n", is_match(score) ? "" : " for money", review->plies);
    write_comment(out, comment_text(match, match->comment), 0);
    say(out, "%s", match->comment ? "\n" : "");
    write_players(out, review);

    int count = 0;
    const Grade **worst = list_mistakes(&review->analysis, &count);
    if (MIN(count, mistakes) > 0)
        say(out, "\nWorst mistakes, by equity lost:\n");
    for (int i = 0; i < MIN(count, mistakes); i++)
        write_mistake(out, match, worst[i]);
    if (count > mistakes)
        say(out, "  ... and %d more; --top %d lists them all.\n", count - mistakes, count);
    free(worst);

    say(out, "\n");
    for (int number = 0; number < match_game_count(match); number++)
        write_game(out, match, number);
}
