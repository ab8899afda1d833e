/* A report is one file that needs no server: the board's own drawing modules, from study/web, and
 * the JSON that they draw. */
#pragma once

#include "base/buffer.h"
#include "base/json/values.h"

/* A page in the reports' style, to which `style` adds. The `modules` end with NULL. They may use
 * dom.js, and find the `data` in the element #data. */
void write_drawn_page(Buffer *out, json_t *data, const char *style, const char *const *modules);

/* `reports` is a list, whose items report.js describes. */
void write_report_page(Buffer *out, json_t *reports);

/* The same page in an <iframe>, to be put into another page. A frame keeps the two pages' styles
 * apart, and its scripts run even when it is inserted through innerHTML. */
void write_report_frame(Buffer *out, json_t *reports);
