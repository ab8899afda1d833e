/* The unpacked content of a checkpoint, or of a saved rollout. */
#include "tests/fuzz/fuzzing.h"

#include "eval/rollout_file.h"
#include "eval/shipped.h"
#include "train/checkpoint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Knowledge knowledge = {.met = &KAZAROSS_XG2};
    Rollout rollout;
    Error error;
    if (!knowledge.model)
        knowledge.model = model_open(FIXTURES "/version-1/latest.net", &error);
    trainer_destroy(
        checkpoint_unpack(&(Reader){(const char *)data, size}, (Workforce){&ALONE, 1}, &error));
    rollout_unpack(&rollout, &knowledge, &(Reader){(const char *)data, size}, &error);
    rollout_free(&rollout);
    return 0;
}
