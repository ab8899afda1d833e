#include "engine/formats/notation.h"

#include "base/text.h"

/* One checker's way: the points that are written, and where it hits. */
typedef struct {
    int points[MAX_STEPS + 1];
    int length;
    PointSet hits;
} Route;

Play play_in_order(const Play *play)
{
    Play sorted = *play;
    for (int i = 1; i < sorted.count; i++) {
        for (int j = i; j > 0; j--) {
            Step earlier = sorted.steps[j - 1];
            Step later = sorted.steps[j];
            if (later.from <= earlier.from)
                break;
            sorted.steps[j - 1] = later;
            sorted.steps[j] = earlier;
        }
    }
    return sorted;
}

static int end_of(const Route *route)
{
    return route->points[route->length - 1];
}

static int trace_routes(const Play *play, Route *routes)
{
    Play sorted = play_in_order(play);
    PointSet blots = play->hits;
    int count = 0;
    for (int i = 0; i < sorted.count; i++) {
        Step step = sorted.steps[i];
        int index = count - 1; /* the latest arrival goes on, so that a hitter can stay */
        while (index >= 0 && end_of(&routes[index]) != step.from)
            index--;
        Route *route = &routes[index >= 0 ? index : count++];
        if (index < 0)
            *route = (Route){{step.from}, 1, NO_POINTS};
        else if (!contains(route->hits, step.from))
            route->length--;
        route->points[route->length++] = step.to;
        route->hits |= blots & only(step.to);
        blots &= ~only(step.to);
    }
    return count;
}

static bool same_way(const Route *a, const Route *b)
{
    return a->length == b->length && memcmp(a->points, b->points, a->length * sizeof(int)) == 0;
}

/* Without printf, as every play of an answer is written. It returns the new end of the text. */
static char *write_point(char *end, int point, bool is_hit)
{
    if (point == BAR || point == OFF) {
        for (const char *name = point == BAR ? "bar" : "off"; *name; name++)
            *end++ = *name;
        return end;
    }
    if (point >= 10)
        *end++ = (char)('0' + point / 10);
    *end++ = (char)('0' + point % 10);
    if (is_hit)
        *end++ = '*';
    return end;
}

static void write_route(const Route *route, int times, PlayText *out)
{
    _Static_assert(sizeof out->text >= MAX_STEPS * sizeof "24*/23*", "the longest play fits");
    char *end = out->text + strlen(out->text);
    for (int i = 0; i < route->length; i++) {
        if (end > out->text)
            *end++ = i > 0 ? '/' : ' ';
        end = write_point(end, route->points[i], contains(route->hits, route->points[i]));
    }
    *end = '\0';
    if (times > 1)
        text_append(out->text, sizeof out->text, "(%d)", times);
}

static int precedence(const Route *route)
{
    return route->points[0] * PLACES + end_of(route);
}

PlayText play_text(const Play *play)
{
    Route routes[MAX_STEPS];
    PlayText out = {""};
    for (int left = trace_routes(play, routes); left > 0;) {
        Route first = routes[0];
        for (int i = 1; i < left; i++)
            if (precedence(&routes[i]) > precedence(&first))
                first = routes[i];
        int others = 0;
        for (int i = 0; i < left; i++) {
            if (same_way(&routes[i], &first))
                first.hits |= routes[i].hits;
            else
                routes[others++] = routes[i];
        }
        write_route(&first, left - others, &out);
        left = others;
    }
    return out;
}

PlayText play_text_stepwise(const Play *play)
{
    Play sorted = play_in_order(play);
    PointSet blots = play->hits;
    PlayText out = {""};
    for (int i = 0; i < sorted.count; i++) {
        Step step = sorted.steps[i];
        text_append(out.text, sizeof out.text, "%s%d/%d%s", i ? " " : "", step.from, step.to,
                    contains(blots, step.to) ? "*" : "");
        blots &= ~only(step.to);
    }
    return out;
}
