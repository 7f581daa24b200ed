#include "editor/tools/gesture.h"

#include "assets/shapes/shapes.h"
#include "edit/command/labels.h"
#include "edit/objects.h"
#include "editor/build/dimension_drag.h"
#include "editor/build/pointing.h"
#include "editor/build/tool_table.h"
#include "editor/overlay/compass.h"
#include "editor/tools/picking.h"
#include "editor/tools/placing.h"
#include "editor/tools/surface_point.h"
#include "scene/selection.h"

/* How far a press may stray and still be a click, and how near it must be to a handle. */
static float slack(Pointer pointer)
{
    return pointer.is_touch ? 12 : POINTER_SLACK;
}

static Handle handle_under(Editor *editor, Pointer pointer)
{
    Gizmo gizmo;
    return editor_gizmo(editor, &gizmo)
               ? gizmo_hit(&gizmo, &editor->view, pointer.position, slack(pointer))
               : HANDLE_NONE;
}

static void open_transaction(Editor *editor, const char *verb)
{
    Arena arena = {0};
    EntityArray movable = {0};
    history_begin(editor->history, verb);
    editor_movable_selection(editor, &movable);
    label_add_subject(editor->history, label_of_objects(editor->scene, &movable, &arena));
    array_free(&movable);
    arena_free(&arena);
    editor->gesture.transaction = editor->history->transaction;
}

bool gesture_cancel(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    bool was_active = gesture->kind != GESTURE_NONE;
    if (editor_is_dragging(editor))
        history_cancel(editor->history);
    array_free(&gesture->movers);
    drag_aid_free(&gesture->aid);
    *gesture = (Gesture){0};
    return was_active;
}

void gesture_check(Editor *editor)
{
    if (editor->gesture.transaction && !editor_is_dragging(editor))
        gesture_cancel(editor);
}

static Entity whole_under_press(const Editor *editor)
{
    Entity entity = editor->gesture.entity;
    pick_wholes(editor->scene, false, &(EntityArray){&entity, 1});
    return entity;
}

static void begin_navigation(Editor *editor, GestureKind kind)
{
    editor->gesture.kind = kind;
    if (!navigation_steers(editor) || editor->gesture.transaction)
        return;
    navigation_begin_steering(editor);
    editor->gesture.transaction = editor->history->transaction;
}

/* Alt leaves the originals behind. */
static bool take_hold(Editor *editor, bool copies, Error *error)
{
    Scene *scene = editor->scene;
    EntityArray held = {0};
    editor_movable_selection(editor, &held);
    bool ok = motion_check(scene, &held, error);
    if (ok && copies) {
        EntityArray originals = held;
        held = (EntityArray){0};
        ok = objects_duplicate(editor->history, &originals, &held, error);
        array_free(&originals);
        selection_replace(scene, held.items, held.count);
        scene_update(scene);
    }
    for (size_t i = 0; ok && i < held.count; i++)
        array_push(&editor->gesture.movers,
                   (Mover){held.items[i], scene_shown_pose(scene, held.items[i])});
    array_free(&held);
    return ok;
}

static bool begin_transform(Editor *editor, const Gizmo *gizmo, Handle handle, Error *error)
{
    static const char *const labels[] = {"Move", "Rotate", "Scale"};
    Gesture *gesture = &editor->gesture;
    if (!gizmo_drag_begin(&gesture->drag, gizmo, handle, &editor->view, gesture->press.position))
        return true;
    bool is_sliding = gizmo->mode == GIZMO_TRANSLATE && handle == HANDLE_CENTER;
    Motion *motion = &gesture->drag.motion;
    motion->has_own_pivots = editor->settings.pivot == PIVOT_EACH;
    motion->has_own_axes = motion->has_own_pivots && editor->settings.has_local_axes &&
                           !is_sliding && handle != HANDLE_RIM;
    gesture->kind = GESTURE_TRANSFORM;

    /* A cube that this press has added is placed in the same step. */
    bool copies = gesture->press.alt && !gesture->transaction;
    if (!gesture->transaction)
        open_transaction(editor, copies ? "Duplicate" : labels[gizmo->mode]);
    if (!take_hold(editor, copies, error))
        return false;
    if (gizmo->mode == GIZMO_TRANSLATE)
        drag_aid_begin(editor, is_sliding);
    return true;
}

