/* A line sweeps upwards, and stops at every corner and crossing. Between two stops the edges keep
 * their order, so the inside is a row of spans, each between two edges. A span grows for as long as
 * it has the same two, and then becomes a trapezoid. */
#include "math/region.h"

enum { MOST_STEPS = 1 << 24 };

typedef struct {
    Vec2 low, high;
    int winding;      /* what passing it from left to right adds */
    uint32_t partner; /* 1 + the edge to its right, while it is the left side of a span */
    uint32_t wanted;  /* the same, above the line */
    double x;         /* for sorting */
} Edge;

/* Some of the points on one line, which are numbered from left to right. */
typedef struct {
    uint32_t first, last;
} Chain;

typedef struct {
    uint32_t left, right;
    Chain foot;
} Span;

typedef ARRAY(Span) Spans;

typedef struct {
    ARRAY(Edge) edges; /* from the lowest */
    size_t begun_count, steps;
    U32Array active;
    Spans open, wanted;
    ARRAY(float) xs;
    Region region;
} Sweep;

static double x_at(const Edge *edge, double y)
{
    if (y >= edge->high.y)
        return edge->high.x;
    double share = (y - edge->low.y) / ((double)edge->high.y - edge->low.y);
    return edge->low.x + share * ((double)edge->high.x - edge->low.x);
}

static Edge *active_edge(const Sweep *sweep, size_t index)
{
    return &sweep->edges.items[sweep->active.items[index]];
}

/* Gives the height of the next corner, or INFINITY. */
static float update_active(Sweep *sweep, float y)
{
    size_t kept = 0;
    while (sweep->begun_count < sweep->edges.count &&
           sweep->edges.items[sweep->begun_count].low.y <= y)
        array_push(&sweep->active, (uint32_t)sweep->begun_count++);
    float next = sweep->begun_count < sweep->edges.count
                     ? sweep->edges.items[sweep->begun_count].low.y
                     : INFINITY;
    for (size_t i = 0; i < sweep->active.count; i++) {
        if (active_edge(sweep, i)->high.y > y) {
            next = MIN(next, active_edge(sweep, i)->high.y);
            sweep->active.items[kept++] = sweep->active.items[i];
        }
    }
    sweep->active.count = kept;
    return next;
}

