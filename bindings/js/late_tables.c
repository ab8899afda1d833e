/* The bear-off tables, in place of eval/bearoff/tables.c. They are most of a page's download, so
 * they come late, and a request that missed them is asked again. */
#include "api/shesh.h"
#include "eval/bearoff/bearoff.h"

#include <zlib.h>

static BearoffTables tables;
static bool are_loaded, were_missed;

const BearoffTables *bearoff_tables(void)
{
    were_missed |= !are_loaded;
    return &tables;
}

/* Since the last call. */
SHESH_API bool shesh_missed_tables(void)
{
    bool missed = were_missed;
    were_missed = false;
    return missed;
}

SHESH_API bool shesh_read_tables(const unsigned char *packed, size_t packed_size)
{
    uLongf size = sizeof tables;
    are_loaded =
        uncompress((Bytef *)&tables, &size, packed, packed_size) == Z_OK && size == sizeof tables;
    return are_loaded;
}
