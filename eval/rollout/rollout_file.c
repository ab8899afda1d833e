#include "eval/rollout/rollout_file.h"

#include "base/archive.h"
#include "base/common.h"
#include "engine/formats/notation.h"
#include "engine/formats/xgid.h"

#include <stdio.h>
#include <zlib.h>

static const ArchiveKind ROLLOUT_FILE = {"SHESHROL", 2, "rollout file", 200 << 20};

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

/* Files of version 1 do not say whether their net was built in. These were, while it was written.
 */
static const uint32_t VERSION_1_NETS[] = {0x10dbc614, 0xb5d78e94, 0x44dfab65, 0x61512fbe};

static int64_t with_table(uLong net_checksum, const Met *met)
{
    return (int64_t)crc32_z(net_checksum, (const Bytef *)met, sizeof *met);
}

static int64_t fingerprint(const Engine *engine)
{
    const Net *net = &engine->model->main;
    return with_table(crc32_z(0, (const Bytef *)net->weights, net->weight_count * sizeof(float)),
                      engine->met);
}

/* A release replaces its built-in nets, and their rollouts must outlive them. */
static bool was_by_built_in_net(const Header *header, const Met *met)
{
    bool is_found = header->is_by_built_in_net && header->table == with_table(0, met);
    for (int i = 0; i < COUNT_OF(VERSION_1_NETS); i++)
        is_found |= header->judge == with_table(VERSION_1_NETS[i], met);
    return is_found;
}

bool rollout_save(const Rollout *rollout, const Engine *engine, const char *path, Error *error)
{
    Header header = {.rules = rollout->position.rules,
                     .settings = rollout->settings,
                     .judge = fingerprint(engine),
                     .table = with_table(0, engine->met),
                     .is_by_built_in_net = engine->model->is_built_in,
                     .candidates = rollout->count};
    snprintf(header.xgid, sizeof header.xgid, "%s", xgid(&rollout->position).text);
    Buffer content = {0};
    fields_pack(HEADER_FIELDS, &header, &content);
    for (int i = 0; i < rollout->count; i++) {
        const Candidate *candidate = &rollout->candidates[i];
        uint32_t trials = trials_done(candidate);
        buffer_print(&content, "%s%c", play_text(&candidate->play).text, '\0');
        buffer_write(&content, &trials, sizeof trials);
        buffer_write(&content, candidate->trials.data, candidate->trials.size);
    }
    bool ok = archive_save(path, &ROLLOUT_FILE, &content, error);
    buffer_free(&content);
    return ok;
}

static bool unpack_candidate(const Position *position, Reader *reader, Candidate *candidate,
                             Error *error)
{
    uint32_t trials = 0;
    const char *play = reader_string(reader, error);
    if (!play || !reader_read(reader, &trials, sizeof trials, error) ||
        (is_rolled(position->dice) &&
         !play_parse(play, &position->board, position->dice, &candidate->play, error)))
        return false;
    if (trials < 1 || trials > MAX_TRIALS || trials > reader->left / sizeof(Trial))
        return bad_input(error, "a candidate cannot have %u trials", trials);
    char *space = buffer_extend(&candidate->trials, trials * sizeof(Trial));
    return space ? reader_read(reader, space, trials * sizeof(Trial), error) : out_of_memory(error);
}

bool rollout_unpack(Rollout *rollout, const Engine *engine, Reader *reader, Error *error)
{
    Header header = {.rules = rules_default()};
    Position position;
    *rollout = (Rollout){0};
    if (!fields_unpack(HEADER_FIELDS, reader, &header, error) ||
        !stored_xgid_parse(header.xgid, &position, error))
        return false;
    position.rules = header.rules;
    if (!position_check_playable(&position, error))
        return false;
    bool has_other_judge = header.judge != fingerprint(engine);
    if (has_other_judge && !was_by_built_in_net(&header, engine->met))
        return bad_input(error, "it was made with another net or match equity table: give the same "
                                "--weights and --met");
    rollout_begin(rollout, &position, header.settings);
    rollout->has_trials_of_former_net = has_other_judge;
    if (header.candidates < 1 || (!is_rolled(position.dice) && rollout->count != header.candidates))
        return bad_input(error, "its candidates do not fit its position");
    rollout->count = header.candidates;
    for (int i = 0; i < rollout->count; i++)
        if (!unpack_candidate(&position, reader, &rollout->candidates[i], error))
            return false;
    return true;
}

bool rollout_load(Rollout *rollout, const Engine *engine, const char *path, Error *error)
{
    Buffer content = {0};
    *rollout = (Rollout){0};
    bool ok = archive_load(path, &ROLLOUT_FILE, &content, error) &&
              (rollout_unpack(rollout, engine, &(Reader){content.data, content.size}, error) ||
               failed_in(error, "%s", path));
    buffer_free(&content);
    return ok;
}
