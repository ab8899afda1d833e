#include "apps/shesh/commands.h"
#include "apps/shesh/study/collection.h"

typedef struct {
    MatchCollection collection;
    char html[MAX_FIELD_TEXT];
} Options;

static const Field FIELDS[] = {
    {"html", FIELD_TEXT, offsetof(Options, html),
     .help = "FILE: also write a page with a plot and diagrams"},
    COLLECTION_FIELDS(Options),
    {0},
};

static bool show_profile(Options *options, Error *error)
{
    Client *client = &options->collection.client;
    json_t *summaries = collection_summaries(&options->collection, error);
    if (!summaries)
        return false;
    client->request = "profile";
    json_t *keys = json_pack("{so sb}", "matches", summaries, "html", options->html[0]);
    json_t *profile = client_ask(client, with_text(client, keys), (Reader){0}, error);
    if (!profile)
        return false;
    json_t *reports = json_array();
    take_report(profile, reports);
    print_answer(client, profile);
    bool ok = collection_write_reports(&options->collection, options->html, reports, error);
    json_decref(reports);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {0};
    bool ok = collection_open(&options.collection, invocation, "summary", "profile",
                              (FieldGroup){"Profile", FIELDS, &options}, error) &&
              collection_check_output(&options.collection, options.html, FILE_PAGE, error) &&
              show_profile(&options, error) &&
              collection_check_all_read(&options.collection, error);
    collection_close(&options.collection);
    return ok;
}

const Command PROFILE_COMMAND = {
    "profile",
    "FILE|FOLDER...",
    "Show where a player loses equity over many matches, and whether they are "
    "improving." ABOUT_MATCH_FILES,
    "  shesh profile matches\n  shesh profile matches --player North --html profile.html\n",
    1,
    MAX_ARGUMENTS,
    run};
