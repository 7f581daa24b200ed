#include "editor/gizmo/gizmo.h"

/* A gizmo as one view sees it. */
typedef struct {
    const Gizmo *gizmo;
    Vec2 center;
    float radius; /* in metres */
    Vec3 toward_eye;
} Placed;

/* The cosine between an axis and the way to the eye. */
static float facing(const Placed *placed, int axis)
{
    return glms_vec3_dot(gizmo_axis(placed->gizmo, axis), placed->toward_eye);
}

static Vec3 arm(const Placed *placed, int axis, float length)
{
    return glms_vec3_scale(gizmo_axis(placed->gizmo, axis), length * placed->radius);
}

static Vec3 on_arm(const Placed *placed, int axis, float length)
{
    return glms_vec3_add(placed->gizmo->pivot, arm(placed, axis, length));
}

static void draw_cone(const Placed *placed, const OverlayDraw *pen, int axis)
{
    enum { SIDES = 12 };
    Vec3 base = on_arm(placed, axis, 0.8F);
    Vec3 u = arm(placed, axis + 1, 0.062F);
    Vec3 v = arm(placed, axis + 2, 0.062F);
    for (int i = 0; i < SIDES; i++) {
        Vec3 a = circle_point(base, u, v, 2 * GLM_PIf * (float)i / SIDES);
        Vec3 b = circle_point(base, u, v, 2 * GLM_PIf * (float)(i + 1) / SIDES);
        overlay_draw_world_triangle(pen, on_arm(placed, axis, 1), a, b);
        overlay_draw_world_triangle(pen, base, a, b);
    }
}

static void draw_square(const OverlayDraw *pen, Vec2 center, float half_side)
{
    overlay_draw_fill_rectangle(pen, glms_vec2_subs(center, half_side),
                                glms_vec2_adds(center, half_side));
}

static void draw_arm(const Placed *placed, const OverlayDraw *pen, int axis)
{
    if (fabsf(facing(placed, axis)) > 0.98F)
        return;
    Vec2 tip;
    overlay_draw_world_line(pen, on_arm(placed, axis, 0.2F), on_arm(placed, axis, 0.85F));
    if (placed->gizmo->mode == GIZMO_TRANSLATE)
        draw_cone(placed, pen, axis);
    else if (view_project(pen->view, on_arm(placed, axis, 0.88F), &tip))
        draw_square(pen, tip, 5.5F);
}

/* It lies in the quarter that is nearest to the viewer, so the three never cover each other. */
static void draw_plane(const Placed *placed, const OverlayDraw *pen, int normal)
{
    if (fabsf(facing(placed, normal)) < 0.2F)
        return;
    Vec3 u = arm(placed, normal + 1, facing(placed, normal + 1) < -0.01F ? -1 : 1);
    Vec3 v = arm(placed, normal + 2, facing(placed, normal + 2) < -0.01F ? -1 : 1);
    static const float spans[4][2] = {{0.3F, 0.3F}, {0.5F, 0.3F}, {0.5F, 0.5F}, {0.3F, 0.5F}};
    Vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = vec3_along(vec3_along(placed->gizmo->pivot, u, spans[i][0]), v, spans[i][1]);

    OverlayDraw fill = *pen;
    fill.color = with_opacity(pen->color, 0x70);
    overlay_draw_world_triangle(&fill, corners[0], corners[1], corners[2]);
    overlay_draw_world_triangle(&fill, corners[0], corners[2], corners[3]);
    OverlayDraw edge = *pen;
    edge.width = pen->width / 2;
    for (int i = 0; i < 4; i++)
        overlay_draw_world_line(&edge, corners[i], corners[(i + 1) % 4]);
}

/* Only the near half, as if drawn on a ball, unless it is seen face on or is being pulled. */
static void draw_ring(const Placed *placed, const OverlayDraw *pen, int axis, bool is_whole)
{
    enum { SEGMENTS = 32 };
    Vec3 pivot = placed->gizmo->pivot;
    Vec3 u = arm(placed, axis + 1, GIZMO_RING);
    Vec3 v = arm(placed, axis + 2, GIZMO_RING);
    if (is_whole || fabsf(facing(placed, axis)) > 0.95F) {
        overlay_draw_world_circle(pen, pivot, u, v);
        return;
    }
    float first = atan2f(facing(placed, axis + 2), facing(placed, axis + 1)) - GLM_PI_2f;
    for (int i = 0; i < SEGMENTS; i++)
        overlay_draw_world_line(
            pen, circle_point(pivot, u, v, first + GLM_PIf * (float)i / SEGMENTS),
            circle_point(pivot, u, v, first + GLM_PIf * (float)(i + 1) / SEGMENTS));
}

