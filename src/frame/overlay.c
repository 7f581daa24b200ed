#include "frame/overlay.h"

static float distance_to_segment(Vec2 point, Vec2 a, Vec2 b)
{
    Vec2 along = glms_vec2_sub(b, a);
    float length_squared = glms_vec2_norm2(along);
    float t =
        length_squared > 0 ? glms_vec2_dot(glms_vec2_sub(point, a), along) / length_squared : 0;
    return glms_vec2_distance(point, glms_vec2_lerp(a, b, CLAMP(t, 0, 1)));
}

static float distance_to_shape(const OverlayShape *shape, Vec2 point)
{
    if (shape->kind == OVERLAY_LINE)
        return fmaxf(
            distance_to_segment(point, shape->points[0], shape->points[1]) - shape->width / 2, 0);

    /* A point is inside a triangle when it is on the same side of all three edges. */
    float nearest = INFINITY;
    int sides = 0;
    for (int i = 0; i < 3; i++) {
        Vec2 a = shape->points[i];
        Vec2 b = shape->points[(i + 1) % 3];
        nearest = fminf(nearest, distance_to_segment(point, a, b));
        float side = glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(point, a));
        sides += (side > 0) - (side < 0);
    }
    return sides == 3 || sides == -3 ? 0 : nearest;
}

int32_t overlay_hit(const Overlay *overlay, Vec2 pixel, float reach)
{
    int32_t id = 0;
    for (size_t i = 0; i < overlay->count; i++) {
        float distance = distance_to_shape(&overlay->items[i], pixel);
        if (overlay->items[i].id && distance <= reach) {
            reach = distance;
            id = overlay->items[i].id;
        }
    }
    return id;
}
