#include "apps/shesh/commands.h"
#include "apps/shesh/study/shelf.h"
#include "study/views/html.h"

typedef struct {
    Shelf shelf;
    char player[MAX_FIELD_TEXT], html[MAX_FIELD_TEXT];
    int top;
} Options;

static const Field FIELDS[] = {
    {"player", FIELD_TEXT, offsetof(Options, player),
     .help = "NAME: if left out, whoever played most"},
    {"top", FIELD_INT, offsetof(Options, top), "how many mistakes to show", .high = 1000},
    {"html", FIELD_TEXT, offsetof(Options, html),
     .help = "FILE: also write a page with a plot and diagrams"},
    SHELF_FIELDS(Options),
    {0},
};

static bool show_profile(Options *options, Error *error)
{
    Client *client = &options->shelf.client;
    json_t *summaries = shelf_summaries(&options->shelf, error);
    if (!summaries)
        return false;
    client->request = "profile";
    json_t *keys =
        json_pack("{so so si sb}", "matches", summaries, "player", json_text(options->player),
                  "top", options->top, "html", options->html[0]);
    json_t *profile = client_ask(client, with_text(client, keys), (Reader){0}, error);
    if (!profile)
        return false;
    Buffer page = {0};
    html_begin(&page, "Profile");
    buffer_print(&page, "%s", text_in(profile, "html"));
    html_end(&page);
    json_object_del(profile, "html");
    print_answer(client, profile);
    bool ok = shelf_write(&options->shelf, options->html, &page, error);
    buffer_free(&page);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.top = 10};
    bool ok = shelf_open(&options.shelf, invocation, "summary",
                         (FieldGroup){"Profile", FIELDS, &options}, error) &&
              shelf_check_output(&options.shelf, options.html, FILE_PAGE, error) &&
              show_profile(&options, error) && shelf_was_whole(&options.shelf, error);
    shelf_close(&options.shelf);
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
