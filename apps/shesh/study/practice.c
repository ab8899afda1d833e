#include "apps/shesh/study/practice.h"

#include "apps/shesh/prompt.h"

enum { CARDS_BEFORE_RETRY = 5 };

typedef struct {
    Client *client;
    json_t *cards, *memories;
    LineReader input;
    int asked, right;
    bool has_quit;
} Practice;

static Path memories_path(void)
{
    Path folder = state_folder("shesh");
    return folder.text[0] ? path_in(folder.text, "quiz.json") : folder;
}

static bool are_memories(json_t *memories)
{
    const char *xgid = NULL;
    json_t *memory = NULL;
    json_object_foreach (memories, xgid, memory)
        if (json_unpack(memory, "{si si}", "streak", &(int){0}, "due", &(int){0}) != 0)
            return false;
    return json_is_object(memories);
}

json_t *load_memories(Error *error)
{
    Path path = memories_path();
    FREED_BY(buffer_free) Buffer text = {0};
    if (!file_exists(path.text))
        return json_object();
    if (!text_file_read(path.text, LARGEST_RECORD, &text, error))
        return NULL;
    json_auto_t *memories = json_loads(text.data, 0, NULL);
    if (are_memories(memories))
        return json_incref(memories);
    return null_because(
        bad_input(error,
                  "%.300s is damaged: it should give each XGID a 'streak' and a day when it is "
                  "'due'. Mend it, or move it away to start the practice afresh",
                  path.text));
}

static bool add_to_file(const char *xgid, json_t *memory, Error *error)
{
    json_auto_t *memories = load_memories(error);
    if (!memories)
        return false;
    json_object_set(memories, xgid, memory);
    Buffer text = {0};
    write_json(&text, memories);
    return file_write_and_free(memories_path().text, &text, error);
}

/* Quizzes that run at once take turns, and each reads the file again before it writes. The lock is
 * on the folder, because every write replaces the file. */
static bool remember(const char *xgid, json_t *memory, Error *error)
{
    Path folder = state_folder("shesh");
    if (!folder.text[0])
        return failed(error, "there is no home folder to keep your progress in");
    if (!folder_make_private(folder.text, error))
        return false;
    FREED_BY(file_unlock) Lock lock;
    file_wait_for_lock(folder.text, &lock);
    return add_to_file(xgid, memory, error);
}

static json_t *keys_of(const json_t *card)
{
    json_t *keys = json_pack("{ss sb sb}", "position", text_in(card, "xgid"), "text", true, "color",
                             wants_color());
    json_object_update(keys, json_object_get(card, "rules"));
    return keys;
}

static bool show_card(const json_t *card, char *prompt, size_t size, Error *error)
{
    bool is_take = strcmp(text_in(card, "kind"), "take") == 0;
    json_t *keys = keys_of(card);
    set_bool(keys, "swap", is_take);
    json_auto_t *shown = client_ask(&(Client){.request = "show"}, keys, (Reader){0}, error);
    if (!shown)
        return false;
    int dice[2] = {0};
    printf("%s", text_in(shown, "text"));
    if (json_unpack(json_object_get(shown, "dice"), "[ii]", &dice[0], &dice[1]) == 0)
        snprintf(prompt, size, "Your play for %d%d> ", dice[0], dice[1]);
    else if (is_take)
        snprintf(prompt, size, "You are doubled to %d. Take%s or pass> ",
                 2 * count_in(shown, "cube"), is_true_in(shown, "beavers") ? ", beaver" : "");
    else
        snprintf(prompt, size, "Double, or roll> ");
    return true;
}

static const char *cube_action_typed(const char *text)
{
    static const char *const WORDS[][2] = {{" double d redouble y yes ", "double"},
                                           {" roll r n no no double nd ", "no double"},
                                           {" take t accept ", "take"},
                                           {" pass p drop ", "pass"},
                                           {" beaver b ", "beaver"}};
    char word[32];
    snprintf(word, sizeof word, " %.28s ", text);
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        if (text_find(WORDS[i][0], word))
            return WORDS[i][1];
    return text;
}