/* The very point that was pressed slides along the ground, or the origin if that was an icon. */
static Vec3 find_grip(Editor *editor)
{
    const Gesture *gesture = &editor->gesture;
    if (gesture->transaction)
        return gesture->added_at;
    SurfacePoint surface = surface_under(editor, gesture->press.position);
    return surface.object == gesture->entity
               ? surface.position
               : mat4_translation(world_matrix(editor->scene, gesture->entity));
}

static bool begin_slide(Editor *editor, Error *error)
{
    Scene *scene = editor->scene;
    Gizmo gizmo = {GIZMO_TRANSLATE, find_grip(editor), QUAT_IDENTITY};
    if (!(scene_node(scene, editor->gesture.entity)->flags & NODE_SELECTED)) {
        selection_replace(scene, (Entity[]){whole_under_press(editor)}, 1);
        scene_update(scene);
    }
    return begin_transform(editor, &gizmo, HANDLE_CENTER, error);
}

static bool begin_edit(Editor *editor, GestureKind kind, const char *verb, Entity subject)
{
    Gesture *gesture = &editor->gesture;
    history_begin(editor->history, verb);
    label_add_subject(editor->history, scene_name(editor->scene, subject));
    gesture->transaction = editor->history->transaction;
    gesture->kind = kind;
    return true;
}

/* The press has strayed too far to be a click. A finger has no other button to orbit with.
 * A room's floor belongs under its walls, so a drag across it selects. */
static bool begin_drag(Editor *editor, Error *error)
{
    Gesture *gesture = &editor->gesture;
    bool is_on_selection = scene_is_present(editor->scene, gesture->entity) &&
                           scene_node(editor->scene, gesture->entity)->flags & NODE_SELECTED;
    Gizmo gizmo;
    if (gesture->light_handle.light)
        return begin_edit(editor, GESTURE_LIGHT_HANDLE, "Resize", gesture->light_handle.light);
    if (gesture->size_handle)
        return begin_edit(editor, GESTURE_SIZE_HANDLE, "Resize", selection_active(editor->scene));
    if (gesture->handle && editor_gizmo(editor, &gizmo))
        return begin_transform(editor, &gizmo, gesture->handle, error);
    if (world_has(&editor->scene->world, gesture->entity, COMPONENT_DIMENSION))
        return begin_edit(editor, GESTURE_OFFSET, "Move", gesture->entity);
    if (gesture->compass_side != SIDE_NONE || (gesture->press.is_touch && !is_on_selection))
        begin_navigation(editor, GESTURE_ORBIT);
    else if (scene_is_present(editor->scene, gesture->entity) &&
             !shape_follows_walls(shape_get(&editor->scene->world, gesture->entity)) &&
             (gesture->transaction || !gesture->press.shift))
        return begin_slide(editor, error);
    else
        gesture->kind = GESTURE_BOX;
    return true;
}

static void add_cube(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    SurfacePoint surface = surface_under(editor, gesture->press.position);
    placing_add(editor, SHAPE_CUBE, surface);
    gesture->added_at = surface.position;
    gesture->transaction = editor->history->transaction;
    gesture->entity = selection_active(editor->scene);
}

/* Always false, for a failing function to return. */
static bool give_up(Editor *editor)
{
    gesture_cancel(editor);
    return false;
}

static bool press_tool(Editor *editor, const PointerTool *tool, Error *error)
{
    editor->gesture.kind = GESTURE_TOOL;
    return (tool->move(editor, VEC2(0, 0), error) &&
            (!tool->press || tool->press(editor, error))) ||
           give_up(editor);
}

