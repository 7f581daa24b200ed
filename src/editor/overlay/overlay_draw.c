#include "editor/overlay/overlay_draw.h"

enum { CIRCLE_SEGMENTS = 48 };

const uint32_t axis_colors[3] = {0xF0475AFF, 0x7FC92EFF, 0x3D8BF5FF};

void overlay_draw_line(const OverlayDraw *pen, Vec2 a, Vec2 b)
{
    array_push(pen->overlay, (OverlayShape){OVERLAY_LINE, {a, b}, pen->width, pen->color, pen->id});
}

void overlay_draw_disc(const OverlayDraw *pen, Vec2 center, float radius)
{
    OverlayDraw wide = *pen;
    wide.width = 2 * radius;
    overlay_draw_line(&wide, center, center);
}

static Vec2 ring_point(Vec2 center, float radius, int index)
{
    float radians = 2 * GLM_PIf * (float)index / CIRCLE_SEGMENTS;
    return VEC2(center.x + radius * cosf(radians), center.y + radius * sinf(radians));
}

void overlay_draw_ring(const OverlayDraw *pen, Vec2 center, float radius)
{
    int stride = radius < 16 ? 3 : 1;
    for (int i = 0; i < CIRCLE_SEGMENTS; i += stride)
        overlay_draw_line(pen, ring_point(center, radius, i),
                          ring_point(center, radius, i + stride));
}

void overlay_draw_triangle(const OverlayDraw *pen, Vec2 a, Vec2 b, Vec2 c)
{
    array_push(pen->overlay, (OverlayShape){OVERLAY_TRIANGLE, {a, b, c}, 0, pen->color, pen->id});
}

void overlay_draw_fill_rectangle(const OverlayDraw *pen, Vec2 a, Vec2 b)
{
    overlay_draw_triangle(pen, a, VEC2(b.x, a.y), b);
    overlay_draw_triangle(pen, a, b, VEC2(a.x, b.y));
}

void overlay_draw_rectangle(const OverlayDraw *pen, Vec2 a, Vec2 b)
{
    Vec2 corners[] = {a, VEC2(b.x, a.y), b, VEC2(a.x, b.y)};
    for (int i = 0; i < 4; i++)
        overlay_draw_line(pen, corners[i], corners[(i + 1) % 4]);
}

static float past_near_plane(const Camera *camera, Vec3 point)
{
    return camera_depth(camera, point) - camera->lens.near_clip;
}

void overlay_draw_world_line(const OverlayDraw *pen, Vec3 a, Vec3 b)
{
    float depth_a = past_near_plane(&pen->view->shown, a);
    float depth_b = past_near_plane(&pen->view->shown, b);
    if (!(depth_a > 0 || depth_b > 0))
        return;
    if (depth_a < 0)
        a = glms_vec3_lerp(a, b, depth_a / (depth_a - depth_b));
    else if (depth_b < 0)
        b = glms_vec3_lerp(a, b, depth_a / (depth_a - depth_b));
    Vec2 from;
    Vec2 to;
    if (view_project(pen->view, a, &from) && view_project(pen->view, b, &to))
        overlay_draw_line(pen, from, to);
}

void overlay_draw_world_triangle(const OverlayDraw *pen, Vec3 a, Vec3 b, Vec3 c)
{
    Vec2 corners[3];
    if (view_project(pen->view, a, &corners[0]) && view_project(pen->view, b, &corners[1]) &&
        view_project(pen->view, c, &corners[2]))
        overlay_draw_triangle(pen, corners[0], corners[1], corners[2]);
}

void overlay_draw_world_circle(const OverlayDraw *pen, Vec3 center, Vec3 u, Vec3 v)
{
    float step = 2 * GLM_PIf / CIRCLE_SEGMENTS;
    for (int i = 0; i < CIRCLE_SEGMENTS; i++)
        overlay_draw_world_line(pen, circle_point(center, u, v, step * (float)i),
                                circle_point(center, u, v, step * (float)(i + 1)));
}
