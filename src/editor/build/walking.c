#include "editor/build/walking.h"

#include "edit/build/rooms.h"
#include "editor/build/pointing.h"
#include "frame/navigation/walker.h"
#include "scene/selection.h"

/* Doors and windows let the walker through. */
static const Surroundings *find_obstacles(Editor *editor)
{
    return pointing_surroundings_without(editor,
                                         &editor->scene->world.sets[COMPONENT_OPENING].entities);
}

void walking_step(Editor *editor, float forward, float right, float turn_degrees)
{
    Orbit orbit = navigation_current(editor);
    walker_step(&orbit, find_obstacles(editor), forward, right);
    walker_look(&orbit, -glm_rad(turn_degrees), 0);
    navigation_apply(editor, &orbit);
}

/* It starts on the side from which the view has been looking, and faces the same way. */
static bool begin(Editor *editor, Error *error)
{
    (void)error;
    View *view = &editor->view;
    view->camera = 0;
    view->is_axis_view = false;
    Orbit *orbit = &view->orbit;
    Entity room = room_find(editor->scene, selection_active(editor->scene));
    Vec3 spot = orbit->focus, eye = orbit_eye(orbit), behind = walker_behind(orbit);
    if (room) {
        OrientedBox inside = room_inside(editor->scene, room);
        spot = mat4_point(inside.world_from_box, box_point(inside.box, VEC3(0.5F, 0, 0.5F)));
        spot =
            vec3_along(spot, behind, 0.38F * MIN(box_size(inside.box).x, box_size(inside.box).z));
    } else {
        spot = vec3_along(spot, behind, MIN(hypotf(eye.x - spot.x, eye.z - spot.z), 6));
    }
    walker_begin(orbit, find_obstacles(editor), spot);
    view_update(view, editor->scene);
    return true;
}

static void end(Editor *editor)
{
    editor->view.orbit.lens.fov_y_degrees = orbit_default().lens.fov_y_degrees;
}

static bool look(Editor *editor, Vec2 travel, Error *error)
{
    (void)error;
    if (editor->gesture.kind != GESTURE_TOOL || editor->view.camera)
        return true;
    Orbit orbit = navigation_current(editor);
    walker_look(&orbit, -0.004F * travel.x, 0.004F * travel.y);
    navigation_apply(editor, &orbit);
    return true;
}

const PointerTool walk_tool = {
    "W, A, S, D or the arrows walk, and a drag looks around. Escape stops.", .begin = begin,
    .end = end, .move = look};
