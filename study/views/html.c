#include "study/views/html.h"

#include <string.h>

void html_text(Buffer *out, const char *text)
{
    while (*text) {
        size_t plain = strcspn(text, "<>&\"'");
        buffer_write(out, text, plain);
        text += plain;
        if (*text)
            buffer_print(out, "&#%d;", *text++);
    }
}
