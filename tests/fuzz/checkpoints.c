/* The unpacked content of a checkpoint, or of a saved rollout. */
#include "tests/fuzz/fuzzing.h"

#include "eval/net/shipped.h"
#include "eval/rollout/rollout_file.h"
#include "train/checkpoint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Engine engine = {.met = &KAZAROSS_XG2};
    Rollout rollout;
    Error error;
    if (!engine.model)
        engine.model = model_open(FIXTURES "/version-1/latest.net", &error);
    trainer_destroy(
        checkpoint_unpack(&(Reader){(const char *)data, size}, (Parallelism){&ALONE, 1}, &error));
    rollout_unpack(&rollout, &engine, &(Reader){(const char *)data, size}, &error);
    rollout_free(&rollout);
    return 0;
}
