/* Ear clipping. An ear is a convex corner whose triangle holds no other corner; cutting it off
 * leaves a polygon with one corner less, and a simple polygon always has one (Meisters, 1975).
 *
 * Two facts keep it far from quadratic. Only reflex corners can spoil an ear, so only they go into
 * a k-d tree. And a cut changes nothing for any corner but its two neighbours, so only they return
 * to the queue of candidates. */
#include "formats/triangulate.h"

#include "base/array.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    Point point;
    uint32_t previous, next;
    bool is_cut, is_queued;
} Corner;

/* A tree over a range of these has its root in the middle, and a subtree on either side. */
typedef struct {
    Point point;
    Point min, max; /* of the subtree */
    uint32_t corner;
    bool is_spent; /* no corner of the subtree is reflex any more */
} TreeNode;

typedef struct {
    Corner *corners;
    ARRAY(TreeNode) tree;
    U32Array queue;
    int64_t tests_left; /* bounds the time for a tangle that is no polygon at all */
} Clipper;

Vec3 polygon_area_normal(const Vec3 *corners, uint32_t count)
{
    Vec3 sum = {0};
    for (uint32_t i = 2; i < count; i++)
        sum = glms_vec3_add(sum, glms_vec3_cross(glms_vec3_sub(corners[i - 1], corners[0]),
                                                 glms_vec3_sub(corners[i], corners[0])));
    return sum;
}

/* The two axes of the view along the normal's largest component, from the front. */
typedef struct {
    int x, y;
} View;

static View view_along(Vec3 normal)
{
    Vec3 size = glms_vec3_abs(normal);
    int z = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    return normal.raw[z] > 0 ? (View){(z + 1) % 3, (z + 2) % 3} : (View){(z + 2) % 3, (z + 1) % 3};
}

static Point project(View view, Vec3 p)
{
    return (Point){p.raw[view.x], p.raw[view.y]};
}

