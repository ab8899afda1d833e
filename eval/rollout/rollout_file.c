#include "eval/rollout/rollout_file.h"

#include "base/archive.h"
#include "base/common.h"
#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"

#include <stdio.h>
#include <zlib.h>

static const ArchiveKind ROLLOUT_FILE = {"SHESHROL", 3, "rollout file", 200 << 20};

typedef struct {
    char xgid[MAX_FIELD_TEXT];
    Rules rules; /* what an XGID leaves out */
    RolloutSettings settings;
    int64_t judge, table; /* checksums of the net with the match equity table, and of that alone */
    bool is_by_built_in_net;
    int candidates;
} Header;

static const Field HEADER_FIELDS[] = {
    {"position", FIELD_TEXT, .offset = offsetof(Header, xgid)},
    {"triple", FIELD_WORD, offsetof(Header, rules.triple), .words = TRIPLE_NAMES},
    {"max-cube", FIELD_INT, offsetof(Header, rules.max_cube), .high = LARGEST_CUBE},
    {"max-cube-stated", FIELD_BOOL, .offset = offsetof(Header, rules.max_cube_stated)},
    {"cubeless", FIELD_BOOL, .offset = offsetof(Header, rules.cubeless)},
    {"jacoby", FIELD_BOOL, .offset = offsetof(Header, rules.jacoby)},
    {"beavers", FIELD_BOOL, .offset = offsetof(Header, rules.beavers)},
    {"seed", FIELD_INT64, offsetof(Header, settings.seed), .high = (double)INT64_MAX},
    {"plies", FIELD_INT, offsetof(Header, settings.plies), .high = MAX_PLIES},
    {"cube-plies", FIELD_INT, offsetof(Header, settings.cube_plies), .high = MAX_PLIES},
    {"early-plies", FIELD_INT, offsetof(Header, settings.early_plies), .high = MAX_PLIES},
    {"early-turns", FIELD_INT, offsetof(Header, settings.early_turns), .high = 1000},
    {"breadth", FIELD_WORD, offsetof(Header, settings.breadth), .words = BREADTH_NAMES},
    {"truncate", FIELD_INT, offsetof(Header, settings.truncate), .high = 1000},
    {"no-tables", FIELD_BOOL, .offset = offsetof(Header, settings.no_tables)},
    {"no-variance-reduction", FIELD_BOOL,
     .offset = offsetof(Header, settings.no_variance_reduction)},
    {"judge", FIELD_INT64, offsetof(Header, judge), .high = UINT32_MAX},
    {"table", FIELD_INT64, offsetof(Header, table), .high = UINT32_MAX},
    {"built-in-net", FIELD_BOOL, .offset = offsetof(Header, is_by_built_in_net)},
    {"candidates", FIELD_INT, offsetof(Header, candidates), .low = 1, .high = MAX_CANDIDATES},
    {0},
};

/* A release replaces its built-in nets, and their rollouts must outlive them. This is the checksum
 * of every net that has been built in, oldest first. Append that of each new one. */
static const struct {
    const char *name;
    uint32_t checksum;
} RELEASED_NETS[] = {
    {"default", 0x78beb1b3}, {"default", 0x10dbc614}, {"default", 0xb5d78e94},
    {"default", 0xdb190fd8}, {"default", 0x44dfab65}, {"fast", 0x61512fbe},
    {"default", 0xbc29e070}, {"fast", 0xec925339},    {"default", 0x539a1d74},
    {"fast", 0x39776d3a},    {"default", 0xc7a30f4f}, {"default", 0x567d35cf},
    {"fast", 0xdd45eccd},    {"default", 0x914878b0},
};

static uLong net_checksum(const Model *model)
{
    const Net *net = &model->main;
    return crc32_z(0, (const Bytef *)net->weights, net->weight_count * sizeof(float));
}

static int64_t with_table(uLong net_checksum, const Met *met)
{
    return (int64_t)crc32_z(net_checksum, (const Bytef *)met, sizeof *met);
}

int64_t engine_fingerprint(const Engine *engine)
{
    return with_table(net_checksum(engine->model), engine->met);
}