/* By insertion, since they are nearly in order. */
static void sort_active(Sweep *sweep, double y)
{
    uint32_t *items = sweep->active.items;
    for (size_t i = 0; i < sweep->active.count && sweep->steps++ < MOST_STEPS; i++) {
        uint32_t item = items[i];
        double x = active_edge(sweep, i)->x = x_at(active_edge(sweep, i), y);
        size_t at = i;
        for (; at > 0 && active_edge(sweep, at - 1)->x > x; at--, sweep->steps++)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Lowers `top` until no edges cross between it and `bottom`, and leaves them in order there. */
static float order_slab(Sweep *sweep, float bottom, float top)
{
    for (float tried = NAN; top != tried && sweep->steps < MOST_STEPS;) {
        tried = top;
        sort_active(sweep, ((double)bottom + tried) / 2);
        for (size_t i = 1; i < sweep->active.count; i++) {
            const Edge *a = active_edge(sweep, i - 1), *b = active_edge(sweep, i);
            double below = x_at(b, bottom) - x_at(a, bottom),
                   above = x_at(b, tried) - x_at(a, tried);
            if (below * above >= 0)
                continue;
            float crossing = (float)(bottom + ((double)tried - bottom) * below / (below - above));
            if (crossing > bottom)
                top = MIN(top, crossing);
        }
    }
    return top;
}

static void find_spans(Sweep *sweep, FillRule rule)
{
    int winding = 0;
    uint32_t left = 0;
    bool was_inside = false;
    sweep->wanted.count = 0;
    for (size_t i = 0; i < sweep->active.count; i++) {
        winding += active_edge(sweep, i)->winding;
        bool is_inside = rule == FILL_POSITIVE ? winding > 0 : winding != 0;
        if (is_inside && !was_inside)
            left = sweep->active.items[i];
        if (was_inside && !is_inside)
            array_push(&sweep->wanted, (Span){left, sweep->active.items[i]});
        was_inside = is_inside;
    }
    if (winding)
        sweep->wanted.count = 0;
    for (size_t i = 0; i < sweep->wanted.count; i++)
        sweep->edges.items[sweep->wanted.items[i].left].wanted = 1 + sweep->wanted.items[i].right;
}

static bool goes_on(const Sweep *sweep, Span span)
{
    const Edge *left = &sweep->edges.items[span.left];
    return left->partner == left->wanted;
}

static void note_corners(Sweep *sweep, const Spans *spans, float y)
{
    for (size_t i = 0; i < spans->count; i++) {
        if (goes_on(sweep, spans->items[i]))
            continue;
        array_push(&sweep->xs, (float)x_at(&sweep->edges.items[spans->items[i].left], y));
        array_push(&sweep->xs, (float)x_at(&sweep->edges.items[spans->items[i].right], y));
    }
}

static uint32_t find_point(const Sweep *sweep, uint32_t first, uint32_t edge, float y)
{
    float x = (float)x_at(&sweep->edges.items[edge], y);
    uint32_t last = (uint32_t)sweep->region.points.count - 1;
    while (first < last) {
        uint32_t middle = (first + last) / 2;
        if (sweep->region.points.items[middle].x < x)
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

/* With the corners of the spans across the line, so that no triangle ends on another's edge. */
static Chain chain_of(const Sweep *sweep, uint32_t first, Span span, float y)
{
    uint32_t a = find_point(sweep, first, span.left, y),
             b = find_point(sweep, first, span.right, y);
    return (Chain){MIN(a, b), MAX(a, b)};
}

static void add_trapezoid(Region *region, Chain foot, Chain head)
{
    while (foot.first < foot.last || head.first < head.last) {
        bool steps_foot = foot.last - foot.first > head.last - head.first;
        array_push(&region->indices, head.first);
        array_push(&region->indices, foot.first);
        array_push(&region->indices, steps_foot ? ++foot.first : ++head.first);
    }
}

/* Closes the spans that end at `y`, and opens those that begin. */
static void cross_line(Sweep *sweep, float y)
{
    Region *region = &sweep->region;
    uint32_t first = (uint32_t)region->points.count;
    sweep->xs.count = 0;
    note_corners(sweep, &sweep->open, y);
    note_corners(sweep, &sweep->wanted, y);
    array_sort(&sweep->xs, compare_floats);
    for (size_t i = 0; i < sweep->xs.count; i++)
        if (!i || sweep->xs.items[i] != sweep->xs.items[i - 1])
            array_push(&region->points, VEC2(sweep->xs.items[i], y));

    size_t kept = 0;
    for (size_t i = 0; i < sweep->open.count; i++) {
        Span span = sweep->open.items[i];
        if (goes_on(sweep, span)) {
            sweep->open.items[kept++] = span;
        } else {
            add_trapezoid(region, span.foot, chain_of(sweep, first, span, y));
            sweep->edges.items[span.left].partner = 0;
        }
    }
    sweep->open.count = kept;
    for (size_t i = 0; i < sweep->wanted.count; i++) {
        Span span = sweep->wanted.items[i];
        if (!goes_on(sweep, span))
            array_push(&sweep->open,
                       (Span){span.left, span.right, chain_of(sweep, first, span, y)});
        sweep->edges.items[span.left].partner = 1 + span.right;
        sweep->edges.items[span.left].wanted = 0;
    }
}

static int compare_edges(const void *a, const void *b)
{
    const Edge *first = a, *second = b;
    int order = compare_floats(&first->low.y, &second->low.y);
    return order ? order : compare_floats(&first->low.x, &second->low.x);
}

Region region_fill(const Segments *segments, FillRule rule)
{
    Sweep sweep = {0};
    for (size_t i = 0; i < segments->count; i++) {
        const Segment *s = &segments->items[i];
        if (s->from.y != s->to.y && isfinite(s->from.x + s->from.y + s->to.x + s->to.y))
            array_push(&sweep.edges, s->from.y < s->to.y ? (Edge){s->from, s->to, -1}
                                                         : (Edge){s->to, s->from, 1});
    }
    array_sort(&sweep.edges, compare_edges);

    float y = sweep.edges.count ? sweep.edges.items[0].low.y : INFINITY;
    while (y < INFINITY && sweep.steps < MOST_STEPS) {
        float next = order_slab(&sweep, y, update_active(&sweep, y));
        find_spans(&sweep, rule);
        cross_line(&sweep, y);
        y = next;
    }
    if (y < INFINITY)
        region_free(&sweep.region);
    array_free(&sweep.edges);
    array_free(&sweep.active);
    array_free(&sweep.open);
    array_free(&sweep.wanted);
    array_free(&sweep.xs);
    return sweep.region;
}

void region_free(Region *region)
{
    array_free(&region->points);
    array_free(&region->indices);
}

void segments_add_loop(Segments *segments, const Vec2 *corners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        array_push(segments, (Segment){corners[i], corners[(i + 1) % count]});
}

double loop_area(const Vec2 *corners, size_t count)
{
    double doubled = 0;
    for (size_t i = 0; i < count; i++) {
        Vec2 a = corners[i], b = corners[(i + 1) % count];
        doubled += (double)a.x * b.y - (double)a.y * b.x;
    }
    return doubled / 2;
}
