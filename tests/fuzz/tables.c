#include "tests/fuzz/fuzzing.h"

#include "eval/cube/met_file.h"

/* A table that is accepted gives a chance for every score that it covers. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Met met;
    if (!met_read((Reader){(const char *)data, size}, &met, &(Error){0}))
        return 0;
    require(met.length >= 1 && met.length <= LONGEST_MATCH);
    for (int own = 0; own < met.length; own++) {
        for (int opp = 0; opp < met.length; opp++) {
            float chance = match_winning_chance(&met, (Score){met.length, own, opp}, 0);
            require(chance >= 0 && chance <= 1);
        }
    }
    return 0;
}
