#include "study/views/text.h"

#include "base/common.h"
#include "study/reasons/views.h"

#include <math.h>

enum { MOST_PERIODS = 10, MOST_OPPONENTS = 10, LONGEST_BAR = 30, UNDER_THE_CHOICE = 9 };

static RatingText pr_text(LossTally tally)
{
    return rating_text(performance_rating(tally));
}

static RatingText with_interval(Rating rating)
{
    RatingText out = rating_text(rating.pr);
    if (!isnan(rating.margin))
        text_append(out.text, sizeof out.text, " ± %.2f", rating.margin);
    return out;
}

static void write_title(Page *out, const char *title)
{
    say(out, "\n%s%s%s\n", styled(out, STYLE_DIM), title, styled(out, STYLE_PLAIN));
}

/* A bar chart of the PR, with the matches split into periods of about equal number. */
static void write_trend(Page *out, const Career *career)
{
    int periods = MIN(career->match_count, MOST_PERIODS);
    LossTally tallies[MOST_PERIODS] = {0};
    const char *first_dates[MOST_PERIODS] = {0};
    for (int i = career->match_count - 1; i >= 0; i--) {
        int period = i * periods / career->match_count;
        const char *date = career->matches[i].summary->date.text;
        first_dates[period] = *date ? date : "undated";
        tallies[period] = tally_sum(tallies[period], player_tally(career->matches[i].own));
    }
    double worst = 1;
    for (int i = 0; i < periods; i++)
        worst = fmax(worst, performance_rating(tallies[i]));
    write_title(out, "From              PR");
    for (int i = 0; i < periods; i++) {
        say(out, "  %-10s %7s  ", first_dates[i], pr_text(tallies[i]).text);
        for (int length = 1; length <= LONGEST_BAR * performance_rating(tallies[i]) / worst;
             length++)
            say(out, "#");
        say(out, "\n");
    }
}

static void write_change(Page *out, const Profile *profile)
{
    static const char *const SENTENCES[] = {[CHANGE_UNCLEAR] = "The difference could be chance.",
                                            [CHANGE_BETTER] = "That is a real improvement.",
                                            [CHANGE_WORSE] = "That is really worse."};
    if (profile->change != CHANGE_UNKNOWN)
        say(out, "The earlier half has %s, and the later %s. %s\n",
            with_interval(profile->earlier).text, with_interval(profile->later).text,
            SENTENCES[profile->change]);
}

static void write_losses(Page *out, const Profile *profile)
{
    write_title(out, "Position                 Decisions     Loss  Share of PR  PR there");
    for (const LossGroup *group = profile->kinds; group < profile->kinds + GAME_TYPES; group++)
        if (group->tally.decisions > 0)
            say(out, "  %-22s %9d %8.3f %12s %9s\n", group->name, group->tally.decisions,
                group->tally.loss, rating_text(group->share_of_pr).text,
                pr_text(group->tally).text);
    write_title(out, "Cube error                   Times     Loss  Share of PR");
    for (const LossGroup *group = profile->cube_errors; group < profile->cube_errors + CUBE_ERRORS;
         group++)
        say(out, "  %-22s %9d %8.3f %12s\n", group->name, group->tally.decisions, group->tally.loss,
            rating_text(group->share_of_pr).text);
}

static void write_habits(Page *out, const Habits *habits)
{
    if (habits->count > 0)
        write_title(out, "Habit                                        Games  Opposite     Loss");
    for (const Habit *habit = habits->items; habit < habits->items + habits->count; habit++)
        say(out, "  %-41s %6d %9d %8.3f\n", habit->sentence, habit->games, habit->opposite_games,
            habit->loss);
}

static void write_opponents(Page *out, const Opponent *opponents, int count)
{
    write_title(out, "Matches       PR  Their PR  Opponent");
    for (int i = 0; i < MIN(count, MOST_OPPONENTS); i++)
        say(out, "%7d %8s %9s  %s\n", opponents[i].matches, pr_text(opponents[i].own).text,
            pr_text(opponents[i].opp).text, printable(opponents[i].player->name).text);
    if (count > MOST_OPPONENTS)
        say(out, "  ... and %d more.\n", count - MOST_OPPONENTS);
}

static void write_mistakes(Page *out, const PlayedMistake *mistakes, int count)
{
    if (count > 0)
        write_title(out, "Costliest mistakes");
    for (int i = 0; i < count; i++) {
        const Mistake *mistake = mistakes[i].mistake;
        say(out, "  %s%.3f%s  %s; better is %s%s%s\n", styled(out, STYLE_RED), mistake->loss,
            styled(out, STYLE_PLAIN), mistake->made.text, styled(out, STYLE_GREEN),
            better_choice(mistake->best.text), styled(out, STYLE_PLAIN));
        write_reasons(out, &mistake->reasons, UNDER_THE_CHOICE);
        say(out, "         %s%s, game %d\n         %s%s\n", styled(out, STYLE_DIM),
            printable(mistakes[i].match->summary->file).text, mistake->game, mistake->xgid.text,
            styled(out, STYLE_PLAIN));
    }
}

static void write_count(Page *out, int count, const char *noun)
{
    say(out, ", %d %s%s", count, noun, count == 1 ? "" : "s");
}

void write_profile(Page *out, const Profile *profile, int mistakes)
{
    const Career *career = profile->career;
    FilterText filter = filter_text(&career->filter);
    for (int i = 0; i < career->names.count; i++)
        say(out, "%s%s", i ? " and " : "", printable(career->names.items[i]).text);
    if (*filter.text)
        say(out, " (%s)", filter.text);
    if (career->match_count == 0) {
        say(out, ": no such decisions\n");
        return;
    }
    say(out, ": %d match%s", career->match_count, career->match_count == 1 ? "" : "es");
    if (career->duplicates > 0)
        say(out, " (and %d seen twice)", career->duplicates);
    write_count(out, profile->whole.decisions, "decision");
    write_count(out, profile->whole.errors, "error");
    write_count(out, profile->whole.blunders, "blunder");
    say(out, "\n");
    say(out, "%sPR %s%s   checkers %s   cube %s\n", styled(out, STYLE_BOLD),
        with_interval(profile->rating).text, styled(out, STYLE_PLAIN),
        pr_text(profile->checker).text, pr_text(profile->cube).text);
    if (career->match_count > 1)
        write_trend(out, career);
    write_change(out, profile);
    write_losses(out, profile);
    write_habits(out, &profile->habits);
    write_opponents(out, profile->opponents, profile->opponent_count);
    write_mistakes(out, career->mistakes, MIN(career->mistake_count, mistakes));
}