static void press_on_scene(Editor *editor, Pointer pointer)
{
    Gesture *gesture = &editor->gesture;
    history_settle(editor->history);
    editor->clicked_lock = 0;
    if (editor->settings.tool == TOOL_ADD_CUBE) {
        add_cube(editor);
        return;
    }
    gesture->handle = handle_under(editor, pointer);
    gesture->size_handle = size_handles_hit(editor, pointer.position, slack(pointer));
    gesture->light_handle =
        light_handles_hit(editor->scene, &editor->view, pointer.position, slack(pointer));
    gesture->entity = pick_entity(editor, pointer.position);
}

bool gesture_press(Editor *editor, Pointer pointer, Error *error)
{
    Gesture *gesture = &editor->gesture;
    gesture_cancel(editor);
    editor->pointer = pointer;
    *gesture = (Gesture){GESTURE_PRESS, pointer, .compass_side = SIDE_NONE};
    if (pointer.button != BUTTON_LEFT) {
        bool pans = pointer.button == BUTTON_MIDDLE || pointer.shift;
        begin_navigation(editor, pans ? GESTURE_PAN : GESTURE_ORBIT);
        return true;
    }

    gesture->compass_side = compass_hit(&editor->view, pointer.position);
    if (gesture->compass_side != SIDE_NONE)
        return true;
    if (editor->is_barred)
        gesture_cancel(editor);
    else if (pointer_tool_of(editor))
        return press_tool(editor, pointer_tool_of(editor), error);
    else
        press_on_scene(editor, pointer);
    return true;
}

static void continue_transform(Editor *editor)
{
    GizmoDrag *drag = &editor->gesture.drag;
    bool is_aids = drag->gizmo.mode == GIZMO_TRANSLATE && editor->settings.snap_to != SNAP_TO_STEPS;
    gizmo_drag_update(drag, &editor->view, editor->pointer.position,
                      is_aids ? 0 : pointing_step(editor, drag->gizmo.mode));
    drag_aid_move(editor);
}

bool gesture_move(Editor *editor, Pointer pointer, Error *error)
{
    Gesture *gesture = &editor->gesture;
    Vec2 travel = glms_vec2_sub(pointer.position, editor->pointer.position);
    editor->pointer = pointer;
    if (gesture->kind == GESTURE_PRESS &&
        glms_vec2_distance(pointer.position, gesture->press.position) > slack(gesture->press) &&
        !begin_drag(editor, error))
        return give_up(editor);

    if (gesture->kind == GESTURE_TRANSFORM)
        continue_transform(editor);
    else if (gesture->kind == GESTURE_SIZE_HANDLE)
        size_handle_drag(editor, gesture->size_handle);
    else if (gesture->kind == GESTURE_OFFSET)
        dimension_drag(editor, gesture->entity, glms_vec2_sub(pointer.position, travel));
    else if (gesture->kind == GESTURE_LIGHT_HANDLE)
        light_handle_drag(editor->history, &editor->view, gesture->light_handle, pointer.position,
                          pointing_step(editor, GIZMO_TRANSLATE));
    else if (gesture->kind == GESTURE_ORBIT)
        navigation_orbit(editor, travel);
    else if (gesture->kind == GESTURE_PAN)
        navigation_pan(editor, travel);
    else if (pointer_tool_of(editor) && !editor->is_barred && gesture->kind != GESTURE_PRESS)
        return pointer_tool_of(editor)->move(editor, travel, error) || give_up(editor);
    return true;
}

/* A second click on the side that is shown turns the view round. */
static void click_compass(View *view, Side side)
{
    view_look_from(view, view_side(view) == side ? side_opposite(side) : side, true);
}

/* The object whose lock has let the press pass through, or NO_ENTITY. */
static Entity lock_under_press(Editor *editor)
{
    const Scene *scene = editor->scene;
    Entity entity = surface_under(editor, editor->gesture.press.position).object;
    while (entity && !world_has(&scene->world, entity, COMPONENT_LOCKED))
        entity = scene_node(scene, entity)->parent;
    return entity;
}

