#include "editor/editor_state.h"
#include "editor/overlay/compass.h"
#include "editor/overlay/icons.h"
#include "scene/selection.h"

Editor *editor_create(Commands *commands)
{
    Editor *editor = NEW(Editor, 1);
    editor->commands = commands;
    editor->history = commands->history;
    editor->scene = commands->history->scene;
    editor->settings = settings_defaults;
    view_init(&editor->view);
    const CommandGroup *groups[] = {&selection_commands, &visibility_commands, &view_commands,
                                    &camera_commands,    &tool_commands,       &input_commands,
                                    &action_commands};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        commands_register(commands, groups[i], editor);
    return editor;
}

void editor_destroy(Editor *editor)
{
    array_free(&editor->gesture.movers);
    view_free(&editor->view);
    memory_free(editor);
}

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
    view_update(&editor->view, editor->scene);
    return editor;
}

void mark_lineage(const Scene *scene, Entity entity, IdMap *marked, EntityArray *lineage)
{
    for (; entity && !id_map_get(marked, entity); entity = scene_node(scene, entity)->parent) {
        id_map_put(marked, entity, 1);
        array_push(lineage, entity);
    }
}

void editor_movable_selection(const Editor *editor, EntityArray *entities)
{
    const Scene *scene = editor->scene;
    selection_get(scene, entities);
    size_t kept = 0;
    for (size_t i = 0; i < entities->count; i++)
        if (is_editable(scene, entities->items[i]))
            entities->items[kept++] = entities->items[i];
    entities->count = kept;
    keep_topmost(scene, entities);
}

static void follow_pivot(Editor *editor)
{
    Pivot *pivot = &editor->pivot;
    if (pivot->revision == editor->scene->revisions.any && pivot->kind == editor->settings.pivot)
        return;
    EntityArray movable = {0};
    editor_movable_selection(editor, &movable);
    *pivot = (Pivot){editor->scene->revisions.any, editor->settings.pivot, movable.count};
    if (movable.count)
        pivot->motion = motion_about(editor->scene, &movable, pivot->kind, true);
    array_free(&movable);
}

bool editor_gizmo(Editor *editor, Gizmo *gizmo)
{
    const Settings *settings = &editor->settings;
    if (settings->tool != TOOL_SELECT)
        return false;
    follow_pivot(editor);

    /* An object can be stretched only along its own axes. */
    const Pivot *pivot = &editor->pivot;
    bool is_local =
        settings->has_local_axes || (settings->gizmo == GIZMO_SCALE && pivot->object_count == 1);
    *gizmo = (Gizmo){settings->gizmo, pivot->motion.pivot,
                     is_local ? pivot->motion.axes : QUAT_IDENTITY};

    /* The camera being looked through may itself be selected. */
    const Camera *camera = &editor->view.shown;
    float depth = camera_depth(camera, gizmo->pivot);
    return pivot->object_count && depth > camera->lens.near_clip && isfinite(depth);
}

static bool is_hovering(const Editor *editor)
{
    return editor->has_pointer && editor->gesture.kind == GESTURE_NONE;
}

static void draw_gizmo(Editor *editor, Overlay *overlay)
{
    Gizmo gizmo;
    if (editor->gesture.kind == GESTURE_TRANSFORM || !editor_gizmo(editor, &gizmo))
        return;
    Handle lit = is_hovering(editor)
                     ? gizmo_hit(&gizmo, &editor->view, editor->pointer.position, POINTER_SLACK)
                     : editor->gesture.handle;
    gizmo_draw(&gizmo, &editor->view, lit, false, overlay);
}

Side editor_hovered_side(const Editor *editor)
{
    return is_hovering(editor) ? compass_hit(&editor->view, editor->pointer.position) : SIDE_NONE;
}

static void draw_overlay(Editor *editor, Overlay *overlay)
{
    const View *view = &editor->view;
    overlay->count = 0;
    icons_draw_gate(editor->scene, view, overlay);
    if (editor->settings.shows_icons)
        icons_draw(editor->scene, view, overlay);
    draw_gizmo(editor, overlay);
    gesture_draw(editor, overlay);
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
    Frame *frame = &editor->scene->frame;
    frame->camera = editor->view.shown;
    frame->view_mode = editor->settings.view_mode;
    frame->shows_grid = editor->settings.shows_grid;
    draw_overlay(editor, &frame->overlay);
}

bool editor_is_dragging(const Editor *editor)
{
    uint64_t transaction = editor->gesture.transaction;
    return transaction && transaction == editor->history->transaction;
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

void editor_reset(Editor *editor)
{
    gesture_cancel(editor);
    scene_update(editor->scene);
    view_reset(&editor->view, editor->scene);
}
