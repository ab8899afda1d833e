#include "base/file.h"
#include "cli/shesh/commands.h"
#include "cli/shesh/play/terminal.h"
#include "cli/support/console.h"
#include "cli/support/engine_options.h"
#include "cli/support/json.h"
#include "cli/support/table_options.h"
#include "records/match_file.h"

#include <inttypes.h>

typedef struct {
    Terminal terminal;
    int length, listed_rolls;
    char resume[MAX_FIELD_TEXT];
} Options;

#define AT(member) offsetof(Options, member)

static const Field FIELDS[] = {
    {"match", FIELD_INT, AT(length), "play a match to this length, not for money",
     .high = LONGEST_MATCH},
    {"level", FIELD_WORD, AT(terminal.sitting.level), "how well shesh plays", .words = LEVEL_NAMES},
    {"tutor", FIELD_BOOL, AT(terminal.tutors), .help = "warn before a blunder"},
    {"auto", FIELD_BOOL, AT(terminal.plays_forced),
     .help = "make forced plays, and pass turns with no play"},
    {"own-dice", FIELD_BOOL, AT(terminal.sitting.own_dice),
     .help = "type in real dice for both sides"},
    {"save", FIELD_TEXT, AT(terminal.file),
     .help = "FILE: keep the match in a .mat file as it goes"},
    {"resume", FIELD_TEXT, AT(resume), .help = "FILE: go on with a saved match"},
    {"list-dice", FIELD_INT, AT(listed_rolls),
     "do not play: list the rolls that --seed deals in so many games", .low = 1, .high = 1000},
    {0},
};

static void list_dice(const Invocation *invocation, Rules rules, int games)
{
    enum { LISTED_ROLLS = 200 };
    json_t *list = json_array();
    for (int number = 0; number < games; number++) {
        Game game = game_begin(rules, (Score){0});
        Buffer rolls = {0};
        for (int roll = 0; roll < LISTED_ROLLS; roll++) {
            game_roll(&game, deal_of_game((Deal){(uint64_t)invocation->seed, 0}, number));
            buffer_print(&rolls, "%s%d%d", roll ? " " : "", game.now.dice.high, game.now.dice.low);
            game_play(&game, &(Play){0});
        }
        bool person_starts = game_length(&game) > 0 && game_action(&game, 0)->seat == PERSON_SEAT;
        json_array_append_new(list, json_pack("{ss ss}", "starter", person_starts ? "you" : "shesh",
                                              "rolls", buffer_text(&rolls)));
        if (!invocation->json)
            printf("Game %d, %s first: %s\n", number + 1, person_starts ? "you" : "shesh",
                   buffer_text(&rolls));
        buffer_free(&rolls);
        game_free(&game);
    }
    if (invocation->json)
        print_json(json_pack("{sO}", "games", list));
    json_decref(list);
}

static bool sit_down(const Invocation *invocation, Options *options, Rules rules, Error *error)
{
    Terminal *terminal = &options->terminal;
    if (file_exists(terminal->file) && !is_same_file(terminal->file, options->resume))
        return bad_input(error, "%.200s exists: go on with --resume, or choose another name",
                         terminal->file);
    terminal->sitting.seed = invocation->seed;
    if (!options->resume[0])
        return sitting_begin(&terminal->sitting, rules, options->length, error);

    Buffer record = {0};
    bool ok = file_read(options->resume, LARGEST_MATCH_FILE, &record, error) &&
              (sitting_read(&terminal->sitting, (Reader){record.data, record.size}, error) ||
               failed_in(error, "%.200s", options->resume));
    buffer_free(&record);
    if (!terminal->file[0])
        memcpy(terminal->file, options->resume, sizeof terminal->file);
    return ok && apply_given(invocation, FIELDS, options, error); /* the level may change */
}

static bool play(const Invocation *invocation, Options *options, Engine *engine, Error *error)
{
    Terminal *terminal = &options->terminal;
    const Sitting *sitting = &terminal->sitting;
    terminal->advice = engine->effort;
    engine_check_rules(engine, sitting->match.rules);
    if (!met_covers(engine->knowledge.met, (Score){.length = sitting->match.length}, error) ||
        !(terminal->searcher = searcher_create(&engine->knowledge, invocation->threads, error)))
        return false;
    printf("You are X, moving from 24 down to 1, against shesh at level '%s'. Type 'help' for "
           "commands.\n",
           LEVEL_NAMES[sitting->level]);
    if (!sitting->own_dice)
        printf("The dice come from seed %" PRId64 ".\n", sitting->seed);
    bool ok = play_in_terminal(terminal, error);
    if (!sitting->own_dice)
        printf("To check the dice: shesh play --seed %" PRId64 " --list-dice %d%s\n", sitting->seed,
               match_game_count(&sitting->match),
               sitting->match.rules.opening == OPENING_REROLL ? " --opening reroll" : "");
    if (ok && terminal->file[0])
        printf("The match is in %s, for --resume or 'shesh analyze'.\n", terminal->file);
    if (invocation->json) {
        Score score = match_score(&sitting->match);
        print_json(json_pack("{s[ii] sb sI}", "score", score.opp, score.own, "finished",
                             is_match_over(score), "seed", (json_int_t)sitting->seed));
    }
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    Options options = {.terminal.sitting.level = LEVEL_COUNT - 1};
    Rules rules;
    Engine engine;
    OptionGroup groups[] = {
        {"Game", FIELDS, &options}, rules_options(&rules), engine_options(&engine, 2), {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              check_rules(invocation, &rules, options.length, error);
    if (ok && options.listed_rolls > 0)
        list_dice(invocation, rules, options.listed_rolls);
    else if (ok)
        ok = engine_open(&engine, invocation, error) &&
             sit_down(invocation, &options, rules, error) &&
             play(invocation, &options, &engine, error);
    searcher_destroy(options.terminal.searcher);
    match_free(&options.terminal.sitting.match);
    engine_close(&engine);
    return ok;
}

const Command PLAY_COMMAND = {
    "play",
    "",
    "Play against shesh in the terminal.\n--plies is the depth of hints and of the tutor; --level "
    "is that of your opponent.",
    "  shesh play --match 5 --level casual --tutor --auto\n"
    "  shesh play --cubeless --opening reroll --own-dice --save tonight.mat\n",
    0,
    0,
    run};
