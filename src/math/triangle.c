#include "math/triangle.h"

#include "math/ray.h"

/* Each of four cuts adds at most one corner to a triangle; the rest is room for rounding. */
typedef struct {
    Vec3 corners[16];
    size_t count;
} Polygon;

static Polygon polygon_of(const Triangle *triangle)
{
    return (Polygon){{triangle->corners[0], triangle->corners[1], triangle->corners[2]}, 3};
}

/* Twice the area of a triangle seen from above; positive if it runs counter-clockwise. In doubles
 * it is all but exact, so no point slips between two triangles that share an edge. */
static double plan_area(Vec3 a, Vec3 b, Vec3 c)
{
    return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

/* Keeps what lies left of the line from `from` to `to`, seen from above (Sutherland-Hodgman). */
static Polygon cut(const Polygon *polygon, Vec3 from, Vec3 to)
{
    Polygon kept = {0};
    for (size_t i = 0; i < polygon->count && kept.count + 2 <= COUNT_OF(kept.corners); i++) {
        Vec3 a = polygon->corners[i];
        Vec3 b = polygon->corners[(i + 1) % polygon->count];
        double inside_a = plan_area(from, to, a);
        double inside_b = plan_area(from, to, b);
        if (inside_a >= 0)
            kept.corners[kept.count++] = a;
        if ((inside_a >= 0) != (inside_b >= 0))
            kept.corners[kept.count++] =
                glms_vec3_lerp(a, b, (float)(inside_a / (inside_a - inside_b)));
    }
    return kept;
}

float triangle_top_within(const Triangle *triangle, Box box)
{
    Polygon polygon = polygon_of(triangle);
    polygon = cut(&polygon, VEC3(box.min.x, 0, 0), VEC3(box.min.x, 0, 1));
    polygon = cut(&polygon, VEC3(box.max.x, 0, 1), VEC3(box.max.x, 0, 0));
    polygon = cut(&polygon, VEC3(1, 0, box.min.z), VEC3(0, 0, box.min.z));
    polygon = cut(&polygon, VEC3(0, 0, box.max.z), VEC3(1, 0, box.max.z));
    float top = -INFINITY;
    for (size_t i = 0; i < polygon.count; i++)
        top = MAX(top, polygon.corners[i].y);
    return top;
}

/* Both are flat, so the gap between them is least at a corner of where they overlap. */
float triangle_clearance(const Triangle *upper, const Triangle *lower)
{
    const Vec3 *corners = lower->corners;
    bool is_clockwise = plan_area(corners[0], corners[1], corners[2]) < 0;
    Vec3 a = corners[0];
    Vec3 b = corners[is_clockwise ? 2 : 1];
    Vec3 c = corners[is_clockwise ? 1 : 2];
    double area = plan_area(a, b, c);
    Vec3 normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    if (!(area > 1e-4 * glms_vec3_norm(normal)))
        return INFINITY;

    Polygon overlap = polygon_of(upper);
    overlap = cut(&overlap, a, b);
    overlap = cut(&overlap, b, c);
    overlap = cut(&overlap, c, a);
    Box bounds = triangle_bounds(lower);
    float least = INFINITY;
    for (size_t i = 0; i < overlap.count; i++) {
        Vec3 p = overlap.corners[i];
        double rise = (plan_area(a, p, c) * (b.y - a.y) + plan_area(a, b, p) * (c.y - a.y)) / area;
        least = MIN(least, p.y - CLAMP((float)(a.y + rise), bounds.min.y, bounds.max.y));
    }
    return least;
}

static bool pierces(const Triangle *edges, const Triangle *face)
{
    for (int i = 0; i < 3; i++) {
        Vec3 start = edges->corners[i];
        Ray edge = {start, glms_vec3_sub(edges->corners[(i + 1) % 3], start)};
        float t;
        if (ray_hit_triangle(edge, face->corners[0], face->corners[1], face->corners[2], &t) &&
            t <= 1)
            return true;
    }
    return false;
}

bool triangles_cross(const Triangle *a, const Triangle *b)
{
    return pierces(a, b) || pierces(b, a);
}

Vec3 triangle_normal(const Triangle *triangle)
{
    const Vec3 *c = triangle->corners;
    return vec3_normalize_or(glms_vec3_cross(glms_vec3_sub(c[1], c[0]), glms_vec3_sub(c[2], c[0])),
                             VEC3(0, 0, 0));
}

/* Two convex shapes are apart if their shadows are, on a face's normal or on the cross product of
 * an edge of each. So they touch from when the last shadows meet, until the first part. */
float triangle_sweep_box(const Triangle *triangle, Vec3 half, Vec3 direction, Vec3 *normal)
{
    const Vec3 *c = triangle->corners;
    float enter = -INFINITY, leave = INFINITY;
    for (int i = -4; i < 9; i++) {
        Vec3 axis =
            i == -4 ? triangle_normal(triangle)
            : i < 0 ? vec3_axis(i + 3)
                    : glms_vec3_cross(vec3_axis(i / 3), glms_vec3_sub(c[(i + 1) % 3], c[i % 3]));
        axis = vec3_normalize_or(axis, vec3_axis(0));
        Vec3 shadow =
            VEC3(glms_vec3_dot(c[0], axis), glms_vec3_dot(c[1], axis), glms_vec3_dot(c[2], axis));
        float radius = glms_vec3_dot(glms_vec3_abs(axis), half),
              speed = glms_vec3_dot(direction, axis);
        float low = glms_vec3_min(shadow) - radius, high = glms_vec3_max(shadow) + radius;
        if (fabsf(speed) < 1e-5F) {
            if (low >= 0 || high <= 0)
                return INFINITY;
            continue;
        }
        float meets = (speed > 0 ? low : high) / speed;
        leave = MIN(leave, (speed > 0 ? high : low) / speed);
        if (meets > enter) {
            enter = meets;
            *normal = speed > 0 ? glms_vec3_negate(axis) : axis;
        }
    }
    return enter <= leave && leave > 0 ? enter : INFINITY;
}