/* Positive where a, b, c turn left. */
static double turn(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double turn_at(const Corner *corners, uint32_t i)
{
    return turn(corners[corners[i].previous].point, corners[i].point,
                corners[corners[i].next].point);
}

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_x(const void *a, const void *b)
{
    Point p = ((const TreeNode *)a)->point;
    Point q = ((const TreeNode *)b)->point;
    return p.x != q.x ? compare(p.x, q.x) : compare(p.y, q.y);
}

static int compare_y(const void *a, const void *b)
{
    Point p = ((const TreeNode *)a)->point;
    Point q = ((const TreeNode *)b)->point;
    return p.y != q.y ? compare(p.y, q.y) : compare(p.x, q.x);
}

static void build_tree(TreeNode *nodes, size_t count)
{
    if (count == 0)
        return;
    Point min = nodes[0].point;
    Point max = min;
    for (size_t i = 1; i < count; i++) {
        min = (Point){MIN(min.x, nodes[i].point.x), MIN(min.y, nodes[i].point.y)};
        max = (Point){MAX(max.x, nodes[i].point.x), MAX(max.y, nodes[i].point.y)};
    }
    array_sort_items(nodes, count, sizeof *nodes,
                     max.x - min.x > max.y - min.y ? compare_x : compare_y);
    size_t middle = count / 2;
    nodes[middle].min = min;
    nodes[middle].max = max;
    build_tree(nodes, middle);
    build_tree(nodes + middle + 1, count - middle - 1);
}

/* A point on an edge counts, but not one on a corner: a polygon with a hole passes twice through
 * both ends of the bridge that leads to it. */
static bool triangle_holds(const Point t[3], Point p)
{
    for (int i = 0; i < 3; i++)
        if (turn(t[i], t[(i + 1) % 3], p) < 0 || (t[i].x == p.x && t[i].y == p.y))
            return false;
    return true;
}

static bool box_may_touch(const TreeNode *box, const Point t[3])
{
    if (box->min.x == box->max.x && box->min.y == box->max.y) /* however many corners lie there */
        return triangle_holds(t, box->min);
    if (MAX(t[0].x, MAX(t[1].x, t[2].x)) < box->min.x ||
        MIN(t[0].x, MIN(t[1].x, t[2].x)) > box->max.x ||
        MAX(t[0].y, MAX(t[1].y, t[2].y)) < box->min.y ||
        MIN(t[0].y, MIN(t[1].y, t[2].y)) > box->max.y)
        return false;
    for (int i = 0; i < 3; i++) {
        Point a = t[i];
        Point b = t[(i + 1) % 3];
        Point innermost = {b.y < a.y ? box->max.x : box->min.x,
                           b.x > a.x ? box->max.y : box->min.y};
        if (turn(a, b, innermost) < 0)
            return false;
    }
    return true;
}

static bool is_spent(const TreeNode *nodes, size_t count)
{
    return count == 0 || nodes[count / 2].is_spent;
}

static bool holds_reflex_corner(Clipper *clipper, TreeNode *nodes, size_t count, const Point t[3])
{
    if (is_spent(nodes, count) || clipper->tests_left-- < 0)
        return false;
    size_t middle = count / 2;
    TreeNode *root = &nodes[middle];
    if (!box_may_touch(root, t))
        return false;
    bool is_reflex =
        !clipper->corners[root->corner].is_cut && turn_at(clipper->corners, root->corner) <= 0;
    if ((is_reflex && triangle_holds(t, root->point)) ||
        holds_reflex_corner(clipper, nodes, middle, t) ||
        holds_reflex_corner(clipper, root + 1, count - middle - 1, t))
        return true;
    root->is_spent =
        !is_reflex && is_spent(nodes, middle) && is_spent(root + 1, count - middle - 1);
    return false;
}

static bool is_ear(Clipper *clipper, uint32_t i)
{
    const Corner *corners = clipper->corners;
    Point t[3] = {corners[corners[i].previous].point, corners[i].point,
                  corners[corners[i].next].point};
    double area = turn(t[0], t[1], t[2]);
    if (area == 0) /* a doubled corner or a spike can go; one that lies along an edge has to stay */
        return (t[0].x - t[1].x) * (t[2].x - t[1].x) + (t[0].y - t[1].y) * (t[2].y - t[1].y) >= 0;
    return area > 0 && !holds_reflex_corner(clipper, clipper->tree.items, clipper->tree.count, t);
}

/* A corner that was already waiting loses its turn. Cuts then go round the polygon evenly, where
 * otherwise they would make a fan of slivers. */
static void requeue(Clipper *clipper, uint32_t i)
{
    clipper->corners[i].is_queued = false;
    array_push(&clipper->queue, i);
}

static void cut(Clipper *clipper, uint32_t i, uint32_t triangle[3])
{
    Corner *corner = &clipper->corners[i];
    triangle[0] = corner->previous;
    triangle[1] = i;
    triangle[2] = corner->next;
    corner->is_cut = true;
    clipper->corners[corner->previous].next = corner->next;
    clipper->corners[corner->next].previous = corner->previous;
    requeue(clipper, corner->previous);
    requeue(clipper, corner->next);
}

/* Tries every corner that was queued before this round, and returns how many it cut. */
static uint32_t cut_one_round(Clipper *clipper, uint32_t most, uint32_t *indices)
{
    U32Array round = clipper->queue;
    clipper->queue = (U32Array){0};
    for (size_t at = 0; at < round.count; at++)
        clipper->corners[round.items[at]].is_queued = true;

    uint32_t cut_count = 0;
    for (size_t at = 0; at < round.count && cut_count < most; at++) {
        uint32_t i = round.items[at];
        bool has_turn = clipper->corners[i].is_queued && !clipper->corners[i].is_cut;
        clipper->corners[i].is_queued = false;
        if (has_turn && is_ear(clipper, i))
            cut(clipper, i, indices + 3 * cut_count++);
    }
    array_free(&round);
    return cut_count;
}

static void clip_ears(const Vec3 *points, uint32_t count, View view, uint32_t *indices)
{
    enum { TESTS_PER_CORNER = 1000 };
    Clipper clipper = {NEW(Corner, count), .tests_left = (int64_t)count * TESTS_PER_CORNER};
    for (uint32_t i = 0; i < count; i++) {
        clipper.corners[i] =
            (Corner){project(view, points[i]), (i + count - 1) % count, (i + 1) % count};
        array_push(&clipper.queue, i);
    }
    for (uint32_t i = 0; i < count; i++)
        if (turn_at(clipper.corners, i) <= 0)
            array_push(&clipper.tree, (TreeNode){clipper.corners[i].point, .corner = i});
    build_tree(clipper.tree.items, clipper.tree.count);

    for (uint32_t made = 0, first_left = 0; made < count - 2;) {
        if (clipper.queue.count) {
            made += cut_one_round(&clipper, count - 2 - made, indices + 3 * made);
        } else { /* no ear: what is left crosses itself, or has no area */
            while (clipper.corners[first_left].is_cut)
                first_left++;
            cut(&clipper, first_left, indices + 3 * made++);
        }
    }
    memory_free(clipper.corners);
    array_free(&clipper.tree);
    array_free(&clipper.queue);
}

static bool is_convex(const Vec3 *corners, uint32_t count, View view)
{
    Point a = project(view, corners[count - 2]);
    Point b = project(view, corners[count - 1]);
    for (uint32_t i = 0; i < count; i++) {
        Point c = project(view, corners[i]);
        if (turn(a, b, c) <= 0)
            return false;
        a = b;
        b = c;
    }
    return true;
}

void polygon_triangulate(const Vec3 *corners, uint32_t count, uint32_t *indices)
{
    ASSERT(count >= 3);
    View view = view_along(polygon_area_normal(corners, count));
    if (!is_convex(corners, count, view)) {
        clip_ears(corners, count, view, indices);
        return;
    }
    for (uint32_t i = 2; i < count; i++) {
        *indices++ = 0;
        *indices++ = i - 1;
        *indices++ = i;
    }
}
