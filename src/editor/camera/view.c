#include "editor/camera/view.h"

#include "edit/animation/keying.h"
#include "edit/objects.h"
#include "scene/measure.h"

const char *const view_side_names[] = {"right", "left", "top", "bottom", "front", "back", NULL};

void view_init(View *view)
{
    *view = (View){
        .size = VEC2(1280, 720),
        .pixel_ratio = 1,
        .orbit = orbit_default(),
        .extent.box = BOX_EMPTY,
    };
    view->shown = orbit_camera(&view->orbit);
}

void view_free(View *view)
{
    array_free(&view->camera_orbits);
}

/* In steps, so that moving an object seldom changes the camera. */
static float next_power_of_two(float x)
{
    return exp2f(ceilf(log2f(MIN(x, 1e30F))));
}

/* Depth precision depends on the near plane, so that follows the distance to the focus: the same
 * view of a 1 mm part and of a 10 km site gets the same precision. The far plane takes in all. */
static Camera free_camera(const View *view)
{
    Orbit orbit = view->orbit;
    float lag = glm_smoothstep(0, 1, view->glide.remaining);
    orbit.eye.yaw_radians += lag * view->glide.yaw_radians;
    orbit.eye.pitch_radians += lag * view->glide.pitch_radians;

    Box box = view->extent.box;
    float reach = 32 * orbit_span(&orbit); /* for the grid */
    if (!box_is_empty(box))
        reach = fmaxf(reach, glms_vec3_distance(orbit.focus, box_center(box)) +
                                 glms_vec3_norm(box_size(box)) / 2);
    reach = next_power_of_two(reach);

    /* Without perspective, distance changes nothing but what is cut off, so stand clear of all. */
    if (orbit.lens.projection == PROJECTION_ORTHOGRAPHIC)
        orbit.eye.radius = 1.01F * reach;
    orbit.lens.near_clip = orbit.eye.radius / 128;
    orbit.lens.far_clip = orbit.eye.radius + reach;
    orbit.lens.focus_distance = orbit.eye.radius;
    return orbit_camera(&orbit);
}

static Camera camera_of(const Scene *scene, Entity entity)
{
    return camera_at(world_matrix(scene, entity),
                     *(const Lens *)scene_shown(scene, entity, COMPONENT_CAMERA));
}

/* The lens is widened until its own picture fills just the gate. */
static Camera widened_camera(const View *view, const Scene *scene, Entity entity)
{
    Camera camera = camera_of(scene, entity);
    Lens *lens = &camera.lens;
    float widening = view->size.y / view_gate_size(view, view_camera_aspect(scene, lens)).y;
    lens->height *= widening;
    lens->fov_y_degrees = 2 * glm_deg(atanf(widening * tanf(glm_rad(lens->fov_y_degrees) / 2)));
    return camera;
}

static float panel_aspect(const View *view)
{
    return view->size.x / view->size.y;
}

/* A prefab is framed when it opens, and closing it brings the scene's view back. */
static void follow_stage(View *view, const Scene *scene)
{
    if (view->stage == scene_stage(scene))
        return;
    if (view->stage == SCENE_DOCUMENT)
        view->scene_orbit = view->orbit;
    view->stage = scene_stage(scene);
    if (view->stage == SCENE_DOCUMENT)
        view->orbit = view->scene_orbit;
    else
        orbit_frame(&view->orbit, view_stage_bounds(scene), panel_aspect(view));
}

void view_update(View *view, const Scene *scene)
{
    follow_stage(view, scene);
    scene_bounds_follow(&view->extent, &scene->frame);
    Entity camera = view_camera(view, scene);
    view->camera = world_id(&scene->world, camera);
    view->shown = camera ? widened_camera(view, scene, camera) : free_camera(view);
}

void view_advance(View *view, double seconds)
{
    /* It starts one frame in, so that the first picture already shows a change. */
    Glide *glide = &view->glide;
    if (glide->remaining == 1)
        glide->start_seconds = seconds - 1.0 / 60;
    if (glide->remaining > 0)
        glide->remaining = (float)CLAMP(1 - (seconds - glide->start_seconds) / 0.2, 0, 0.99);
}

void view_reset(View *view, const Scene *scene)
{
    view_free(view);
    *view = (View){view->size, view->pixel_ratio, orbit_default(), .stage = scene_stage(scene),
                   .extent = scene_bounds_measure(&scene->frame)};
    view_frame(view, view_stage_bounds(scene));
    view_update(view, scene);
}

Box view_stage_bounds(const Scene *scene)
{
    Box bounds = frame_bounds(&scene->frame);
    return box_is_empty(bounds) ? measure_rough_bounds(scene, scene_stage_root(scene)) : bounds;
}

void view_frame(View *view, Box bounds)
{
    view->camera = 0;
    orbit_frame(&view->orbit, bounds, panel_aspect(view));
}

static Vec3 side_direction(Side side)
{
    Vec3 direction = {0};
    direction.raw[side_axis(side)] = side_is_positive(side) ? 1 : -1;
    return direction;
}

void view_look_from(View *view, Side side, bool is_smooth)
{
    view->camera = 0;
    view->is_axis_view |= view->orbit.lens.projection == PROJECTION_PERSPECTIVE;
    orbit_set_projection(&view->orbit, PROJECTION_ORTHOGRAPHIC);
    Spherical from = view->orbit.eye;
    Spherical to = spherical_from_vector(side_direction(side));
    to.radius = from.radius;
    view->orbit.eye = to;
    view->glide = (Glide){remainderf(from.yaw_radians - to.yaw_radians, 2 * GLM_PIf),
                          from.pitch_radians - to.pitch_radians, is_smooth};
}

