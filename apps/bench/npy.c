#include "apps/bench/npy.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

/* In bytes. The numbers start at a multiple of ALIGNMENT. */
enum { PREAMBLE = 10, ALIGNMENT = 64 };

void npy_write_header(const char *type, int64_t rows, int64_t columns, Buffer *out)
{
    char header[1024] = "";
    text_append(header, sizeof header, "{'descr': %s, 'fortran_order': False, 'shape': (", type);
    if (rows > 0)
        text_append(header, sizeof header, "%" PRId64 ", ", rows);
    text_append(header, sizeof header, "%" PRId64 "%s), }", columns, rows > 0 ? "" : ",");
    int length = ((PREAMBLE + (int)strlen(header)) / ALIGNMENT + 1) * ALIGNMENT - PREAMBLE;
    buffer_print(out, "\x93NUMPY\x01%c%c%c%-*s\n", 0, length % 256, length / 256, length - 1,
                 header);
}
