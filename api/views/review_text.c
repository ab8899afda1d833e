#include "api/views/review.h"

#include "base/common.h"
#include "engine/formats/xgid.h"

static void write_players(Page *out, const Review *review)
{
    say(out, "%s     PR  Checker    Cube  Decisions  Errors  Blunders    Luck%s\n",
        styled(out, STYLE_DIM), styled(out, STYLE_PLAIN));
    for (int seat = 0; seat < 2; seat++) {
        const Performance *player = &review->analysis.players[seat];
        LossTally whole = whole_tally(player);
        say(out, "%s%7s%s  %7s %7s  %9d  %6d  %8d  %+6.2f  %s\n", styled(out, STYLE_BOLD),
            rating_text(whole).text, styled(out, STYLE_PLAIN), rating_text(player->checker).text,
            rating_text(player->cube).text, whole.decisions, whole.errors, whole.blunders,
            player->luck.equity, review->match.names[seat]);
    }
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
}

static void write_mistake(Page *out, const Match *match, const Grade *grade)
{
    say(out, "  %s%.3f%s  %s, game %d: ",
        styled(out, grade->loss >= BLUNDER_LOSS ? STYLE_RED : STYLE_YELLOW), grade->loss,
        styled(out, STYLE_PLAIN), match->names[grade->seat], grade->game + 1);
    if (grade->kind == GRADE_PLAY)
        say(out, "%d%d ", grade->position.dice.high, grade->position.dice.low);
    say(out, "%s; better is %s%s%s\n         %s%s%s\n", made_text(grade).text,
        styled(out, STYLE_GREEN), best_text(grade).text, styled(out, STYLE_PLAIN),
        styled(out, STYLE_DIM), xgid(&grade->position).text, styled(out, STYLE_PLAIN));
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
    write_players(out, review);

    const Grade **worst = list_mistakes(&review->analysis);
    int count = 0;
    for (; worst && worst[count]; count++) {
        if (count == 0 && mistakes > 0)
            say(out, "\nWorst mistakes, by equity lost:\n");
        if (count < mistakes)
            write_mistake(out, match, worst[count]);
    }
    if (count > mistakes)
        say(out, "  ... and %d more; --top %d lists them all.\n", count - mistakes, count);
    free(worst);

    say(out, "\n");
    for (int number = 0; number < match_game_count(match); number++)
        write_game(out, match, number);
}
