/* A checksum guards the archive, so the records inside it are also fuzzed on their own. */
#include "tests/fuzz/fuzzing.h"

#include "engine/formats/matches/xg.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Reader bytes = {(const char *)data, size};
    Match match;
    (is_xg_file(bytes) ? xg_read : xg_read_records)(bytes, &match, &(Error){0});
    match_free(&match);
    return 0;
}
