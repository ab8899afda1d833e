#include "apps/train/page.h"

#include "base/os/embed.h"

EMBED(STYLE, "page.css");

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
