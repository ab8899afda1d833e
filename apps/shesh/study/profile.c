#include "apps/shesh/commands.h"
#include "apps/shesh/study/collection.h"

static bool show_profile(MatchCollection *collection, Error *error)
{
    json_t *keys = with_text(&collection->client, json_pack("{sb}", "html", collection->output[0]));
    return collection_show(collection, collection_follow_up(collection, keys, error));
}

static bool run(Invocation *invocation, Error *error)
{
    static const MatchStudy STUDY = {
        .request = "summary",
        .follow_up = "profile",
        .title = "Profile",
        .output_option = "html",
        .output_help = "FILE: also write a page with a plot and diagrams",
        .output_kind = FILE_PAGE,
        .work = show_profile,
    };
    return study_matches(&STUDY, invocation, error);
}

const Command PROFILE_COMMAND = {
    .name = "profile",
    .operands = "FILE|FOLDER...",
    .summary = "Show where a player loses equity over many matches, and whether they are "
               "improving." ABOUT_MATCH_FILES,
    .examples =
        "  shesh profile matches\n  shesh profile matches --player North --html profile.html\n"
        "  shesh profile matches --player You --player north77 --kind blitz\n",
    .fewest_operands = 1,
    .most_operands = MAX_ARGUMENTS,
    .run = run,
};