/* Asks until the answer is one that the rules allow. NULL if the person skips or stops. */
static json_t *take_answer(Practice *practice, const json_t *card, const char *prompt)
{
    char line[MAX_FIELD_TEXT];
    while (!(practice->has_quit = !prompt_for_line(&practice->input, prompt, line))) {
        const char *text = text_trim(line);
        practice->has_quit = strcasecmp(text, "quit") == 0 || strcasecmp(text, "q") == 0;
        if (practice->has_quit || strcasecmp(text, "skip") == 0)
            return NULL;
        if (!*text)
            continue;
        Error error;
        json_t *keys = keys_of(card);
        bool is_play = strcmp(text_in(card, "kind"), "play") == 0;
        set_text(keys, is_play ? "play" : "action", is_play ? text : cube_action_typed(text));
        json_object_set(keys, "memory", json_object_get(practice->memories, text_in(card, "xgid")));
        json_t *decision = client_ask(practice->client, keys, (Reader){0}, &error);
        if (decision)
            return decision;
        printf("%s%s%s\nAnswer, or type 'skip' or 'quit'.\n", style(STYLE_RED), error.message,
               style(STYLE_PLAIN));
    }
    return NULL;
}

static void tell_cost(const json_t *card, const json_t *decision)
{
    if (is_true_in(decision, "right"))
        printf("%sRight.%s", style(STYLE_GREEN), style(STYLE_PLAIN));
    else
        printf("%sThat loses %.3f, so it will come back.%s", style(STYLE_RED),
               number_in(decision, "loss"), style(STYLE_PLAIN));
    printf(" In game %d against %s you chose %s, which lost %.3f.\n%s", count_in(card, "game"),
           text_in(card, "opponent"), text_in(card, "made"), number_in(card, "loss"),
           text_in(decision, "text"));
}

static bool deal_card(Practice *practice, size_t index, Error *error)
{
    json_t *card = json_array_get(practice->cards, index);
    size_t count = json_array_size(practice->cards);
    char prompt[64];
    printf("\n%sCard %zu of %zu%s\n", style(STYLE_BOLD), index + 1, count, style(STYLE_PLAIN));
    if (!show_card(card, prompt, sizeof prompt, error))
        return false;
    json_auto_t *decision = take_answer(practice, card, prompt);
    if (!decision)
        return true;
    practice->asked++;
    practice->right += is_true_in(decision, "right");
    if (!is_true_in(decision, "right"))
        json_array_insert(practice->cards, MIN(index + 1 + CARDS_BEFORE_RETRY, count), card);
    json_t *memory = json_object_get(decision, "memory");
    json_object_set(practice->memories, text_in(card, "xgid"), memory);
    if (!remember(text_in(card, "xgid"), memory, error))
        warn("this answer is not kept: %s", error->message);
    tell_cost(card, decision);
    return true;
}

bool practise(Client *client, const json_t *quiz, json_t *memories, Error *error)
{
    Practice practice = {
        .client = client, .cards = json_object_get(quiz, "cards"), .memories = memories};
    client->request = "decision";
    int total = count_in(quiz, "total");
    size_t due = json_array_size(practice.cards);
    printf("%s has %d mistake%s to practise, and %zu %s due.%s\n", text_in(quiz, "player"), total,
           total == 1 ? "" : "s", due, due == 1 ? "is" : "are",
           due > 0 ? " You are X. Type 'skip' or 'quit' at any time." : "");
    exit_on_interrupt("\n");
    bool ok = true;
    for (size_t i = 0; ok && !practice.has_quit && i < json_array_size(practice.cards); i++)
        ok = deal_card(&practice, i, error);
    if (practice.asked > 0)
        printf("\n%d right of %d.\n", practice.right, practice.asked);
    line_reader_free(&practice.input);
    return ok;
}
