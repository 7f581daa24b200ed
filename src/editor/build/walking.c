#include "editor/build/walking.h"

#include "edit/build/rooms.h"
#include "editor/build/pointing.h"
#include "scene/selection.h"

static const float eye_height = 1.6F, highest_step = 0.45F, wide_fov_degrees = 60;

static Vec3 eye_of(const Orbit *orbit)
{
    return glms_vec3_add(orbit->focus, spherical_to_vector(orbit->eye));
}

static void set_eye(Orbit *orbit, Vec3 eye)
{
    orbit->focus = glms_vec3_sub(eye, spherical_to_vector(orbit->eye));
}

/* Doors and windows let the walker through. */
static const Surroundings *find_obstacles(Editor *editor)
{
    ToolState *state = &editor->tool;
    Scene *scene = editor->scene;
    if (!state->surroundings.scene || state->surroundings_revision != scene->frame.revision) {
        surroundings_free(&state->surroundings);
        state->surroundings =
            surroundings_gather(scene, &scene->world.sets[COMPONENT_OPENING].entities);
        state->surroundings_revision = scene->frame.revision;
    }
    return &state->surroundings;
}

static Vec3 standing(Editor *editor, Vec3 eye)
{
    Vec3 knee = vec3_along(eye, vec3_axis(1), highest_step - eye_height);
    SurfacePoint floor =
        surroundings_cast(find_obstacles(editor), SURFACES_ALL, (Ray){knee, VEC3(0, -1, 0)});
    eye.y = floor.entity ? floor.position.y + eye_height : MIN(eye.y, eye_height);
    return eye;
}

void walking_step(Editor *editor, float forward, float right, float turn_degrees)
{
    Orbit orbit = navigation_current(editor);
    Vec3 eye = eye_of(&orbit);
    Vec3 behind =
        spherical_to_vector((Spherical){.yaw_radians = orbit.eye.yaw_radians, .radius = 1});
    Vec3 shift =
        VEC3(right * behind.z - forward * behind.x, 0, -right * behind.x - forward * behind.z);
    OrientedBox body = {MAT4_IDENTITY,
                        {VEC3(-0.2F, highest_step - eye_height, -0.2F), VEC3(0.2F, 0.1F, 0.2F)}};
    body.world_from_box.col[3] = glms_vec4(eye, 1);
    eye = glms_vec3_add(eye, surroundings_slide(find_obstacles(editor), SURFACES_ALL, body, shift));
    orbit_turn(&orbit, -glm_rad(turn_degrees), 0);
    set_eye(&orbit, standing(editor, eye));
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
    Vec3 spot = orbit->focus, eye = eye_of(orbit);
    orbit->eye.pitch_radians = 0;
    Vec3 behind = glms_vec3_normalize(spherical_to_vector(orbit->eye));
    if (room) {
        OrientedBox inside = room_inside(editor->scene, room);
        spot = mat4_point(inside.world_from_box, box_point(inside.box, VEC3(0.5F, 0, 0.5F)));
        spot =
            vec3_along(spot, behind, 0.38F * MIN(box_size(inside.box).x, box_size(inside.box).z));
    } else {
        spot = vec3_along(spot, behind, MIN(hypotf(eye.x - spot.x, eye.z - spot.z), 6));
    }
    orbit->lens.projection = PROJECTION_PERSPECTIVE;
    orbit->lens.fov_y_degrees = wide_fov_degrees;
    orbit->eye.radius = 2;
    orbit->eye.pitch_radians = 0.15F;
    set_eye(orbit, standing(editor, vec3_along(spot, vec3_axis(1), eye_height)));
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
    Vec3 eye = eye_of(&orbit);
    orbit_turn(&orbit, -0.004F * travel.x, 0.004F * travel.y);
    set_eye(&orbit, eye);
    navigation_apply(editor, &orbit);
    return true;
}

const PointerTool walk_tool = {
    "W, A, S, D or the arrows walk, and a drag looks around. Escape stops.", .begin = begin,
    .end = end, .move = look};
