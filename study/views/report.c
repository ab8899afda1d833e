#include "study/views/report.h"

#include "base/common.h"
#include "base/os/embed.h"
#include "study/views/html.h"

EMBED(REPORT_HTML, "report/report.html");
EMBED(REPORT_CSS, "report/report.css");
EMBED(DIAGRAM_CSS, "diagram.css");
EMBED(FIGURES_CSS, "figures.css");
EMBED(DOM_JS, "dom.js");
EMBED(ENGLISH_JS, "report/english.js");
EMBED(DIAGRAM_JS, "diagram.js");
EMBED(DECISION_JS, "decision_figures.js");
EMBED(REVIEW_JS, "review_figures.js");
EMBED(PROFILE_JS, "profile_figures.js");
EMBED(REPORT_JS, "report/report.js");

/* A page that is opened from a file may not import modules. So they are joined into one, without
 * their lines of imports, and no two of them may declare the same name. */
static void write_modules(Buffer *out)
{
    const char *const modules[] = {DOM_JS,    ENGLISH_JS, DIAGRAM_JS, DECISION_JS,
                                   REVIEW_JS, PROFILE_JS, REPORT_JS};
    for (int i = 0; i < COUNT_OF(modules); i++) {
        for (const char *line = modules[i]; *line;) {
            size_t length = strcspn(line, "\n");
            length += line[length] == '\n';
            if (strncmp(line, "import ", strlen("import ")) != 0)
                buffer_write(out, line, length);
            line += length;
        }
    }
}

/* Without a "<", nothing that a user wrote can end the script that holds it. */
static void write_data(Buffer *out, const char *json)
{
    for (const char *mark; (mark = strchr(json, '<')); json = mark + 1)
        buffer_print(out, "%.*s\\u003c", (int)(mark - json), json);
    buffer_write(out, json, strlen(json));
}

void write_report_page(Buffer *out, const char *reports)
{
    buffer_print(out, "%s<style>\n%s%s%s</style>\n", REPORT_HTML, FIGURES_CSS, DIAGRAM_CSS,
                 REPORT_CSS);
    buffer_print(out, "<script type=\"application/json\" id=\"data\">");
    write_data(out, reports);
    buffer_print(out, "</script>\n<script type=\"module\">\n");
    write_modules(out);
    buffer_print(out, "</script>\n</html>\n");
}

void write_report_frame(Buffer *out, const char *reports)
{
    Buffer page = {0};
    write_report_page(&page, reports);
    out->exhausted |= page.exhausted;
    buffer_print(
        out, "<iframe title=\"Report\" width=\"100%%\" height=\"800\" frameborder=\"0\" srcdoc=\"");
    html_text(out, buffer_text(&page));
    buffer_print(out, "\"></iframe>\n");
    buffer_free(&page);
}
