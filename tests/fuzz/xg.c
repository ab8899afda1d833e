/* A checksum guards the archive, so the records inside it are also fuzzed on their own. What
 * is left after the last whole record stands for the comments. */
#include "tests/fuzz/fuzzing.h"

#include "engine/formats/matches/rtf.h"
#include "engine/formats/matches/xg.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Reader bytes = {(const char *)data, size};
    enum { RECORD_SIZE = 2560 };
    Reader rest = {bytes.data + size - size % RECORD_SIZE, size % RECORD_SIZE};
    Match match;
    if (is_xg_file(bytes))
        xg_read(bytes, &match, &(Error){0});
    else
        xg_read_records(bytes, rest, &match, &(Error){0});
    match_free(&match);

    FREED_BY(buffer_free) Buffer rtf = {0};
    FREED_BY(buffer_free) Buffer text = {0};
    buffer_print(&rtf, "{\\rtf1");
    buffer_write(&rtf, rest.data, rest.left);
    require(rtf_to_text(buffer_reader(&rtf), &text, &(Error){0}));
    return 0;
}