Side view_side(const View *view)
{
    Vec3 backward = glms_vec3_divs(spherical_to_vector(view->orbit.eye), view->orbit.eye.radius);
    for (Side side = 0; side < SIDE_COUNT && !view->camera; side++)
        if (glms_vec3_distance(backward, side_direction(side)) < 1e-4F)
            return side;
    return SIDE_NONE;
}

static CameraOrbit *find_camera_orbit(const View *view)
{
    for (size_t i = 0; i < view->camera_orbits.count; i++)
        if (view->camera_orbits.items[i].camera == view->camera)
            return &view->camera_orbits.items[i];
    return NULL;
}

static void set_camera_distance(View *view, float distance)
{
    CameraOrbit *known = find_camera_orbit(view);
    if (known)
        known->distance = distance;
    else
        array_push(&view->camera_orbits, (CameraOrbit){view->camera, distance});
    view->camera_distance = distance;
}

void view_enter_camera(View *view, const Scene *scene, Entity camera)
{
    view->camera = world_id(&scene->world, camera);
    const CameraOrbit *known = find_camera_orbit(view);
    view->camera_distance = known ? known->distance : camera_of(scene, camera).lens.focus_distance;
}

void view_step_out(View *view, const Scene *scene)
{
    Orbit inside = view_orbit(view, scene);
    view->orbit = (Orbit){inside.focus, inside.eye, .lens = lens_defaults};
    view->orbit.lens.projection = inside.lens.projection;
    view->orbit.lens.height = inside.lens.height;
    view->is_axis_view = false;
    view->camera = 0;
    view_update(view, scene);
}

bool view_is_camera(const Scene *scene, Entity entity)
{
    return scene_is_present(scene, entity) && world_has(&scene->world, entity, COMPONENT_CAMERA);
}

Entity view_camera(const View *view, const Scene *scene)
{
    Entity entity = world_find(&scene->world, view->camera);
    return view_is_camera(scene, entity) ? entity : NO_ENTITY;
}

float view_camera_aspect(const Scene *scene, const Lens *lens)
{
    const RenderSettings *render =
        world_get(&scene->world, scene_settings(scene), COMPONENT_RENDER);
    return lens->aspect > 0 ? MAX(lens->aspect, 0.01F)
                            : (float)render->width / (float)render->height;
}

Vec2 view_gate_size(const View *view, float aspect)
{
    float height = 0.88F * MIN(view->size.y, view->size.x / aspect);
    return VEC2(height * aspect, height);
}

Orbit view_orbit(const View *view, const Scene *scene)
{
    Entity entity = view_camera(view, scene);
    if (!entity)
        return view->orbit;
    Camera camera = camera_of(scene, entity);
    return orbit_of_camera(&camera, view->camera_distance);
}

void view_place_object(History *history, Entity entity, const Orbit *orbit)
{
    objects_aim(history, entity, orbit_camera(orbit).world_from_view);
}

static void steer_camera(View *view, History *history, Entity entity, const Orbit *orbit)
{
    Lens lens = *(const Lens *)scene_shown(history->scene, entity, COMPONENT_CAMERA);
    Lens zoomed = lens;
    zoomed.height = orbit->lens.height;
    keying_set(history, entity, COMPONENT_CAMERA, fields_differing(&lens_fields, &lens, &zoomed),
               &zoomed);
    view_place_object(history, entity, orbit);
    set_camera_distance(view, orbit->eye.radius);
    scene_update(history->scene);
}

void view_set_orbit(View *view, History *history, const Orbit *orbit)
{
    Entity camera = view_camera(view, history->scene);
    if (camera) {
        steer_camera(view, history, camera, orbit);
    } else {
        bool has_turned = orbit->eye.yaw_radians != view->orbit.eye.yaw_radians ||
                          orbit->eye.pitch_radians != view->orbit.eye.pitch_radians;
        view->orbit = *orbit;
        if (has_turned && view->is_axis_view) {
            orbit_set_projection(&view->orbit, PROJECTION_PERSPECTIVE);
            view->is_axis_view = false;
        }
    }
    view_update(view, history->scene);
}

Vec3 view_toward_eye(const View *view, Vec3 point)
{
    Vec3 backward = mat4_column(view->shown.world_from_view, 2);
    if (view->shown.lens.projection == PROJECTION_ORTHOGRAPHIC)
        return backward;
    return vec3_normalize_or(glms_vec3_sub(camera_position(&view->shown), point), backward);
}

Entity view_add_camera(const View *view, History *history, Pooled name)
{
    /* Clip planes in round numbers that suit the scene, with room to steer. */
    Scene *scene = history->scene;
    Orbit orbit = view_orbit(view, scene);
    orbit.lens.focus_distance = orbit.eye.radius;
    orbit.lens.near_clip = powf(10, floorf(log10f(orbit.eye.radius / 30)));
    orbit.lens.far_clip = powf(10, ceilf(log10f(view->shown.lens.far_clip)));
    fields_clamp(&lens_fields, &orbit.lens);

    Placement placement = placement_last(scene, NO_ENTITY);
    Entity camera = objects_create(history, name, &placement);
    edit_add_component(history, camera, COMPONENT_CAMERA, &orbit.lens);
    scene_update(scene);
    view_place_object(history, camera, &orbit);
    scene_update(scene);
    return camera;
}
