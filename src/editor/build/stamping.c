/* Copying the selection onto surfaces: one piece at a click, or many with a brush. */
#include "edit/command/labels.h"
#include "editor/build/pointing.h"
#include "editor/tools/surface_point.h"
#include "scene/selection.h"

static bool take_stamps(Editor *editor, Error *error)
{
    enum { MOST_STAMPS = 100 };
    EntityArray selected = {0};
    selection_get(editor->scene, &selected);
    keep_topmost(editor->scene, &selected);
    for (size_t i = 0; i < MIN(selected.count, MOST_STAMPS); i++)
        if (!is_prefab_root(&editor->scene->world, selected.items[i]))
            array_push(&editor->tool.scatter.stamps,
                       stamp_of_object(editor->scene, selected.items[i]));
    array_free(&selected);
    editor->tool.scatter.random.state = id_generate(&editor->scene->ids);
    return editor->tool.scatter.stamps.count ||
           error_set(error, "select what is to be placed first");
}

static SurfacePoint surface_at_pointer(Editor *editor, const Surroundings *surroundings)
{
    SurfacePoint hit = surroundings_cast(surroundings, SURFACES_SEEN,
                                         view_ray(&editor->view, editor->pointer.position));
    return hit.object ? hit : ground_at(editor, editor->pointer.position);
}

/* The next piece is really there, in an open transaction, which anything else cancels. */
static bool has_ghost(const Editor *editor)
{
    return editor->tool.transaction && editor->tool.transaction == editor->history->transaction;
}

static void drop_ghost(Editor *editor)
{
    if (has_ghost(editor))
        history_cancel(editor->history);
}

static bool make_ghost(Editor *editor, const Stamp *stamp)
{
    ToolState *state = &editor->tool;
    history_begin(editor->history, "Place");
    pointing_surroundings(editor);
    Placement placement = placement_last(editor->scene, NO_ENTITY);
    state->transaction = editor->history->transaction;
    state->ghost = stamp_copy(editor->history, stamp, &placement);
    scene_update(editor->scene);
    if (!scene_is_present(editor->scene, state->ghost))
        return false;
    label_add_subject(editor->history, scene_name(editor->scene, state->ghost));
    selection_replace(editor->scene, &state->ghost, 1);
    state->lift = stamp_lift(editor->history, stamp, state->ghost);
    return true;
}

/* A piece that points at the side of another stands beside it, on the same level. */
static bool move_ghost(Editor *editor, Vec2 travel, Error *error)
{
    (void)travel;
    ToolState *state = &editor->tool;
    const Stamp *stamp = &array_last(&state->scatter.stamps);
    if (!has_ghost(editor) && !make_ghost(editor, stamp)) {
        drop_ghost(editor);
        return error_set(error, "it cannot be placed here");
    }
    SurfacePoint surface = surface_at_pointer(editor, &state->surroundings);
    if (surface.normal.y < 0.5F && scene_is_present(editor->scene, surface.object)) {
        Box own = measure_rough_bounds(editor->scene, state->ghost);
        surface.position = box_resting_center(own, surface.position, surface.normal);
        surface.position.y = measure_exact_bounds(editor->scene, surface.object).min.y;
    }
    for (int axis = 0; axis < 3; axis += 2)
        surface.position.raw[axis] =
            snapped_to(surface.position.raw[axis], pointing_step(editor, GIZMO_TRANSLATE));
    stamp_stand(editor->history, stamp, state->ghost, state->lift,
                (Stance){surface.position, vec3_axis(1), state->turn_degrees, 1});
    scene_update(editor->scene);
    return true;
}

/* It goes when the pointer does, so that no menu acts on it. */
static bool hover_ghost(Editor *editor, Vec2 travel, Error *error)
{
    if (editor->has_pointer || editor->gesture.kind == GESTURE_TOOL)
        return move_ghost(editor, travel, error);
    drop_ghost(editor);
    return true;
}

static bool place_ghost(Editor *editor, Error *error)
{
    return !has_ghost(editor) || history_commit(editor->history, error);
}

static bool turn_ghost(Editor *editor, const char *key, Error *error)
{
    editor->tool.turn_degrees = fmodf(editor->tool.turn_degrees + (*key == 'r' ? 90.0F : 15), 360);
    return hover_ghost(editor, VEC2(0, 0), error);
}

const PointerTool place_tool = {
    "Click to place a copy. R turns it by 90°, and Shift+R by 15°. Escape stops.",
    "r R",
    .begin = take_stamps,
    .end = drop_ghost,
    .move = hover_ghost,
    .release = place_ghost,
    .key = turn_ghost};

static bool dab(Editor *editor, Error *error)
{
    ToolState *state = &editor->tool;
    state->points.count = 0;
    array_push(&state->points, state->cursor.surface);
    scatter_dab(&state->scatter, &state->surroundings, state->cursor.surface,
                editor->settings.brush_radius, (size_t)editor->settings.brush_count);
    return scatter_place(&state->scatter, editor->history, error);
}

/* All strokes go into one group, which the brush looks through. */
static void look_around(Editor *editor)
{
    Entity *group = &editor->tool.scatter.group;
    if (!scene_is_present(editor->scene, *group))
        *group = NO_ENTITY;
    pointing_surroundings_without(editor, &(EntityArray){group, *group != NO_ENTITY});
}

static bool move_brush(Editor *editor, Vec2 travel, Error *error)
{
    (void)travel;
    ToolState *state = &editor->tool;
    if (!editor_is_dragging(editor))
        look_around(editor);
    state->cursor.surface = surface_at_pointer(editor, &state->surroundings);
    return !editor_is_dragging(editor) ||
           glms_vec3_distance(state->cursor.surface.position, array_last(&state->points).position) <
               editor->settings.brush_radius ||
           dab(editor, error);
}

static bool begin_stroke(Editor *editor, Error *error)
{
    Scatter *scatter = &editor->tool.scatter;
    history_begin(editor->history, "Scatter");
    editor->gesture.transaction = editor->history->transaction;
    scatter->style = editor->settings.brush;
    scatter_restart(scatter, editor->scene);
    return dab(editor, error);
}

static void draw_brush(Editor *editor, Overlay *overlay)
{
    SurfacePoint at = editor->tool.cursor.surface;
    if (!editor->has_pointer || glms_vec3_eq(at.normal, 0))
        return;
    Vec3 u = glms_vec3_scale(vec3_perpendicular(at.normal), editor->settings.brush_radius);
    overlay_draw_world_circle(&(OverlayDraw){overlay, &editor->view, COLOR_SELECTED, 1.5F},
                              at.position, u, glms_vec3_cross(at.normal, u));
}

const PointerTool brush_tool = {"Drag to scatter copies of the selection. Escape stops.",
                                .begin = take_stamps, .move = move_brush, .press = begin_stroke,
                                .draw = draw_brush};
