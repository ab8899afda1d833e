#include "apps/shesh/commands.h"
#include "apps/shesh/study/collection.h"
#include "apps/shesh/study/practice.h"

static bool write_cards(const MatchCollection *collection, const json_t *quiz, Error *error)
{
    const char *deck = text_in(quiz, "anki");
    bool ok =
        collection_write(collection, &(Buffer){.data = (char *)deck, .size = strlen(deck)}, error);
    int total = count_in(quiz, "total");
    if (!ok || collection_is_interrupted(collection) || collection->client.invocation->json)
        return ok;
    if (total == 0)
        warn("there are no mistakes to practise, so the deck is empty");
    else
        fprintf(stderr, "Wrote %d card%s. In Anki, choose File, then Import.\n", total,
                total == 1 ? "" : "s");
    return true;
}

static bool hold_quiz(MatchCollection *collection, Error *error)
{
    bool is_for_anki = collection->output[0];
    json_auto_t *memories = load_memories(error);
    if (!memories)
        return false;
    json_t *keys = json_pack("{sO sb}", "memories", memories, "anki", is_for_anki);
    json_auto_t *quiz = collection_follow_up(collection, keys, error);
    if (!quiz || (is_for_anki && !write_cards(collection, quiz, error)))
        return false;
    json_object_del(quiz, "anki");
    if (collection->client.invocation->json)
        print_json(json_incref(quiz));
    else if (!is_for_anki && !collection_is_interrupted(collection))
        return practise(&collection->client, quiz, memories, error);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    static const MatchStudy STUDY = {
        .request = "summary",
        .follow_up = "quiz",
        .title = "Quiz",
        .output_option = "cards",
        .output_help = "FILE: ask nothing, and write them all for Anki to import",
        .output_kind = FILE_CARDS,
        .work = hold_quiz,
    };
    return study_matches(&STUDY, invocation, error);
}

const Command QUIZ_COMMAND = {
    .name = "quiz",
    .operands = "FILE|FOLDER...",
    .summary =
        "Practise a player's own mistakes. Those that you miss come back sooner." ABOUT_MATCH_FILES,
    .examples = "  shesh quiz matches\n  shesh quiz matches --decision cube --kind holding --away "
                "3 --since 2026-06\n"
                "  shesh quiz matches --top 200 --cards blunders.tsv\n",
    .fewest_operands = 1,
    .most_operands = MAX_ARGUMENTS,
    .run = run,
};
