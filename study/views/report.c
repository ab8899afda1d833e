#include "study/views/report.h"

#include "base/common.h"
#include "base/json/writer.h"
#include "base/os/embed.h"
#include "study/views/html.h"

EMBED(REPORT_HTML, "report/report.html");
EMBED(REPORT_CSS, "report/report.css");
EMBED(DIAGRAM_CSS, "diagram.css");
EMBED(FIGURES_CSS, "figures.css");
EMBED(DOM_JS, "dom.js");
EMBED(PHRASES_JS, "phrases.js");
EMBED(REASON_PHRASES_JS, "reason_strings.js");
EMBED(LANGUAGE_JS, "report/language.js");
EMBED(DIAGRAM_JS, "diagram.js");
EMBED(DECISION_JS, "decision_figures.js");
EMBED(REVIEW_JS, "review_figures.js");
EMBED(PROFILE_JS, "profile_figures.js");
EMBED(REPORT_JS, "report/report.js");

/* A page that is opened from a file may not import modules. So they are joined into one, without
 * their lines of imports, and no two of them may declare the same name. */
static void write_module(Buffer *out, const char *module)
{
    for (const char *line = module; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (strncmp(line, "import ", strlen("import ")) != 0)
            buffer_write(out, line, length);
        line += length;
    }
}

/* Without a "<", nothing that a user wrote can end the script that holds it. */
static void write_data(Buffer *out, json_t *data)
{
    char *text = json_line(json_incref(data));
    const char *rest = text ? text : "";
    out->exhausted |= !text;
    for (const char *mark; (mark = strchr(rest, '<')); rest = mark + 1)
        buffer_print(out, "%.*s\\u003c", (int)(mark - rest), rest);
    buffer_write(out, rest, strlen(rest));
    free(text);
}

void write_drawn_page(Buffer *out, json_t *data, const char *style, const char *const *modules)
{
    buffer_print(out, "%s<style>\n%s%s%s</style>\n", REPORT_HTML, FIGURES_CSS, REPORT_CSS, style);
    buffer_print(out, "<script type=\"application/json\" id=\"data\">");
    write_data(out, data);
    buffer_print(out, "</script>\n<script type=\"module\">\n%s", DOM_JS);
    for (; *modules; modules++)
        write_module(out, *modules);
    buffer_print(out, "</script>\n</html>\n");
}

void write_report_page(Buffer *out, json_t *reports)
{
    const char *const modules[] = {PHRASES_JS, REASON_PHRASES_JS, LANGUAGE_JS,
                                   DIAGRAM_JS, DECISION_JS,       REVIEW_JS,
                                   PROFILE_JS, REPORT_JS,         NULL};
    write_drawn_page(out, reports, DIAGRAM_CSS, modules);
}

void write_report_frame(Buffer *out, json_t *reports)
{
    FREED_BY(buffer_free) Buffer page = {0};
    write_report_page(&page, reports);
    out->exhausted |= page.exhausted;
    buffer_print(
        out, "<iframe title=\"Report\" width=\"100%%\" height=\"800\" frameborder=\"0\" srcdoc=\"");
    html_text(out, buffer_text(&page));
    buffer_print(out, "\"></iframe>\n");
}
