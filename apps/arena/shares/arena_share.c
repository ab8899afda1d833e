/* A share's run is the plan, then each bot, then the kinds of start. After the plan and after each
 * bot come more settings, which are only there to be compared. Its results are the Rounds. */
#include "apps/arena/shares/arena_share.h"

#include "api/settings.h"
#include "base/hash.h"
#include "base/text.h"
#include "engine/formats/xgid.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    ArenaPlan plan;
    int bots, kinds;
    bool has_starts;
} Header;

#define AT(member) offsetof(Header, member)

static const Field HEADER_FIELDS[] = {
    {"games", FIELD_INT64, AT(plan.games), .low = 1, .high = 1e10},
    {"match", FIELD_INT, AT(plan.match_length), .high = LONGEST_MATCH},
    {"seed", FIELD_INT64, AT(plan.seed), .high = (double)INT64_MAX},
    {"cubeless", FIELD_BOOL, .offset = AT(plan.rules.cubeless)},
    {"no-duplicate", FIELD_BOOL, .offset = AT(plan.no_duplicate)},
    {"no-luck", FIELD_BOOL, .offset = AT(plan.no_luck)},
    {"luck-plies", FIELD_INT, AT(plan.luck_plies), .high = MAX_PLIES},
    {"trials", FIELD_INT, AT(plan.difference_trials), .high = MAX_TRIALS},
    {"bots", FIELD_INT, AT(bots), .low = 2, .high = MAX_BOTS},
    {"starts", FIELD_BOOL, .offset = AT(has_starts)},
    {"kinds", FIELD_INT, AT(kinds), .high = MAX_START_KINDS},
    {0},
};

static const Field BOT_FIELDS[] = {
    {"bot", FIELD_TEXT, .offset = offsetof(BotSpec, name)},
    {"kind", FIELD_INT, offsetof(BotSpec, kind), .high = BOT_UBGI},
    {"weights", FIELD_TEXT, .offset = offsetof(BotSpec, weights)},
    {0},
};

static void write_engine(const Engine *engine, Buffer *run)
{
    const Net *net = &engine->model->main;
    buffer_print(run, "net = %" PRIx64 "\nmet = %" PRIx64 "\nblas = %s\n",
                 hash_bytes(0, net->weights, net->weight_count * sizeof(float)),
                 hash_bytes(0, engine->met, sizeof(Met)),
                 engine->backend.multiplier ? "yes" : "no");
}

static void write_starts(const StartList *starts, Buffer *run)
{
    uint64_t hash = 0;
    for (int i = 0; i < start_count(starts); i++) {
        char line[256];
        const ListedStart *start = start_at(starts, i);
        snprintf(line, sizeof line, "%s %d", xgid(&start->position).text, start->kind);
        hash = hash_bytes(hash, line, strlen(line));
    }
    buffer_print(run, "starts = %" PRIx64 "\n", hash);
}

bool set_arena_share(json_t *answer, const Arena *arena, Error *error)
{
    const ArenaPlan *plan = &arena->plan;
    FREED_BY(buffer_free) Buffer run = {0};
    Header header = {.plan = *plan,
                     .bots = arena->bot_count,
                     .kinds = plan->starts ? plan->starts->kind_count : 0,
                     .has_starts = plan->starts};
    fields_pack(HEADER_FIELDS, &header, &run);
    write_engine(&plan->referee, &run);
    if (plan->starts)
        write_starts(plan->starts, &run);
    fields_write(RULES_FIELDS, &plan->rules, &run);
    fields_pack(VARIANT_FIELDS, &plan->rules, &run);
    for (const BotSpec *bot = arena->bots; bot < arena->bots + arena->bot_count; bot++) {
        fields_pack(BOT_FIELDS, bot, &run);
        write_engine(&bot->engine, &run);
        buffer_print(&run, "program = %s\n", bot->target);
        fields_write(BOT_KEYS, bot, &run);
        fields_pack(SEARCH_SETTINGS, &bot->strength.limits, &run);
    }
    for (int i = 0; i < header.kinds; i++)
        buffer_print(&run, "%s%c", plan->starts->kinds[i], '\0');
    return set_share(answer, "arena", plan->part, &(Share){run, *arena->rounds}, error);
}

static bool unpack_run(Reader run, MergedArena *merged, Error *error)
{
    Header header = {0};
    if (!fields_unpack(HEADER_FIELDS, &run, &header, error) || !reader_string(&run, error))
        return false;
    for (BotSpec *bot = merged->bots; bot < merged->bots + header.bots; bot++) {
        if (!fields_unpack(BOT_FIELDS, &run, bot, error) || !reader_string(&run, error))
            return false;
        text_make_printable(bot->name);
    }
    for (int i = 0; i < header.kinds; i++) {
        const char *kind = reader_string(&run, error);
        if (!kind)
            return false;
        snprintf(merged->starts.kinds[i], LONGEST_KIND, "%s", printable(kind).text);
    }
    merged->starts.kind_count = header.kinds;
    header.plan.starts = header.has_starts ? &merged->starts : NULL;
    merged->arena = (Arena){.plan = header.plan, .bot_count = header.bots, .bots = merged->bots};
    return header.bots > 0 || bad_input(error, "the shares name no bots");
}

bool arena_merge(const json_t *shares, MergedArena *merged, Error *error)
{
    FREED_BY(share_free) Share whole;
    Arena *arena = &merged->arena;
    if (!join_shares(shares, "arena", false, &whole, &(Part){0}, error) ||
        !unpack_run(buffer_reader(&whole.run), merged, error))
        return false;
    arena_pair_bots(arena);
    int64_t count = rounds_of_each_duel(&arena->plan) * arena->duel_count;
    if (whole.results.size != (uint64_t)count * sizeof(Round))
        return bad_input(error, "the shares do not have the games that they should");
    for (int64_t i = 0; i < count; i++) {
        const Round *round = (const Round *)whole.results.data + i;
        if (round->played < 1 || round->played > ROUND_LENGTH || round->kind < NO_KIND ||
            round->kind >= merged->starts.kind_count)
            return bad_input(error, "the shares are damaged");
        duel_add(&arena->duels[i % arena->duel_count], round);
    }
    return true;
}
