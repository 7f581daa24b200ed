#include "editor/editor_state.h"

#include "editor/overlay/compass.h"
#include "scene/selection.h"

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
        if (is_editable(scene, entities->items[i]) &&
            !world_has(&scene->world, entities->items[i], COMPONENT_DIMENSION))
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

bool editor_is_hovering(const Editor *editor)
{
    return editor->has_pointer && editor->gesture.kind == GESTURE_NONE;
}

Side editor_hovered_side(const Editor *editor)
{
    return editor_is_hovering(editor) ? compass_hit(&editor->view, editor->pointer.position)
                                      : SIDE_NONE;
}

bool editor_is_dragging(const Editor *editor)
{
    uint64_t transaction = editor->gesture.transaction;
    return transaction && transaction == editor->history->transaction;
}
