/* The page of a training report. It has no scripts, and loads nothing from outside. */
#pragma once

#include "study/views/html.h"

void html_begin(Buffer *out, const char *title);
void html_end(Buffer *out);

typedef struct {
    double x, y;
    double spread; /* drawn as a bar above and below, if not 0 */
} PlotPoint;

typedef struct {
    const char *title, *x_label;
    double low, high; /* of the vertical axis; both 0 to fit the points */
} Plot;

typedef struct {
    const char *name; /* for the legend, which a lone series does without */
    Buffer points;    /* of PlotPoint */
} Series;

/* A line chart, as a figure with inline SVG. It frees the points, and draws nothing without any. */
void html_plot(Buffer *out, const Plot *plot, Series *series, int count);

static inline void add_point(Series *series, PlotPoint point)
{
    buffer_write(&series->points, &point, sizeof point);
}
