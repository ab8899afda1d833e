#include "cli/shesh/analyze/review.h"

#include "base/common.h"
#include "cli/support/console.h"
#include "engine/xgid.h"

static void print_players(const Review *review)
{
    printf("%s     PR  Checker    Cube  Decisions  Errors  Blunders    Luck%s\n", style(STYLE_DIM),
           style(STYLE_PLAIN));
    for (int seat = 0; seat < 2; seat++) {
        const Performance *player = &review->analysis.players[seat];
        Record whole = whole_record(player);
        printf("%s%7.2f%s  %7.2f %7.2f  %9d  %6d  %8d  %+6.2f  %s\n", style(STYLE_BOLD),
               performance_rating(whole), style(STYLE_PLAIN), performance_rating(player->checker),
               performance_rating(player->cube), whole.decisions, whole.errors, whole.blunders,
               player->luck.equity, review->match.names[seat]);
    }
}

static void print_game(const Match *match, int number)
{
    const Game *game = match_game(match, number);
    printf("  Game %d at %d-%d: ", number + 1, game->score.own, game->score.opp);
    if (game_is_over(game))
        printf("%s wins %d%s", match->names[game->winner], game->points,
               game->resigned ? " by resignation" : "");
    else
        printf("unfinished");
    bool is_lost = false;
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        is_lost |= action->is_board_lost;
        if (flaw_of(action))
            printf("; %s of %d%d by %s", flaw_of(action), action->position.dice.high,
                   action->position.dice.low, match->names[action->seat]);
    }
    printf("%s\n", is_lost ? "; the rest could not be followed" : "");
}

static void print_mistake(const Match *match, const Grade *grade)
{
    printf(
        "  %s%.3f%s  %s, game %d: ", style(grade->loss >= BLUNDER_LOSS ? STYLE_RED : STYLE_YELLOW),
        grade->loss, style(STYLE_PLAIN), match->names[grade->seat], grade->game + 1);
    if (grade->kind == GRADE_PLAY)
        printf("%d%d ", grade->position.dice.high, grade->position.dice.low);
    printf("%s; better is %s%s%s\n         %s%s%s\n", made_text(grade).text, style(STYLE_GREEN),
           best_text(grade).text, style(STYLE_PLAIN), style(STYLE_DIM), xgid(&grade->position).text,
           style(STYLE_PLAIN));
}

void print_review(const Review *review, int mistakes)
{
    const Match *match = &review->match;
    Score score = match_score(match);
    printf("%s against %s, %d-%d", match->names[0], match->names[1], score.own, score.opp);
    if (is_match(score))
        printf(" in a%s match to %d", is_match_over(score) ? "" : "n unfinished", match->length);
    printf("%s; analysed at %d plies\n\n", is_match(score) ? "" : " for money", review->plies);
    print_players(review);

    const Grade **worst = list_mistakes(&review->analysis);
    int count = 0;
    for (; worst && worst[count]; count++) {
        if (count == 0 && mistakes > 0)
            printf("\nWorst mistakes, by equity lost:\n");
        if (count < mistakes)
            print_mistake(match, worst[count]);
    }
    if (count > mistakes)
        printf("  ... and %d more; --top %d lists them all.\n", count - mistakes, count);
    free(worst);

    printf("\n");
    for (int number = 0; number < match_game_count(match); number++)
        print_game(match, number);
}
