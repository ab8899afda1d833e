#include "apps/train/page.h"

#include "base/common.h"

#include <math.h>

enum { COLOURS = 9 }; /* in page.css */

/* Values from `low` to `high` run from pixel `from` to pixel `to`, with a tick at each step. */
typedef struct {
    double low, high, step;
    double from, to;
} Scale;

static Scale scale_for(double low, double high, double from, double to)
{
    double rough = MAX(high - low, MAX(fabs(high), 1e-3) / 50) / 4;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power     ? 10
                           : rough > 2.5 * power ? 5
                           : rough > 2 * power   ? 2.5
                                                 : 2);
    low = floor(low / step) * step;
    return (Scale){low, MAX(ceil(high / step) * step, low + step), step, from, to};
}

static double pixel(Scale scale, double value)
{
    double share = (value - scale.low) / (scale.high - scale.low);
    return scale.from + CLAMP(share, 0, 1) * (scale.to - scale.from);
}

static int ticks(Scale scale)
{
    return (int)lround((scale.high - scale.low) / scale.step);
}

static void draw_axes(Buffer *out, Scale x, Scale y, const char *x_label)
{
    for (int i = 0; i <= ticks(y); i++) {
        double value = (round(y.low / y.step) + i) * y.step + 0.0;
        double at = pixel(y, value);
        buffer_print(out,
                     "<line x1=\"%g\" x2=\"%g\" y1=\"%.1f\" y2=\"%.1f\"/><text x=\"%g\" y=\"%.1f\" "
                     "text-anchor=\"end\">%g</text>",
                     x.from, x.to, at, at, x.from - 6, at + 4, value);
    }
    for (int i = 0; i <= ticks(x); i++)
        buffer_print(out, "<text x=\"%.1f\" y=\"%g\" text-anchor=\"middle\">%g</text>",
                     pixel(x, x.low + i * x.step), y.from + 16, x.low + i * x.step);
    buffer_print(out, "<text x=\"%g\" y=\"%g\" text-anchor=\"middle\">%s</text>",
                 (x.from + x.to) / 2, y.from + 32, x_label);
}

static const PlotPoint *points_of(const Series *series)
{
    return (const PlotPoint *)series->points.data;
}

static int length_of(const Series *series)
{
    return (int)(series->points.size / sizeof(PlotPoint));
}

static void draw_series(Buffer *out, Scale x, Scale y, const Series *series, int colour)
{
    const PlotPoint *points = points_of(series);
    int count = length_of(series);
    buffer_print(out, "<g class=\"series%d\">", colour);
    for (const PlotPoint *point = points; point < points + count; point++)
        if (point->spread > 0)
            buffer_print(out,
                         "<line class=\"spread\" x1=\"%.1f\" x2=\"%.1f\" y1=\"%.1f\" y2=\"%.1f\"/>",
                         pixel(x, point->x), pixel(x, point->x), pixel(y, point->y - point->spread),
                         pixel(y, point->y + point->spread));
    buffer_print(out, "<polyline points=\"");
    for (int i = 0; i < count; i++)
        buffer_print(out, "%.1f,%.1f ", pixel(x, points[i].x), pixel(y, points[i].y));
    buffer_print(out, "\"/><circle r=\"3\" cx=\"%.1f\" cy=\"%.1f\"/></g>",
                 pixel(x, points[count - 1].x), pixel(y, points[count - 1].y));
}

static void draw_figure(Buffer *out, const Plot *plot, Scale x, Scale y, const Series *series,
                        int count)
{
    buffer_print(out, "<figure><figcaption>");
    html_text(out, plot->title);
    buffer_print(out, "</figcaption><svg class=\"plot\" viewBox=\"0 0 480 230\" role=\"img\">");
    draw_axes(out, x, y, plot->x_label);
    for (int i = count - 1; i >= 0; i--) /* the first on top */
        if (length_of(&series[i]) > 0)
            draw_series(out, x, y, &series[i], i % COLOURS);
    buffer_print(out, "</svg><p class=\"legend\">");
    for (int i = 0; count > 1 && i < count; i++) {
        if (length_of(&series[i]) == 0)
            continue;
        buffer_print(out, "<span class=\"series%d\">&#9679; ", i % COLOURS);
        html_text(out, series[i].name);
        buffer_print(out, "</span>");
    }
    buffer_print(out, "</p></figure>\n");
}

void html_plot(Buffer *out, const Plot *plot, Series *series, int count)
{
    double right = -INFINITY;
    double low = plot->low < plot->high ? plot->low : INFINITY;
    double high = plot->low < plot->high ? plot->high : -INFINITY;
    for (const Series *one = series; one < series + count; one++) {
        for (int i = 0; i < length_of(one); i++) {
            PlotPoint point = points_of(one)[i];
            right = MAX(right, point.x);
            low = MIN(low, point.y - point.spread);
            high = MAX(high, point.y + point.spread);
        }
    }
    if (right >= 0)
        draw_figure(out, plot, scale_for(0, right, 52, 462), scale_for(low, high, 190, 10), series,
                    count);
    for (int i = 0; i < count; i++)
        buffer_free(&series[i].points);
}