/* The place in RELEASED_NETS of the net that has this fingerprint with the table, or -1. */
static int release_of(int64_t judge, const Met *met)
{
    for (int i = 0; i < COUNT_OF(RELEASED_NETS); i++)
        if (judge == with_table(RELEASED_NETS[i].checksum, met))
            return i;
    return -1;
}

/* Only the same net may go on with a rollout, or a later release of the same built-in net. */
static bool check_judge(const Header *header, const Engine *engine, Error *error)
{
    if (header->judge == engine_fingerprint(engine))
        return true;
    int then = release_of(header->judge, engine->met);
    int now = release_of(engine_fingerprint(engine), engine->met);
    if (then < 0 && header->is_by_built_in_net && header->table == with_table(0, engine->met))
        return bad_input(error, "it was made with another net, which a later release has built in");
    if (then < 0)
        return bad_input(error, "it was made with another net or match equity table: give the same "
                                "--weights and --met");
    const char *name = RELEASED_NETS[then].name;
    return (now > then && strcmp(RELEASED_NETS[now].name, name) == 0) ||
           bad_input(error, "it was made with another net, the built-in '%s': give --weights %s",
                     name, name);
}

static void pack_header(const Rollout *rollout, const Engine *engine, Buffer *content)
{
    Header header = {.rules = rollout->position.rules,
                     .settings = rollout->settings,
                     .judge = engine_fingerprint(engine),
                     .table = with_table(0, engine->met),
                     .is_by_built_in_net = engine->model->is_built_in,
                     .candidates = rollout->count};
    snprintf(header.xgid, sizeof header.xgid, "%s", xgid(&rollout->position).text);
    fields_pack(HEADER_FIELDS, &header, content);
}

bool rollout_save(const Rollout *rollout, const Engine *engine, const char *path, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    pack_header(rollout, engine, &content);
    for (int i = 0; i < rollout->count; i++) {
        const Candidate *candidate = &rollout->candidates[i];
        uint32_t trials = trials_done(candidate);
        buffer_print(&content, "%s%c", play_text(&candidate->play).text, '\0');
        buffer_write(&content, &trials, sizeof trials);
        buffer_write(&content, candidate->trials.data, candidate->trials.size);
    }
    return archive_save(path, &ROLLOUT_FILE, &content, error);
}

static bool unpack_play(const Position *position, Reader *reader, Play *play, Error *error)
{
    const char *text = reader_string(reader, error);
    return text && (!is_rolled(position->dice) ||
                    play_parse(text, &position->board, position->dice, play, error));
}

static bool unpack_candidate(const Position *position, Reader *reader, Candidate *candidate,
                             Error *error)
{
    uint32_t trials = 0;
    if (!unpack_play(position, reader, &candidate->play, error) ||
        !reader_read(reader, &trials, sizeof trials, error))
        return false;
    if (trials < 1 || trials > MAX_TRIALS || trials > reader->left / sizeof(Trial))
        return bad_input(error, "a candidate cannot have %u trials", trials);
    char *space = buffer_extend(&candidate->trials, trials * sizeof(Trial));
    return space ? reader_read(reader, space, trials * sizeof(Trial), error) : out_of_memory(error);
}

/* Begins the rollout that the header describes, with its candidates still blank. */
static bool unpack_header(Reader *reader, Header *header, Rollout *rollout, Error *error)
{
    Position position;
    *header = (Header){.rules = rules_default(), .settings.cube_plies = -1};
    if (!fields_unpack(HEADER_FIELDS, reader, header, error) ||
        !stored_xgid_parse(header->xgid, &position, error))
        return false;
    if (header->settings.cube_plies < 0) /* before version 3, one depth served for both */
        header->settings.cube_plies = header->settings.plies;
    position.rules = header->rules;
    if (!position_check_playable(&position, error))
        return false;
    rollout_begin(rollout, &position, header->settings);
    if (header->candidates < 1 ||
        (!is_rolled(position.dice) && rollout->count != header->candidates))
        return bad_input(error, "its candidates do not fit its position");
    rollout->count = header->candidates;
    return true;
}

