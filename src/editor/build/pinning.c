/* Pinning a note: a click on a surface makes one there, as a child of what was clicked. */
#include "edit/objects.h"
#include "edit/primitives.h"
#include "editor/build/pointing.h"
#include "scene/selection.h"

static bool move(Editor *editor, Vec2 travel, Error *error)
{
    (void)travel, (void)error;
    Ray ray = view_ray(&editor->view, editor->pointer.position);
    editor->tool.cursor.surface =
        surroundings_cast(pointing_surroundings(editor), SURFACES_SEEN, ray);
    return true;
}

static bool pin(Editor *editor, Error *error)
{
    Scene *scene = editor->scene;
    move(editor, VEC2(0, 0), error);
    SurfacePoint at = editor->tool.cursor.surface;
    if (!scene_is_present(scene, at.object))
        return error_set(error, "click on the object that the note is about");
    if (!objects_check_room(scene, 1, error) || !objects_check_not_flat(scene, at.object, error))
        return false;
    Mat4 local_from_world = MAT4_IDENTITY;
    mat4_invert_affine(world_matrix(scene, at.object), &local_from_world);
    history_begin(editor->history, "Add Note");
    Entity note = primitive_add(editor->history, PRIMITIVE_NOTE, NULL, at.object);
    objects_set_pose(
        editor->history, note,
        (Pose){mat4_point(local_from_world, at.position), QUAT_IDENTITY, VEC3(1, 1, 1)});
    scene_update(scene);
    selection_replace(scene, &note, 1);
    editor->settings.tool = TOOL_SELECT; /* the next thing to do is to write it */
    surroundings_free(&editor->tool.surroundings);
    return history_commit(editor->history, error);
}

static void draw(Editor *editor, Overlay *overlay)
{
    if (editor->has_pointer && editor->tool.cursor.surface.object)
        pointing_draw(editor, (SnapPoint){SNAP_FACE, editor->tool.cursor.surface}, overlay);
}

const PointerTool note_tool = {
    "Click where the note belongs, and then write it in the Inspector. Escape stops.", .move = move,
    .release = pin, .draw = draw};