/* A click on the gizmo is not meant for what lies behind it. */
static void click(Editor *editor)
{
    const Gesture *gesture = &editor->gesture;
    Scene *scene = editor->scene;
    bool toggles = gesture->press.shift || gesture->press.mod;
    if ((gesture->handle || gesture->light_handle.light || gesture->size_handle) && !toggles)
        return;
    if (gesture->compass_side != SIDE_NONE) {
        click_compass(&editor->view, gesture->compass_side);
    } else if (scene_is_present(scene, gesture->entity)) {
        Entity whole = whole_under_press(editor);
        if (toggles)
            selection_set(scene, whole, !world_has(&scene->world, whole, COMPONENT_SELECTED));
        else
            selection_replace(scene, &whole, 1);
    } else if (!toggles) {
        selection_clear(scene);
        editor->clicked_lock = world_id(&scene->world, lock_under_press(editor));
    }
}

static void select_box(Editor *editor, Pointer release)
{
    Pointer press = editor->gesture.press;
    EntityArray boxed = {0};
    pick_rectangle(editor, press.position, release.position, &boxed);
    pick_wholes(editor->scene, false, &boxed);
    if (!press.shift && !press.mod)
        selection_clear(editor->scene);
    for (size_t i = 0; i < boxed.count; i++)
        selection_set(editor->scene, boxed.items[i], !press.mod);
    array_free(&boxed);
}

bool gesture_release(Editor *editor, Pointer pointer, Error *error)
{
    Gesture *gesture = &editor->gesture;
    /* The keys are left as they were: letting go of Ctrl a moment early must not undo a snap. */
    Pointer last = editor->pointer;
    last.position = pointer.position;
    bool ok = gesture_move(editor, last, error);
    const PointerTool *tool = gesture->kind == GESTURE_TOOL ? pointer_tool_of(editor) : NULL;
    if (gesture->transaction)
        ok = history_commit(editor->history, error);
    else if (tool && tool->release)
        ok = tool->release(editor, error);
    else if (gesture->kind == GESTURE_PRESS)
        click(editor);
    else if (gesture->kind == GESTURE_BOX)
        select_box(editor, pointer);
    gesture_cancel(editor);
    return ok;
}

void gesture_double_click(Editor *editor, Pointer pointer)
{
    Scene *scene = editor->scene;
    if (editor->settings.tool != TOOL_SELECT || pointer.shift || pointer.mod ||
        compass_hit(&editor->view, pointer.position) != SIDE_NONE)
        return;
    Entity entity = pick_entity(editor, pointer.position);
    if (!entity ||
        (handle_under(editor, pointer) && !(scene_node(scene, entity)->flags & NODE_SELECTED)))
        return;
    pick_wholes(scene, true, &(EntityArray){&entity, 1});
    if (entity == selection_active(scene) && world_has(&scene->world, entity, COMPONENT_CAMERA))
        view_enter_camera(&editor->view, scene, entity);
    selection_replace(scene, &entity, 1);
}

GizmoDrag gesture_shown_drag(const Gesture *gesture)
{
    GizmoDrag drag = gesture->drag;
    drag.motion.translation = gesture->applied.translation;
    return drag;
}

void gesture_draw(const Editor *editor, Overlay *overlay)
{
    const Gesture *gesture = &editor->gesture;
    if (gesture->kind == GESTURE_TRANSFORM) {
        GizmoDrag drag = gesture_shown_drag(gesture);
        if (!(gesture->aid.is_held_by_body && opening_get(&editor->scene->world, gesture->entity)))
            gizmo_drag_draw(&drag, &editor->view, overlay);
        drag_aid_draw(editor, overlay);
    } else if (gesture->kind == GESTURE_BOX) {
        OverlayDraw pen = {overlay, &editor->view, with_opacity(COLOR_NEUTRAL, 0x20), 1};
        overlay_draw_fill_rectangle(&pen, gesture->press.position, editor->pointer.position);
        pen.color = with_opacity(COLOR_NEUTRAL, 0xD0);
        overlay_draw_rectangle(&pen, gesture->press.position, editor->pointer.position);
    }
}
