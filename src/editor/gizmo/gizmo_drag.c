#include "editor/gizmo/gizmo_drag.h"

static bool is_axis(Handle handle)
{
    return handle >= HANDLE_X && handle <= HANDLE_Z;
}

static bool is_on_line(const GizmoDrag *drag)
{
    return is_axis(drag->handle) && drag->gizmo.mode != GIZMO_ROTATE;
}

/* Whether a translation or a scale acts along `axis`. */
static bool acts_along(Handle handle, int axis)
{
    if (is_axis(handle))
        return axis == (int)handle - HANDLE_X;
    return handle >= HANDLE_CENTER || axis != (int)handle - HANDLE_YZ;
}

bool gizmo_drag_acts_along(const GizmoDrag *drag, int axis)
{
    return acts_along(drag->handle, axis);
}

/* Near the horizon one pixel is kilometres, so the last stretch before it is refused. */
static bool is_short_of_horizon(const View *view, Vec3 point, Vec3 start)
{
    return view_pixel_size(view, point) < 100 * view_pixel_size(view, start);
}

/* The pointer first slides onto the line's image. Its ray then truly meets the line, where the
 * nearest points of two skew lines would creep along it as the pointer strays sideways. */
bool pointer_on_line(const View *view, Vec2 pixel, Ray line, float *distance)
{
    Vec2 a;
    Vec2 b;
    if (!view_project(view, line.origin, &a) ||
        !view_project(view, ray_at(line, GIZMO_RADIUS * view_pixel_size(view, line.origin)), &b))
        return false;
    Vec2 along = glms_vec2_normalize(glms_vec2_sub(b, a));
    Vec2 on_image =
        glms_vec2_add(a, glms_vec2_scale(along, glms_vec2_dot(glms_vec2_sub(pixel, a), along)));
    return ray_nearest_on_line(view_ray(view, on_image), line, distance) &&
           is_short_of_horizon(view, ray_at(line, *distance), line.origin);
}

static bool point_on_line(const GizmoDrag *drag, const View *view, Vec2 pixel, Vec3 *point)
{
    Ray line = {drag->gizmo.pivot, drag->direction};
    float distance;
    if (!pointer_on_line(view, pixel, line, &distance))
        return false;
    *point = ray_at(line, distance);
    return true;
}

static bool point_on_plane(const GizmoDrag *drag, const View *view, Vec2 pixel, Vec3 *point)
{
    Ray ray = view_ray(view, pixel);
    float t;
    if (!ray_hit_plane(ray, drag->gizmo.pivot, drag->direction, &t))
        return false;
    *point = ray_at(ray, t);
    return is_short_of_horizon(view, *point, drag->gizmo.pivot);
}

static bool point_under(const GizmoDrag *drag, const View *view, Vec2 pixel, Vec3 *point)
{
    return is_on_line(drag) ? point_on_line(drag, view, pixel, point)
                            : point_on_plane(drag, view, pixel, point);
}

/* The ground, unless that is seen edge on, as in a front view: then the wall that faces most. */
static Handle sliding_plane(Vec3 toward_eye)
{
    if (fabsf(toward_eye.y) > 0.03F)
        return HANDLE_ZX;
    return fabsf(toward_eye.x) > fabsf(toward_eye.z) ? HANDLE_YZ : HANDLE_XY;
}

bool gizmo_drag_begin(GizmoDrag *drag, const Gizmo *gizmo, Handle handle, const View *view,
                      Vec2 pixel)
{
    *drag = (GizmoDrag){*gizmo, handle, pixel, .motion = MOTION_NONE};
    Vec3 toward_eye = view_toward_eye(view, gizmo->pivot);
    if (handle == HANDLE_CENTER && gizmo->mode == GIZMO_TRANSLATE) {
        drag->gizmo.axes = QUAT_IDENTITY;
        drag->handle = sliding_plane(toward_eye);
    }
    drag->motion.pivot = drag->gizmo.pivot;
    drag->motion.axes = drag->gizmo.axes;
    drag->direction = drag->handle >= HANDLE_CENTER
                          ? mat4_column(view->shown.world_from_view, 2)
                          : gizmo_axis(&drag->gizmo, (int)drag->handle - HANDLE_X);
    drag->motion.turn_axis =
        is_axis(handle) ? vec3_axis((int)handle - HANDLE_X)
                        : glms_quat_rotatev(glms_quat_conjugate(gizmo->axes), drag->direction);

    drag->is_edge_on =
        gizmo->mode == GIZMO_ROTATE && fabsf(glms_vec3_dot(drag->direction, toward_eye)) < 0.25F;
    if (!drag->is_edge_on)
        return point_under(drag, view, pixel, &drag->grabbed);
    Vec3 sideways = glms_vec3_normalize(glms_vec3_cross(drag->direction, toward_eye));
    drag->grabbed = vec3_along(gizmo->pivot, glms_vec3_cross(sideways, drag->direction),
                               GIZMO_RADIUS * view_pixel_size(view, gizmo->pivot));
    return true;
}

