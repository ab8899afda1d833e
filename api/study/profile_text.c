#include "api/study/profile.h"

#include "base/common.h"
#include "base/text.h"

enum { MOST_PERIODS = 10, MOST_OPPONENTS = 10, LONGEST_BAR = 30 };

static void write_title(Page *out, const char *title)
{
    say(out, "\n%s%s%s\n", styled(out, STYLE_DIM), title, styled(out, STYLE_PLAIN));
}

static const char *date_of(const json_t *match)
{
    return *text_in(match, "date") ? text_in(match, "date") : "undated";
}

static void write_trend(Page *out, const json_t *profile)
{
    const json_t *history = json_object_get(profile, "history");
    size_t count = json_array_size(history);
    size_t periods = MIN(count, MOST_PERIODS);
    LossTally tallies[MOST_PERIODS] = {0};
    const json_t *firsts[MOST_PERIODS] = {0};
    double worst = 1;
    FOR_EACH_ITEM (match, history) {
        size_t period = match_index * periods / count;
        firsts[period] = firsts[period] ? firsts[period] : match;
        tallies[period] = tally_sum(tallies[period], (LossTally){count_in(match, "decisions"),
                                                                 .loss = number_in(match, "loss")});
    }
    for (size_t i = 0; i < periods; i++)
        worst = MAX(worst, performance_rating(tallies[i]));
    write_title(out, "From              PR");
    for (size_t i = 0; i < periods; i++) {
        say(out, "  %-10s %7s  ", date_of(firsts[i]), rating_text(tallies[i]).text);
        for (int length = (int)(LONGEST_BAR * performance_rating(tallies[i]) / worst); length > 0;
             length--)
            say(out, "#");
        say(out, "\n");
    }
    if (verdict_on_change(profile))
        say(out, "The earlier half has %s, and the later %s. %s\n",
            rating_with_interval(json_object_get(profile, "earlier")).text,
            rating_with_interval(json_object_get(profile, "later")).text,
            verdict_on_change(profile));
}

static void write_losses(Page *out, const json_t *profile)
{
    write_title(out, "Position                 Decisions     Loss  Share of PR  PR there");
    FOR_EACH_ITEM (kind, json_object_get(profile, "kinds"))
        if (count_in(kind, "decisions") > 0)
            say(out, "  %-22s %9d %8.3f %12s %9s\n", text_in(kind, "kind"),
                count_in(kind, "decisions"), number_in(kind, "loss"),
                rating_in(kind, "share_of_pr").text, rating_in(kind, "pr").text);
    write_title(out, "Cube error                   Times     Loss  Share of PR");
    FOR_EACH_ITEM (kind, json_object_get(profile, "cube_errors"))
        say(out, "  %-22s %9d %8.3f %12s\n", text_in(kind, "kind"), count_in(kind, "decisions"),
            number_in(kind, "loss"), rating_in(kind, "share_of_pr").text);
}

static void write_opponents(Page *out, const json_t *opponents)
{
    write_title(out, "Matches       PR  Their PR  Opponent");
    FOR_EACH_ITEM (opponent, opponents)
        if (opponent_index < MOST_OPPONENTS)
            say(out, "%7d %8s %9s  %s\n", count_in(opponent, "matches"),
                rating_in(opponent, "pr").text, rating_in(opponent, "opponent_pr").text,
                printable(text_in(opponent, "name")).text);
    if (json_array_size(opponents) > MOST_OPPONENTS)
        say(out, "  ... and %zu more.\n", json_array_size(opponents) - MOST_OPPONENTS);
}

static void write_mistakes(Page *out, const json_t *mistakes)
{
    if (json_array_size(mistakes) > 0)
        write_title(out, "Costliest mistakes");
    FOR_EACH_ITEM (mistake, mistakes)
        say(out, "  %s%.3f%s  %s; better is %s%s%s\n         %s%s, game %d\n         %s%s\n",
            styled(out, STYLE_RED), number_in(mistake, "loss"), styled(out, STYLE_PLAIN),
            text_in(mistake, "made"), styled(out, STYLE_GREEN), text_in(mistake, "best"),
            styled(out, STYLE_PLAIN), styled(out, STYLE_DIM),
            printable(text_in(mistake, "file")).text, count_in(mistake, "game"),
            text_in(mistake, "xgid"), styled(out, STYLE_PLAIN));
}

void write_profile(Page *out, const json_t *profile)
{
    int matches = count_in(profile, "matches");
    say(out, "%s: %d match%s", printable(text_in(profile, "player")).text, matches,
        matches == 1 ? "" : "es");
    if (count_in(profile, "duplicates") > 0)
        say(out, " (and %d seen twice)", count_in(profile, "duplicates"));
    say(out, ", %d decisions, %d errors, %d blunders\n", count_in(profile, "decisions"),
        count_in(profile, "errors"), count_in(profile, "blunders"));
    say(out, "%sPR %s%s   checkers %s   cube %s\n", styled(out, STYLE_BOLD),
        rating_with_interval(profile).text, styled(out, STYLE_PLAIN),
        rating_in(profile, "checker_pr").text, rating_in(profile, "cube_pr").text);
    if (matches > 1)
        write_trend(out, profile);
    write_losses(out, profile);
    write_opponents(out, json_object_get(profile, "opponents"));
    write_mistakes(out, json_object_get(profile, "mistakes"));
}
