#include "eval/bearoff/bearoff.h"

#include "base/os/embed.h"

EMBED(BEAROFF_TABLES, "bearoff.bin");

const BearoffTables *bearoff_tables(void)
{
    return (const BearoffTables *)BEAROFF_TABLES;
}