static Vec3 from_pivot(const GizmoDrag *drag, Vec3 point)
{
    return glms_vec3_sub(point, drag->gizmo.pivot);
}

static void update_translation(GizmoDrag *drag, const View *view, Vec2 pixel, float step)
{
    Vec3 point;
    if (!point_under(drag, view, pixel, &point))
        return;
    Vec3 shift = glms_vec3_sub(point, drag->grabbed);
    for (int axis = 0; axis < 3; axis++)
        if (acts_along(drag->handle, axis))
            drag->motion.translation.raw[axis] =
                snapped_to(glms_vec3_dot(shift, gizmo_axis(&drag->gizmo, axis)), step);
}

/* The ring's nearest point travels with the pointer, one radian for each radius. */
static float rolled_radians(const GizmoDrag *drag, const View *view, Vec2 pixel)
{
    Vec3 tangent =
        glms_vec3_normalize(glms_vec3_cross(drag->direction, from_pivot(drag, drag->grabbed)));
    Vec3 in_view = mat4_direction(camera_view_from_world(&view->shown), tangent);
    Vec2 travel = glms_vec2_sub(pixel, drag->pressed_at);
    return (travel.x * in_view.x - travel.y * in_view.y) / GIZMO_RADIUS;
}

static void update_turn(GizmoDrag *drag, const View *view, Vec2 pixel, float step)
{
    Vec3 point;
    if (drag->is_edge_on) {
        drag->radians = rolled_radians(drag, view, pixel);
    } else if (point_under(drag, view, pixel, &point)) {
        Vec3 from = from_pivot(drag, drag->grabbed);
        Vec3 to = from_pivot(drag, point);
        float angle = atan2f(glms_vec3_dot(glms_vec3_cross(from, to), drag->direction),
                             glms_vec3_dot(from, to));
        drag->radians += remainderf(angle - drag->radians, 2 * GLM_PIf);
    }
    drag->motion.turn_degrees = snapped_to(glm_deg(drag->radians), step);
}

static bool find_factor(const GizmoDrag *drag, const View *view, Vec2 pixel, float *factor)
{
    /* The centre has no distance to compare with: right, and less so up, is larger. */
    if (drag->handle == HANDLE_CENTER) {
        Vec2 travel = glms_vec2_sub(pixel, drag->pressed_at);
        *factor = exp2f(CLAMP((travel.x - travel.y / 2) / GIZMO_RADIUS, -20, 20));
        return true;
    }
    Vec3 point;
    if (!point_under(drag, view, pixel, &point))
        return false;
    Vec3 from = from_pivot(drag, drag->grabbed);
    Vec3 to = from_pivot(drag, point);
    *factor = drag->handle == HANDLE_RIM ? glms_vec3_norm(to) / glms_vec3_norm(from)
                                         : glms_vec3_dot(to, from) / glms_vec3_norm2(from);
    return isfinite(*factor);
}

static void update_scale(GizmoDrag *drag, const View *view, Vec2 pixel, float step)
{
    float factor;
    if (!find_factor(drag, view, pixel, &factor))
        return;
    /* It stops short of zero, from which no later drag could bring the object back. */
    factor = fmaxf(1 + snapped_to(factor - 1, step), step > 0 && step < 1 ? step : 0.01F);
    for (int axis = 0; axis < 3; axis++)
        if (acts_along(drag->handle, axis))
            drag->motion.scale.raw[axis] = factor;
}

