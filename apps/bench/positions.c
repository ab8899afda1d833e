#include "api/views/json_game.h"
#include "apps/arena/bot_options.h"
#include "apps/bench/commands.h"
#include "apps/support/console.h"
#include "base/common.h"
#include "engine/formats/gnubg_id.h"
#include "eval/position_kind.h"
#include "eval/search/search_work.h"
#include "train/sampler.h"

typedef struct {
    Sampler sampler;
    int64_t count;
    int top;
    BotOptions bot_options;
    Progress progress;
} Export;

static const Field FIELDS[] = {
    {"count", FIELD_INT64, offsetof(Export, count), "how many positions", .low = 1, .high = 1e12},
    {"top", FIELD_INT, offsetof(Export, top), "how many plays to list for each", .low = 1,
     .high = MAX_PLAYS},
    {"varied", FIELD_REAL, offsetof(Export, sampler.varied),
     "share of games from made-up positions", .high = 1},
    {0},
};

static void describe(void *context, int64_t number, Searcher *searcher, void *result)
{
    Export *export = context;
    Position position = sample_position(&export->sampler, searcher, number);
    const Ranking *ranking =
        rank_plays(searcher, &position, &export->bot_options.settings.limits, NONE_NAMED);

    json_t *plays = json_array();
    for (int i = 0; i < MIN(export->top, ranking->count); i++) {
        json_t *play = json_play(&position.board, &ranking->plays[i].play);
        set_number(play, "equity", ranking->plays[0].equity - play_loss(ranking, i));
        set_integer(play, "plies", ranking->plays[i].plies);
        json_object_set_new(play, "probs", json_probs(ranking->plays[i].chances));
        json_array_append_new(plays, play);
    }
    json_t *line = json_position(&position);
    set_text(line, "position", gnubg_id(&position).text);
    set_text(line, "kind", POSITION_KIND_NAMES[position_kind(&position.board)]);
    set_bool(line, "cubeful", !position.rules.cubeless);
    json_object_set_new(line, "dice", json_dice(position.dice));
    json_object_set_new(line, "plays", plays);
    set_number(line, "other",
               ranking->plays[0].equity - play_loss(ranking, MIN(export->top, ranking->count - 1)));
    *(json_t **)result = line;
}

static bool print(void *context, int64_t number, void *result)
{
    Export *export = context;
    print_json(*(json_t **)result);
    progress_show(&export->progress, (double)(number + 1) / (double)export->count, "positions");
    return !ferror(stdout);
}

static void discard(void *result)
{
    json_decref(*(json_t **)result);
}

static bool run(Invocation *invocation, Error *error)
{
    Export export = {.count = 1000, .top = 8, .progress = progress_begin(0)};
    FieldGroup groups[] = {{"Positions", FIELDS, &export},
                           rules_options(&export.sampler.rules),
                           BOT_OPTION_GROUPS(&export.bot_options, 2),
                           {0}};
    bool ok = read_arguments(invocation, groups, error) &&
              check_given_rules(invocation, &export.sampler.rules, MONEY, error) &&
              bot_options_open(&export.bot_options, invocation, error);
    export.sampler.seed = (uint64_t)invocation->seed;
    SearchWork work = {0, export.count, sizeof(json_t *), &export, describe, print, discard};
    ok = ok && search_in_order(&export.bot_options.engine, invocation->threads, &work, error);
    progress_clear(&export.progress);
    bot_options_close(&export.bot_options);
    return ok;
}

const Command POSITIONS_COMMAND = {
    "positions",
    "",
    "Print self-play positions with the values of their plays, as JSON lines.\n"
    "Each comes from a game of its own. 'shesh-bench score' reads the result.",
    "  shesh-bench positions --count 10000 --cubeless --plies 1 > positions.jsonl\n",
    0,
    0,
    run};
