#include "editor/build/pointing.h"

#include "editor/tools/surface_point.h"

enum { SNAP_REACH = 10 };

const Surroundings *pointing_surroundings_without(Editor *editor, const EntityArray *left_out)
{
    ToolState *state = &editor->tool;
    if (!state->surroundings.frame ||
        state->surroundings_revision != editor->scene->frame.revision) {
        surroundings_free(&state->surroundings);
        state->surroundings = surroundings_gather(editor->scene, left_out);
        state->surroundings_revision = editor->scene->frame.revision;
    }
    return &state->surroundings;
}

float pointing_step(const Editor *editor, GizmoMode mode)
{
    Snap snap = editor->settings.snaps[mode];
    return snap.is_on != editor->pointer.mod ? snap.step : 0;
}

SnapPoint pointing_snap(Editor *editor, const Surroundings *surroundings, Vec2 pixel)
{
    SnapPoint point =
        snap_find(surroundings, &editor->view.shown, editor->view.size, pixel, SNAP_REACH);
    if (point.kind != SNAP_NOTHING)
        return point;
    point.surface = ground_at(editor, pixel);
    for (int axis = 0; axis < 3; axis += 2)
        point.surface.position.raw[axis] =
            snapped_to(point.surface.position.raw[axis], pointing_step(editor, GIZMO_TRANSLATE));
    return point;
}

void pointing_draw(const Editor *editor, SnapPoint point, Overlay *overlay)
{
    OverlayDraw pen = {overlay, &editor->view, COLOR_SELECTED, 1.6F};
    Vec2 at;
    if (!view_project(&editor->view, point.surface.position, &at))
        return;
    overlay_draw_disc(&pen, at, 2);
    for (int i = 0; i < 4 && point.kind >= SNAP_EDGE; i++) {
        float turn = GLM_PI_2f * ((float)i + (point.kind == SNAP_VERTEX ? 0.5F : 0));
        overlay_draw_line(&pen, glms_vec2_add(at, glms_vec2_rotate(VEC2(8, 0), turn)),
                          glms_vec2_add(at, glms_vec2_rotate(VEC2(0, 8), turn)));
    }
}

void pointing_draw_measurement(const Editor *editor, const Measurement *measurement, uint32_t color,
                               int32_t id, Overlay *overlay)
{
    measurement_draw(measurement, &(Sheet){overlay, &editor->view.shown, editor->view.size,
                                           scene_unit(editor->scene), color,
                                           with_opacity(COLOR_DARK, 0xD8), id});
}