void gizmo_drag_update(GizmoDrag *drag, const View *view, Vec2 pixel, float step)
{
    if (drag->gizmo.mode == GIZMO_TRANSLATE)
        update_translation(drag, view, pixel, step);
    else if (drag->gizmo.mode == GIZMO_ROTATE)
        update_turn(drag, view, pixel, step);
    else
        update_scale(drag, view, pixel, step);
}

/* The slice of the ring that has been swept. */
static void draw_sweep(const GizmoDrag *drag, OverlayDraw pen)
{
    enum { SLICES = 48 };
    Vec3 pivot = drag->gizmo.pivot;
    float radius = (drag->handle == HANDLE_RIM ? GIZMO_RIM : GIZMO_RING) * GIZMO_RADIUS;
    Vec3 u = glms_vec3_scale_as(from_pivot(drag, drag->grabbed),
                                radius * view_pixel_size(pen.view, pivot));
    Vec3 v = glms_vec3_cross(drag->direction, u);
    float sweep = glm_rad(fmodf(drag->motion.turn_degrees, 360));
    overlay_draw_world_line(&pen, pivot, circle_point(pivot, u, v, 0));
    overlay_draw_world_line(&pen, pivot, circle_point(pivot, u, v, sweep));
    pen.color = with_opacity(COLOR_SELECTED, 0x48);
    for (int i = 0; i < SLICES; i++)
        overlay_draw_world_triangle(&pen, pivot,
                                    circle_point(pivot, u, v, sweep * (float)i / SLICES),
                                    circle_point(pivot, u, v, sweep * (float)(i + 1) / SLICES));
}

void gizmo_drag_draw(const GizmoDrag *drag, const View *view, Overlay *overlay)
{
    Gizmo moved = drag->gizmo;
    moved.pivot =
        glms_vec3_add(moved.pivot, glms_quat_rotatev(moved.axes, drag->motion.translation));
    OverlayDraw pen = {overlay, view, with_opacity(COLOR_NEUTRAL, 0xB0), 1};
    if (moved.mode == GIZMO_ROTATE)
        draw_sweep(drag, pen);
    else if (moved.mode == GIZMO_TRANSLATE)
        overlay_draw_world_line(&pen, drag->gizmo.pivot, moved.pivot);

    float reach = 40 * GIZMO_RADIUS * view_pixel_size(view, moved.pivot);
    for (int axis = 0; axis < 3 && drag->handle < HANDLE_CENTER; axis++) {
        pen.color = with_opacity(axis_colors[axis], 0xB0);
        if (acts_along(drag->handle, axis))
            overlay_draw_world_line(&pen, vec3_along(moved.pivot, gizmo_axis(&moved, axis), -reach),
                                    vec3_along(moved.pivot, gizmo_axis(&moved, axis), reach));
    }
    gizmo_draw(&moved, view, drag->handle, true, overlay);
}

void gizmo_drag_describe(const GizmoDrag *drag, const View *view, LengthUnit unit, Buffer *text)
{
    const Motion *motion = &drag->motion;
    /* As many decimals as one pixel can change. */
    float digits = ceilf(-log10f(view_pixel_size(view, drag->gizmo.pivot)));
    int decimals = (int)fminf(fmaxf(digits, 2), 7);
    float factor = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (!acts_along(drag->handle, axis))
            continue;
        factor = motion->scale.raw[axis];
        if (drag->handle < HANDLE_CENTER)
            buffer_format(text, "%s%c ", text->size ? "  " : "", "XYZ"[axis]);
        if (drag->gizmo.mode == GIZMO_TRANSLATE && unit == UNIT_METRES)
            buffer_format(text, "%.*f m", decimals, motion->translation.raw[axis]);
        else if (drag->gizmo.mode == GIZMO_TRANSLATE)
            length_append(text, motion->translation.raw[axis], unit);
    }
    if (drag->gizmo.mode == GIZMO_ROTATE)
        buffer_format(text, "%.1f°", motion->turn_degrees);
    else if (drag->gizmo.mode == GIZMO_SCALE)
        buffer_format(text, "× %.2f", factor);
}