bool rollout_unpack(Rollout *rollout, const Engine *engine, Reader *reader, Error *error)
{
    Header header;
    *rollout = (Rollout){0};
    if (!unpack_header(reader, &header, rollout, error) || !check_judge(&header, engine, error))
        return false;
    rollout->has_trials_of_former_net = header.judge != engine_fingerprint(engine);
    for (int i = 0; i < rollout->count; i++)
        if (!unpack_candidate(&rollout->position, reader, &rollout->candidates[i], error))
            return false;
    return true;
}

bool rollout_load(Rollout *rollout, const Engine *engine, const char *path, Error *error)
{
    FREED_BY(buffer_free) Buffer content = {0};
    *rollout = (Rollout){0};
    return archive_load(path, &ROLLOUT_FILE, &content, error) &&
           (rollout_unpack(rollout, engine, &(Reader){content.data, content.size}, error) ||
            failed_in(error, "%s", path));
}

/* A share's run has these, then a saved rollout's header, its plays, and in a match the equity
 * table. Its results go trial by trial. */
typedef struct {
    int trials;
    int64_t net, met;
    bool is_in_floats;
} RunNotes;

static const Field RUN_FIELDS[] = {
    {"trials", FIELD_INT, offsetof(RunNotes, trials), .low = 1, .high = MAX_TRIALS},
    {"net", FIELD_INT64, offsetof(RunNotes, net), .high = UINT32_MAX},
    {"met", FIELD_INT64, offsetof(RunNotes, met), .high = UINT32_MAX},
    {"blas", FIELD_BOOL, .offset = offsetof(RunNotes, is_in_floats)},
    {0},
};

bool set_rollout_share(json_t *answer, const Rollout *rollout, const Engine *engine, Error *error)
{
    FREED_BY(share_free) Share share = {0};
    RunNotes notes = {.trials = rollout->all_trials,
                      .net = (int64_t)net_checksum(engine->model),
                      .met = with_table(0, engine->met),
                      .is_in_floats = engine->backend.multiplier};
    fields_pack(RUN_FIELDS, &notes, &share.run);
    pack_header(rollout, engine, &share.run);
    for (int i = 0; i < rollout->count; i++)
        buffer_print(&share.run, "%s%c", play_text(&rollout->candidates[i].play).text, '\0');
    if (is_match(rollout->position.score))
        buffer_write(&share.run, engine->met, sizeof(Met));
    for (int trial = 0; trial < rollout_trials(rollout); trial++)
        for (int i = 0; i < rollout->count; i++)
            buffer_write(&share.results, trial_of(&rollout->candidates[i], trial), sizeof(Trial));
    return set_share(answer, "rollout", rollout->part, &share, error);
}

static bool unpack_run(Reader run, RunNotes *notes, Rollout *rollout, Met *met, Error *error)
{
    Header header;
    if (!fields_unpack(RUN_FIELDS, &run, notes, error) ||
        !unpack_header(&run, &header, rollout, error))
        return false;
    for (int i = 0; i < rollout->count; i++)
        if (!unpack_play(&rollout->position, &run, &rollout->candidates[i].play, error))
            return false;
    *met = KAZAROSS_XG2;
    return !is_match(rollout->position.score) ||
           (reader_read(&run, met, sizeof *met, error) &&
            (met->length <= LONGEST_MATCH || bad_input(error, "the share is damaged")) &&
            met_covers(met, rollout->position.score, error));
}

bool rollout_merge(const json_t *shares, bool is_partial, Rollout *rollout, Met *met, Error *error)
{
    FREED_BY(share_free) Share whole;
    RunNotes notes = {0};
    Part last;
    *rollout = (Rollout){0};
    if (!join_shares(shares, "rollout", is_partial, &whole, &last, error) ||
        !unpack_run(buffer_reader(&whole.run), &notes, rollout, met, error))
        return false;
    size_t count = (size_t)part_end(last, notes.trials) * rollout->count;
    if (count == 0 || whole.results.size != count * sizeof(Trial))
        return bad_input(error, "the shares do not have the trials that they should");
    for (size_t i = 0; i < count; i++) {
        Buffer *trials = &rollout->candidates[i % rollout->count].trials;
        buffer_write(trials, whole.results.data + i * sizeof(Trial), sizeof(Trial));
        if (trials->exhausted)
            return out_of_memory(error);
    }
    return true;
}
