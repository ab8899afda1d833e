#include "apps/shesh/commands.h"
#include "apps/shesh/study/collection.h"
#include "apps/shesh/study/practice.h"

typedef struct {
    MatchCollection collection;
    char cards[MAX_FIELD_TEXT];
} Options;

static const Field FIELDS[] = {
    {"cards", FIELD_TEXT, offsetof(Options, cards),
     .help = "FILE: ask nothing, and write them all for Anki to import"},
    COLLECTION_FIELDS(Options),
    {0},
};

static json_t *deal(Options *options, json_t *memories, Error *error)
{
    json_t *summaries = collection_summaries(&options->collection, error);
    if (!summaries)
        return NULL;
    json_t *keys = json_pack("{so sO sb}", "matches", summaries, "memories", memories, "anki",
                             options->cards[0]);
    options->collection.client.request = "quiz";
    return client_ask(&options->collection.client, keys, (Reader){0}, error);
}

static bool write_cards(const Options *options, const json_t *quiz, Error *error)
{
    const MatchCollection *collection = &options->collection;
    Buffer deck = {0};
    buffer_print(&deck, "%s", text_in(quiz, "anki"));
    bool ok = collection_write(collection, options->cards, &deck, error);
    buffer_free(&deck);
    if (ok && !collection_is_interrupted(collection) && !collection->client.invocation->json)
        fprintf(stderr, "Wrote %d cards. In Anki, choose File, then Import.\n",
                count_in(quiz, "total"));
    return ok;
}

static bool hold_quiz(Options *options, Error *error)
{
    Client *client = &options->collection.client;
    json_t *memories = load_memories(error);
    json_t *quiz = memories ? deal(options, memories, error) : NULL;
    bool ok = quiz && (!options->cards[0] || write_cards(options, quiz, error));
    json_object_del(quiz, "anki");
    if (ok && client->invocation->json)
        print_json(json_incref(quiz));
    else if (ok && !options->cards[0] && !collection_is_interrupted(&options->collection))
        ok = practise(client, quiz, memories, error);
    json_decref(quiz);
    json_decref(memories);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {0};
    bool ok = collection_open(&options.collection, invocation, "summary", "quiz",
                              (FieldGroup){"Quiz", FIELDS, &options}, error) &&
              collection_check_output(&options.collection, options.cards, FILE_CARDS, error) &&
              hold_quiz(&options, error) && collection_check_all_read(&options.collection, error);
    collection_close(&options.collection);
    return ok;
}

const Command QUIZ_COMMAND = {
    "quiz",
    "FILE|FOLDER...",
    "Practise a player's own mistakes. Those that you miss come back sooner." ABOUT_MATCH_FILES,
    "  shesh quiz matches\n  shesh quiz matches --top 200 --cards blunders.tsv\n",
    1,
    MAX_ARGUMENTS,
    run};
