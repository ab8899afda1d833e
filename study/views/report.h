/* A report is one file that needs no server: the board's own drawing modules, from study/web, and
 * the JSON that they draw. `reports` is the text of a JSON list, whose items report.js describes.
 */
#pragma once

#include "base/buffer.h"

void write_report_page(Buffer *out, const char *reports);

/* The same page in an <iframe>, to be put into another page. A frame keeps the two pages' styles
 * apart, and its scripts run even when it is inserted through innerHTML. */
void write_report_frame(Buffer *out, const char *reports);
