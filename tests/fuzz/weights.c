/* Both a whole file and its unpacked content, which a checksum would hide from the fuzzer. */
#include "tests/fuzz/fuzzing.h"

#include "eval/net/backend.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Reader reader = {(const char *)data, size};
    Error error;
    Model *model = model_from_file_content(reader, &error);
    model = model ? model : model_unpack(&reader, &error);
    Evaluator *evaluator = model ? evaluator_create(model, backend_fastest(), &error) : NULL;
    if (evaluator) {
        Board board = board_start();
        float wins = win_chance(evaluate_position(evaluator, &board).chances[HEAD_MONEY]);
        require(wins >= 0 && wins < 1.001F);
    }
    evaluator_destroy(evaluator);
    model_destroy(model);
    return 0;
}
