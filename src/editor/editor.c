#include "editor/build/tool_table.h"
#include "editor/build/wall_fading.h"
#include "editor/editor_state.h"
#include "editor/overlay/animation_marks.h"
#include "editor/overlay/compass.h"
#include "editor/overlay/icons.h"
#include "scene/measure.h"
#include "scene/meshes/wall_plan.h"
#include "scene/selection.h"

void editor_set_picker(Editor *editor, Picker picker)
{
    editor->picker = picker;
}

void editor_set_misfit_listener(Editor *editor, MisfitListener listener)
{
    editor->misfit_listener = listener;
}

void editor_resize(Editor *editor, int width, int height, float pixel_ratio)
{
    ASSERT(width > 0 && height > 0 && pixel_ratio > 0);
    editor->view.size = VEC2((float)width / pixel_ratio, (float)height / pixel_ratio);
    editor->view.pixel_ratio = pixel_ratio;
}

Editor *editor_follow(Editor *editor)
{
    scene_update(editor->scene);
    gesture_check(editor);
    if (editor->wants_select_tool)
        pointer_tool_choose(editor, TOOL_SELECT, NULL);
    editor->wants_select_tool = false;
    view_update(&editor->view, editor->scene);
    if (editor->scene->viewer != editor->view.camera) {
        editor->scene->viewer = editor->view.camera;
        world_mark(&editor->scene->world, scene_settings(editor->scene),
                   COMPONENT_BIT(COMPONENT_TIMELINE));
        scene_update(editor->scene);
    }
    return editor;
}

static void draw_gizmo(Editor *editor, Overlay *overlay)
{
    Gizmo gizmo;
    if (editor->gesture.kind == GESTURE_TRANSFORM || !editor_gizmo(editor, &gizmo))
        return;
    Handle lit = editor_is_hovering(editor)
                     ? gizmo_hit(&gizmo, &editor->view, editor->pointer.position, POINTER_SLACK)
                     : editor->gesture.handle;
    LightHandle lit_edge = editor_is_hovering(editor)
                               ? light_handles_hit(editor->scene, &editor->view,
                                                   editor->pointer.position, POINTER_SLACK)
                               : editor->gesture.light_handle;
    gizmo_draw(&gizmo, &editor->view, lit_edge.light ? HANDLE_NONE : lit, false, overlay);
    light_handles_draw(editor->scene, &editor->view, lit_edge, overlay);
}

static void draw_overlay(Editor *editor, Overlay *overlay)
{
    const View *view = &editor->view;
    overlay->count = 0;
    icons_draw_gate(editor->scene, view, overlay);
    wall_fading_draw(editor->scene, view, overlay);
    markers_draw_dimensions(editor, overlay);
    if (editor->settings.shows_icons) {
        icons_draw(editor->scene, view, overlay);
        markers_draw(editor, overlay);
    }
    if (editor->settings.shows_paths)
        motion_paths_draw(editor->scene, view, overlay);
    if (editor->settings.shows_joints)
        joints_draw(editor->scene, view, overlay);
    draw_gizmo(editor, overlay);
    size_handles_draw(editor,
                      editor_is_hovering(editor)
                          ? size_handles_hit(editor, editor->pointer.position, POINTER_SLACK)
                          : editor->gesture.size_handle,
                      overlay);
    gesture_draw(editor, overlay);
    if (pointer_tool_of(editor) && pointer_tool_of(editor)->draw)
        pointer_tool_of(editor)->draw(editor, overlay);
    compass_draw(view, editor_hovered_side(editor), overlay);

    for (size_t i = 0; i < overlay->count; i++) {
        OverlayShape *shape = &overlay->items[i];
        shape->width *= view->pixel_ratio;
        for (size_t corner = 0; corner < COUNT_OF(shape->points); corner++)
            shape->points[corner] = glms_vec2_scale(shape->points[corner], view->pixel_ratio);
    }
}

void editor_update(Editor *editor, double seconds)
{
    view_advance(&editor->view, seconds);
    editor_follow(editor);
    wall_fading_update(editor->scene, &editor->view,
                       editor->settings.fades_walls && editor->settings.tool != TOOL_WALK);
    scene_update(editor->scene);
    Frame *frame = &editor->scene->frame;
    frame->camera = editor->view.shown;
    frame->is_indoors = is_indoors(editor->scene, camera_position(&frame->camera));
    frame->view_mode = editor->settings.view_mode;
    if (frame->view_mode == VIEW_TRACED && !frame->traced.data)
        frame->view_mode = VIEW_SHADED; /* until the host has a first picture */
    frame->shows_grid = editor->settings.shows_grid;
    draw_overlay(editor, &frame->overlay);
}

void editor_bar_edits(Editor *editor, bool is_barred)
{
    GestureKind kind = editor->gesture.kind;
    if (is_barred && (kind == GESTURE_PRESS || kind == GESTURE_BOX))
        gesture_cancel(editor);
    editor->is_barred = is_barred;
}

bool editor_is_navigating(const Editor *editor)
{
    GestureKind kind = editor->gesture.kind;
    return kind == GESTURE_ORBIT || kind == GESTURE_PAN || editor->navigation.is_scrolling;
}

void editor_frame(Editor *editor, const EntityArray *objects)
{
    const Scene *scene = editor_follow(editor)->scene;
    Box bounds = objects->count ? BOX_EMPTY : view_stage_bounds(scene);
    for (size_t i = 0; i < objects->count; i++)
        bounds = box_union(bounds, measure_rough_bounds(scene, objects->items[i]));
    view_frame(&editor->view, bounds);
}

void editor_frame_selection(Editor *editor)
{
    EntityArray selected = {0};
    scene_update(editor->scene);
    selection_get(editor->scene, &selected);
    keep_topmost(editor->scene, &selected);
    editor_frame(editor, &selected);
    array_free(&selected);
}

void editor_reset(Editor *editor)
{
    gesture_cancel(editor);
    if (pointer_tool_of(editor))
        pointer_tool_choose(editor, TOOL_SELECT, NULL);
    scene_update(editor->scene);
    view_reset(&editor->view, editor->scene);
}
