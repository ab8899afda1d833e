#include "api/views/html.h"

#include "base/common.h"

#include <math.h>

static const char STYLE[] =
    "body{font:16px/1.5 system-ui,sans-serif;max-width:62rem;margin:2rem auto;padding:0 1rem;"
    "color:#26211c;background:#faf7f2}h1,h2,h3{line-height:1.2}code,pre{font-size:.85em;overflow-"
    "wrap:anywhere}"
    "table{border-collapse:collapse}td,th{padding:.2rem .8rem;text-align:left;border-bottom:1px "
    "solid #e4dccf}"
    ".grid{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(26rem,100%),1fr));gap:1."
    "5rem}"
    "figure{margin:0}figcaption{font-weight:600}svg{width:100%;height:auto}"
    ".plot text{font-size:11px;fill:#6b6257}.plot line{stroke:#e4dccf}.plot .spread{stroke:#dba38f}"
    ".plot polyline{fill:none;stroke:#b5452a;stroke-width:2}.plot circle{fill:#b5452a}"
    ".bad{color:#c0392b}.good{color:#1e7d45}";

void html_text(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            buffer_print(out, "&#%d;", *text);
        else
            buffer_write(out, text, 1);
    }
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

void html_plot(Buffer *out, const Plot *plot, const PlotPoint *points, int count)
{
    if (count == 0)
        return;
    double right = 0;
    double low = plot->low < plot->high ? plot->low : points[0].y;
    double high = plot->low < plot->high ? plot->high : points[0].y;
    for (int i = 0; i < count; i++) {
        right = MAX(right, points[i].x);
        low = MIN(low, points[i].y - points[i].spread);
        high = MAX(high, points[i].y + points[i].spread);
    }
    Scale x = scale_for(0, right, 52, 462);
    Scale y = scale_for(low, high, 190, 10);
    buffer_print(out, "<figure><figcaption>");
    html_text(out, plot->title);
    buffer_print(out, "</figcaption><svg class=\"plot\" viewBox=\"0 0 480 230\" role=\"img\">");
    draw_axes(out, x, y, plot->x_label);
    for (const PlotPoint *point = points; point < points + count; point++)
        if (point->spread > 0)
            buffer_print(out,
                         "<line class=\"spread\" x1=\"%.1f\" x2=\"%.1f\" y1=\"%.1f\" y2=\"%.1f\"/>",
                         pixel(x, point->x), pixel(x, point->x), pixel(y, point->y - point->spread),
                         pixel(y, point->y + point->spread));
    buffer_print(out, "<polyline points=\"");
    for (int i = 0; i < count; i++)
        buffer_print(out, "%.1f,%.1f ", pixel(x, points[i].x), pixel(y, points[i].y));
    buffer_print(out, "\"/><circle r=\"3\" cx=\"%.1f\" cy=\"%.1f\"/></svg></figure>\n",
                 pixel(x, points[count - 1].x), pixel(y, points[count - 1].y));
}
