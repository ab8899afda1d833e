#include "study/views/html.h"

#include "base/os/embed.h"

#include <string.h>

EMBED(STYLE, "html.css");

void html_text(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            buffer_print(out, "&#%d;", *text);
        else
            buffer_write(out, text, 1);
    }
}

void html_name(Buffer *out, const char *name)
{
    buffer_print(out, "<bdi>");
    html_text(out, name);
    buffer_print(out, "</bdi>");
}

void html_begin(Buffer *out, const char *title)
{
    buffer_print(out, "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                      "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">"
                      "<link rel=\"icon\" href=\"data:,\"><title>");
    html_text(out, title);
    buffer_print(out, "</title><style>%s</style></head>\n<body><h1>", STYLE);
    html_text(out, title);
    buffer_print(out, "</h1>\n");
}

void html_end(Buffer *out)
{
    buffer_print(out, "</body></html>\n");
}
