#include "eval/rollout_file.h"

#include "base/archive.h"
#include "base/common.h"
#include "engine/notation.h"
#include "engine/xgid.h"

#include <stdio.h>
#include <zlib.h>

static const ArchiveKind ROLLOUT_FILE = {"SHESHROL", 1, "rollout file", 200 << 20};

typedef struct {
    char xgid[MAX_FIELD_TEXT];
    Rules rules; /* what an XGID leaves out */
    RolloutSettings settings;
    int64_t judge;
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
    {"truncate", FIELD_INT, offsetof(Header, settings.truncate), .high = 1000},
    {"no-tables", FIELD_BOOL, .offset = offsetof(Header, settings.no_tables)},
    {"no-variance-reduction", FIELD_BOOL,
     .offset = offsetof(Header, settings.no_variance_reduction)},
    {"judge", FIELD_INT64, offsetof(Header, judge), .high = UINT32_MAX},
    {"candidates", FIELD_INT, offsetof(Header, candidates), .low = 1, .high = MAX_CANDIDATES},
    {0},
};

/* The checksums of the main nets that earlier releases had built in. */
static const uint32_t FORMER_NETS[] = {0x10dbc614, 0xb5d78e94};

static int64_t with_table(uLong net_checksum, const Met *met)
{
    return (int64_t)crc32_z(net_checksum, (const Bytef *)met, sizeof *met);
}

static int64_t fingerprint(const Knowledge *knowledge)
{
    const Net *net = &knowledge->model->main;
    return with_table(crc32_z(0, (const Bytef *)net->weights, net->weight_count * sizeof(float)),
                      knowledge->met);
}

static bool is_former_net(int64_t judge, const Met *met)
{
    bool is_found = false;
    for (int i = 0; i < COUNT_OF(FORMER_NETS); i++)
        is_found |= judge == with_table(FORMER_NETS[i], met);
    return is_found;
}

bool rollout_save(const Rollout *rollout, const Knowledge *knowledge, const char *path,
                  Error *error)
{
    Header header = {"", rollout->position.rules, rollout->settings, fingerprint(knowledge),
                     rollout->count};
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

bool rollout_unpack(Rollout *rollout, const Knowledge *knowledge, Reader *reader, Error *error)
{
    Header header = {.rules = rules_default()};
    Position position;
    *rollout = (Rollout){0};
    if (!fields_unpack(HEADER_FIELDS, reader, &header, error) ||
        !xgid_parse(header.xgid, &position, error))
        return false;
    position.rules = header.rules;
    if (!position_check_playable(&position, error))
        return false;
    bool has_other_judge = header.judge != fingerprint(knowledge);
    if (has_other_judge && !is_former_net(header.judge, knowledge->met))
        return bad_input(error, "it was made with another net or match equity table: give the same "
                                "--weights and --met");
    rollout_begin(rollout, &position, &header.settings);
    rollout->has_trials_of_former_net = has_other_judge;
    if (header.candidates < 1 || (!is_rolled(position.dice) && rollout->count != header.candidates))
        return bad_input(error, "its candidates do not fit its position");
    rollout->count = header.candidates;
    for (int i = 0; i < rollout->count; i++)
        if (!unpack_candidate(&position, reader, &rollout->candidates[i], error))
            return false;
    return true;
}

bool rollout_load(Rollout *rollout, const Knowledge *knowledge, const char *path, Error *error)
{
    Buffer content = {0};
    *rollout = (Rollout){0};
    bool ok = archive_load(path, &ROLLOUT_FILE, &content, error) &&
              (rollout_unpack(rollout, knowledge, &(Reader){content.data, content.size}, error) ||
               failed_in(error, "%s", path));
    buffer_free(&content);
    return ok;
}