static void draw_center(const Placed *placed, const OverlayDraw *pen)
{
    OverlayDraw halo = *pen;
    halo.color = with_opacity(COLOR_DARK, 0x90);
    overlay_draw_disc(&halo, placed->center, 10);
    if (placed->gizmo->mode == GIZMO_TRANSLATE)
        overlay_draw_disc(pen, placed->center, 4.5F);
    else
        draw_square(pen, placed->center, 5.5F);
}

static void draw_handle(const Placed *placed, OverlayDraw pen, Handle handle, bool is_alone)
{
    GizmoMode mode = placed->gizmo->mode;
    if (handle == HANDLE_RIM) {
        pen.width *= 0.6F;
        if (mode != GIZMO_TRANSLATE)
            overlay_draw_ring(&pen, placed->center, GIZMO_RIM * GIZMO_RADIUS);
    } else if (mode == GIZMO_ROTATE) {
        if (handle <= HANDLE_Z)
            draw_ring(placed, &pen, (int)handle - HANDLE_X, is_alone);
    } else if (handle == HANDLE_CENTER) {
        draw_center(placed, &pen);
    } else if (handle <= HANDLE_Z) {
        draw_arm(placed, &pen, (int)handle - HANDLE_X);
    } else {
        draw_plane(placed, &pen, (int)handle - HANDLE_YZ);
    }
}

/* The rim is grey, to show against light and dark alike. */
static uint32_t handle_color(Handle handle)
{
    if (handle < HANDLE_CENTER)
        return axis_colors[(handle - HANDLE_X) % 3];
    return handle == HANDLE_RIM ? 0xA4AAB4FF : COLOR_NEUTRAL;
}

/* Each shape's id is its handle. */
static void draw_handles(const Gizmo *gizmo, const View *view, Handle lit, bool is_alone,
                         Overlay *overlay)
{
    Placed placed = {gizmo, .radius = GIZMO_RADIUS * view_pixel_size(view, gizmo->pivot),
                     .toward_eye = view_toward_eye(view, gizmo->pivot)};
    if (!view_project(view, gizmo->pivot, &placed.center))
        return;
    static const Handle back_to_front[] = {HANDLE_RIM, HANDLE_YZ, HANDLE_ZX, HANDLE_XY,
                                           HANDLE_X,   HANDLE_Y,  HANDLE_Z,  HANDLE_CENTER};
    for (size_t i = 0; i < COUNT_OF(back_to_front); i++) {
        Handle handle = back_to_front[i];
        uint32_t color = handle_color(handle);
        OverlayDraw pen = {overlay, view, handle == lit ? COLOR_SELECTED : color,
                           handle == lit ? 3.5F : 2.5F, (int32_t)handle};
        if (handle == lit || !is_alone)
            draw_handle(&placed, pen, handle, is_alone);
    }
}

void gizmo_draw(const Gizmo *gizmo, const View *view, Handle lit, bool is_alone, Overlay *overlay)
{
    /* In the picture, an id would stand for an object. */
    size_t first = overlay->count;
    draw_handles(gizmo, view, lit, is_alone, overlay);
    for (size_t i = first; i < overlay->count; i++)
        overlay->items[i].id = 0;
}

Handle gizmo_hit(const Gizmo *gizmo, const View *view, Vec2 pixel, float reach)
{
    Overlay shapes = {0};
    draw_handles(gizmo, view, HANDLE_NONE, false, &shapes);
    /* A ring has no thick end to aim at. */
    reach *= gizmo->mode == GIZMO_ROTATE ? 1.8F : 1;
    Handle handle = (Handle)overlay_hit(&shapes, pixel, reach);
    array_free(&shapes);
    return handle;
}
