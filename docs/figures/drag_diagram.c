/* The geometry of a gizmo drag: the user's picture as a pane before the eye, the pointer's rays
 * through it, and the plane that they meet. The press is white, and the pointer now is yellow. */
#include "figures.h"

static const float pane_depth = 1.1F;

static Vec3 on_pane(const DragDiagram *diagram, Vec2 pixel)
{
    Ray ray = view_ray(&diagram->view, pixel);
    return ray_at(ray, pane_depth / camera_depth(&diagram->view.shown, ray_at(ray, 1)));
}

static void draw_dot(const OverlayDraw *pen, Vec3 point)
{
    Vec2 pixel;
    if (!view_project(pen->view, point, &pixel))
        return;
    overlay_draw_disc(&(OverlayDraw){pen->overlay, pen->view, COLOR_DARK}, pixel, 6.5F);
    overlay_draw_disc(pen, pixel, 5);
}

static void draw_plane(const GizmoDrag *drag, OverlayDraw pen)
{
    enum { HALF_CELLS = 4 };
    int normal = (int)drag->handle - HANDLE_YZ;
    Vec3 u = glms_vec3_scale(gizmo_axis(&drag->gizmo, normal + 1), 0.4F);
    Vec3 v = glms_vec3_scale(gizmo_axis(&drag->gizmo, normal + 2), 0.4F);
    pen.color = with_opacity(axis_colors[normal], 0x90);
    for (int i = -HALF_CELLS; i <= HALF_CELLS; i++) {
        Vec3 on_u = vec3_along(drag->grabbed, u, (float)i);
        Vec3 on_v = vec3_along(drag->grabbed, v, (float)i);
        overlay_draw_world_line(&pen, vec3_along(on_u, v, -HALF_CELLS),
                                vec3_along(on_u, v, HALF_CELLS));
        overlay_draw_world_line(&pen, vec3_along(on_v, u, -HALF_CELLS),
                                vec3_along(on_v, u, HALF_CELLS));
    }
}

static void draw_eye(const DragDiagram *diagram, const OverlayDraw *pen)
{
    Vec2 size = diagram->view.size;
    Vec2 corners[] = {VEC2(0, 0), VEC2(size.x, 0), size, VEC2(0, size.y)};
    for (int i = 0; i < 4; i++) {
        Vec3 corner = on_pane(diagram, corners[i]);
        overlay_draw_world_line(pen, corner, on_pane(diagram, corners[(i + 1) % 4]));
        overlay_draw_world_line(pen, corner, camera_position(&diagram->view.shown));
    }
}

/* Along a line, the pointer first slides to the line's image, and the ray starts from there. */
static void draw_ray(const DragDiagram *diagram, const OverlayDraw *pen, Vec2 pointer, Vec3 point)
{
    Vec2 pixel = pointer;
    view_project(&diagram->view, point, &pixel);
    overlay_draw_world_line(pen, camera_position(&diagram->view.shown), point);
    overlay_draw_world_line(pen, on_pane(diagram, pointer), on_pane(diagram, pixel));
    draw_dot(pen, point);
    draw_dot(pen, on_pane(diagram, pointer));
}

void drag_diagram_draw(const DragDiagram *diagram, const View *view, Overlay *overlay)
{
    const GizmoDrag *drag = &diagram->drag;
    OverlayDraw pen = {overlay, view, with_opacity(COLOR_NEUTRAL, 0x90), 1};
    if (drag->handle >= HANDLE_YZ)
        draw_plane(drag, pen);
    if (glms_vec3_distance(camera_position(&view->shown), camera_position(&diagram->view.shown)))
        draw_eye(diagram, &pen);

    Vec3 shift = glms_quat_rotatev(drag->gizmo.axes, drag->motion.translation);
    pen = (OverlayDraw){overlay, view, COLOR_NEUTRAL, 2};
    draw_ray(diagram, &pen, drag->pressed_at, drag->grabbed);
    pen.color = COLOR_SELECTED;
    draw_ray(diagram, &pen, diagram->pointer, glms_vec3_add(drag->grabbed, shift));
}
