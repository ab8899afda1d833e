#include "tests/fuzz/fuzzing.h"

#include "records/mat.h"
#include "records/match_file.h"
#include "records/sgf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Match match;
    Buffer text = {0};
    if (match_read((Reader){(const char *)data, size}, &match, &(Error){0})) {
        mat_write(&match, &text);
        sgf_write(&match, &text);
    }
    buffer_free(&text);
    match_free(&match);
    return 0;
}
