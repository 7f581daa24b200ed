#include "editor/gizmo/size_handles.h"

#include "edit/arrange/resize.h"
#include "editor/build/pointing.h"

enum { HANDLE_RADIUS = 5 };

/* NULL while there is none to show. A room's is its inside. */
static const OrientedBox *shown_box(Editor *editor)
{
    SizeBox *kept = &editor->size_box;
    if (editor->settings.tool != TOOL_SIZE)
        return NULL;
    if (kept->revision != editor->scene->revisions.any) {
        EntityArray movable = {0};
        editor_movable_selection(editor, &movable);
        *kept =
            (SizeBox){resize_measure(editor->scene, &movable, true), editor->scene->revisions.any};
        array_free(&movable);
    }
    return box_longest_side(kept->box.box) > 0 ? &kept->box : NULL;
}

static Vec3 face_share(SizeHandle handle, bool is_opposite)
{
    Vec3 share = VEC3(0.5F, 0.5F, 0.5F);
    share.raw[(handle - 1) / 2] = (float)((handle - 1 + is_opposite) % 2);
    return share;
}

/* One on a flat side, or one that would be pulled straight at the eye, is left out. */
static bool find_handle(const View *view, const OrientedBox *own, SizeHandle handle, Vec2 *pixel)
{
    int axis = (handle - 1) / 2;
    Vec3 point = mat4_point(own->world_from_box, box_point(own->box, face_share(handle, false)));
    return box_size(own->box).raw[axis] > 1e-5F * box_longest_side(own->box) &&
           fabsf(glms_vec3_dot(view_toward_eye(view, point),
                               mat4_column(own->world_from_box, axis))) < 0.99F &&
           view_project(view, point, pixel);
}

SizeHandle size_handles_hit(Editor *editor, Vec2 pixel, float slack)
{
    const OrientedBox *own = shown_box(editor);
    SizeHandle nearest = 0;
    float least = HANDLE_RADIUS + slack;
    Vec2 at;
    for (SizeHandle handle = 1; own && handle <= 6; handle++) {
        if (find_handle(&editor->view, own, handle, &at) &&
            glms_vec2_distance(at, pixel) <= least) {
            least = glms_vec2_distance(at, pixel);
            nearest = handle;
        }
    }
    return nearest;
}

void size_handles_draw(Editor *editor, SizeHandle lit, Overlay *overlay)
{
    static const int labelled_corners[] = {4, 1, 1};
    const OrientedBox *own = shown_box(editor);
    OverlayDraw pen = {overlay, &editor->view, with_opacity(COLOR_NEUTRAL, 0x90), 1};
    for (int edge = 0; own && edge < 24; edge++) {
        int corner = edge % 8, axis = edge / 8;
        Measurement side = {
            DIMENSION_LENGTH, mat4_point(own->world_from_box, box_corner(own->box, corner)),
            mat4_point(own->world_from_box, box_corner(own->box, corner | 1 << axis))};
        if (corner == labelled_corners[axis])
            pointing_draw_measurement(editor, &side, COLOR_NEUTRAL, 0, overlay);
        else if (!(corner & 1 << axis))
            overlay_draw_world_line(&pen, side.from, side.to);
    }
    Vec2 at;
    for (SizeHandle handle = 1; own && handle <= 6; handle++) {
        if (!find_handle(&editor->view, own, handle, &at))
            continue;
        pen.color = COLOR_DARK;
        overlay_draw_disc(&pen, at, HANDLE_RADIUS + 1.5F);
        pen.color = handle == lit ? COLOR_SELECTED : axis_colors[(handle - 1) / 2];
        overlay_draw_disc(&pen, at, HANDLE_RADIUS);
    }
}

/* It pulls along the line that the handle had at the press, which stays put as the box changes. */
void size_handle_drag(Editor *editor, SizeHandle handle)
{
    const OrientedBox *own = shown_box(editor);
    Ray *line = &editor->gesture.size_line;
    int axis = (handle - 1) / 2;
    if (own && glms_vec3_eq(line->direction, 0))
        *line =
            (Ray){mat4_point(own->world_from_box, box_point(own->box, face_share(handle, true))),
                  glms_vec3_scale(mat4_column(own->world_from_box, axis), handle % 2 ? -1 : 1)};
    float reach, step = pointing_step(editor, GIZMO_TRANSLATE);
    if (!own || !pointer_on_line(&editor->view, editor->pointer.position, *line, &reach))
        return;
    step = step > 0 ? step
                    : powf(10, floorf(log10f(2 * view_pixel_size(&editor->view, line->origin))));
    Resizing resizing = {VEC3(NAN, NAN, NAN), editor->pointer.shift, true, true,
                         face_share(handle, true)};
    resizing.size.raw[axis] = MAX(snapped_to(reach, step), step);
    if (axis != 1)
        resizing.anchor.y = 0;
    EntityArray movable = {0};
    editor_movable_selection(editor, &movable);
    resize_objects(editor->history, &movable, &resizing, &(Error){0});
    array_free(&movable);
}
