#include "frame/navigation/orbit.h"

/* From a hundredth of a millimetre to ten thousand kilometres. */
static const float min_span = 1e-5F;
static const float max_span = 1e7F;

static float span_per_metre(Lens lens)
{
    return 2 * tanf(glm_rad(lens.fov_y_degrees) / 2);
}

static bool is_orthographic(const Orbit *orbit)
{
    return orbit->lens.projection == PROJECTION_ORTHOGRAPHIC;
}

Orbit orbit_default(void)
{
    return (Orbit){.eye = {glm_rad(30), glm_rad(25), 10}, .lens = lens_defaults};
}

Orbit orbit_of_camera(const Camera *camera, float distance)
{
    Vec3 degrees = euler_from_quat(pose_from_matrix(camera->world_from_view).rotation);
    return (Orbit){
        .focus = vec3_along(camera_position(camera), camera_forward(camera), distance),
        .eye = {glm_rad(degrees.y), -glm_rad(degrees.x), distance},
        .roll_radians = glm_rad(degrees.z),
        .lens = camera->lens,
    };
}

Camera orbit_camera(const Orbit *orbit)
{
    Pose pose = POSE_IDENTITY;
    pose.position = orbit_eye(orbit);
    pose.rotation = glms_quat_mul(spherical_rotation(orbit->eye),
                                  glms_quatv(orbit->roll_radians, vec3_axis(2)));
    return (Camera){pose_matrix(pose), orbit->lens};
}

float orbit_span(const Orbit *orbit)
{
    return is_orthographic(orbit) ? orbit->lens.height
                                  : orbit->eye.radius * span_per_metre(orbit->lens);
}

void orbit_turn(Orbit *orbit, float yaw_radians, float pitch_radians)
{
    orbit->eye.yaw_radians = remainderf(orbit->eye.yaw_radians + yaw_radians, 2 * GLM_PIf);
    orbit->eye.pitch_radians =
        CLAMP(orbit->eye.pitch_radians + pitch_radians, -GLM_PI_2f, GLM_PI_2f);
}

void orbit_pan(Orbit *orbit, Vec2 fraction)
{
    Vec3 shift =
        mat4_direction(orbit_camera(orbit).world_from_view, VEC3(fraction.x, fraction.y, 0));
    orbit->focus = vec3_along(orbit->focus, shift, orbit_span(orbit));
}

/* Moves the focus along the line of sight, which leaves the picture as it is. */
static void refocus(Orbit *orbit, Vec3 forward, float depth)
{
    orbit->focus = vec3_along(orbit->focus, forward, depth - orbit->eye.radius);
    orbit->eye.radius = depth;
}

void orbit_zoom(Orbit *orbit, Vec3 anchor, float factor)
{
    /* Going towards something much nearer or further than the focus makes that the new subject,
     * so that the pan speed, the orbit's centre and the near plane suit it. */
    Camera camera = orbit_camera(orbit);
    float depth = camera_depth(&camera, anchor);
    if (!is_orthographic(orbit) && depth > 0 && fabsf(log2f(depth / orbit->eye.radius)) > 1)
        refocus(orbit, camera_forward(&camera), depth);

    /* A float has seven digits: far from the origin, a closer look would only show them. */
    float closest = MAX(min_span, 1e-5F * glms_vec3_norm(anchor));
    float span = orbit_span(orbit);
    float shrink = CLAMP(span / factor, MIN(closest, span), MAX(max_span, span)) / span;

    /* Shrink the whole rig about the anchor. */
    orbit->focus = vec3_along(anchor, glms_vec3_sub(orbit->focus, anchor), shrink);
    if (is_orthographic(orbit)) {
        orbit->lens.height *= shrink;
        orbit->eye.radius = MAX(camera_depth(&camera, orbit->focus), min_span);
    } else {
        orbit->eye.radius *= shrink;
    }
}

void orbit_set_projection(Orbit *orbit, Projection projection)
{
    orbit->lens.height = orbit_span(orbit);
    orbit->eye.radius = orbit->lens.height / span_per_metre(orbit->lens);
    orbit->lens.projection = projection;
}

void orbit_frame(Orbit *orbit, Box bounds, float aspect)
{
    float radius = glms_vec3_norm(box_size(bounds)) / 2;
    if (box_is_empty(bounds) || !isfinite(radius)) {
        orbit->focus = orbit_default().focus;
        orbit->eye.radius = orbit_default().eye.radius;
    } else {
        /* A point, such as a light, is shown with a few metres around it. */
        orbit->focus = box_center(bounds);
        radius = radius > 0 ? MAX(radius, min_span) : 2;
        orbit->eye.radius = camera_distance_to_fit(orbit->lens, 1.1F * radius, aspect);
    }
    orbit->lens.height = orbit->eye.radius * span_per_metre(orbit->lens);
}
