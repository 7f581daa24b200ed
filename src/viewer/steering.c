#include "viewer/steering.h"

static const float walking_speed = 1.6F, turning_radians = 1.6F; /* each in a second */

static float aspect_of(const Steering *steering)
{
    return steering->size.x / steering->size.y;
}

static float fitting_span(const Steering *steering)
{
    return glms_vec3_norm(box_size(steering->subject)) * 1.1F;
}

/* Square, since steering_camera widens what is narrower. */
void steering_frame(Steering *steering)
{
    Camera camera = camera_framing(steering->subject, 1);
    steering->is_walking = steering->has_destination = false;
    steering->goal = orbit_of_camera(&camera, camera_depth(&camera, box_center(steering->subject)));
}

void steering_look_through(Steering *steering, const Camera *camera)
{
    float depth = camera_depth(camera, box_center(steering->subject));
    steering->has_destination = false;
    steering->goal = orbit_of_camera(camera, MAX(depth, 0.1F * fitting_span(steering)));
}

/* A view that starts beyond a limit may come back, but go no further. */
static float within(float value, float before, float least, float most)
{
    return CLAMP(value, MIN(least, before), MAX(most, before));
}

void steering_turn(Steering *steering, Vec2 travel)
{
    Orbit *orbit = &steering->goal;
    Vec2 turn = glms_vec2_divs(travel, MIN(steering->size.x, steering->size.y));
    if (steering->is_walking) { /* the room follows the pointer */
        turn = glms_vec2_scale(turn, 1.5F * glm_rad(orbit->lens.fov_y_degrees));
        walker_look(orbit, turn.x, -turn.y);
        return;
    }
    float before = orbit->eye.pitch_radians;
    orbit_turn(orbit, -GLM_PIf * turn.x, GLM_PIf * turn.y);
    orbit->eye.pitch_radians =
        within(orbit->eye.pitch_radians, before, glm_rad(steering->limits.least_pitch_degrees),
               glm_rad(steering->limits.most_pitch_degrees));
}

static void walk_by(Steering *steering, float forward, float right)
{
    Vec3 behind = walker_behind(&steering->goal);
    Vec3 from = steering->has_destination ? steering->destination : orbit_eye(&steering->goal);
    steering->destination =
        vec3_along(vec3_along(from, behind, -forward), VEC3(behind.z, 0, -behind.x), right);
    steering->has_destination = true;
}

void steering_pan(Steering *steering, Vec2 travel)
{
    Orbit *orbit = &steering->goal;
    Vec2 share = glms_vec2_divs(travel, MIN(steering->size.x, steering->size.y));
    if (steering->is_walking) {
        walk_by(steering, 3 * share.y, -3 * share.x);
        return;
    }
    Vec3 before = orbit->focus;
    orbit_pan(orbit, VEC2(-share.x, share.y));
    for (int axis = 0; axis < 3; axis++)
        orbit->focus.raw[axis] =
            within(orbit->focus.raw[axis], before.raw[axis], steering->subject.min.raw[axis],
                   steering->subject.max.raw[axis]);
}

void steering_zoom(Steering *steering, float factor)
{
    Orbit *orbit = &steering->goal;
    float span = orbit_span(orbit), fit = fitting_span(steering);
    if (steering->is_walking)
        walk_by(steering, 3 * logf(factor), 0);
    else
        orbit_zoom(orbit, orbit->focus,
                   span / within(span / factor, span, steering->limits.least_distance * fit,
                                 steering->limits.most_distance * fit));
}

/* The walker gives up at whatever stands in the way, and stays near the scene. */
static void walk(Steering *steering, const Surroundings *obstacles, float seconds)
{
    Orbit *orbit = &steering->goal, before = *orbit;
    Vec3 eye = orbit_eye(orbit), behind = walker_behind(orbit);
    float stride = walking_speed * seconds;
    Vec2 step = VEC2(stride * steering->pace.x, stride * steering->pace.z);
    steering->has_destination &= glms_vec2_eq(step, 0);
    if (steering->has_destination) {
        Vec3 way = glms_vec3_sub(steering->destination, eye);
        step = VEC2(way.x * behind.z - way.z * behind.x, -way.x * behind.x - way.z * behind.z);
        step = glms_vec2_scale(step, fminf(1, 1.5F * stride / glms_vec2_norm(step)));
    }
    if (!glms_vec2_eq(step, 0))
        walker_step(orbit, obstacles, step.y, step.x);
    Vec3 now = orbit_eye(orbit), middle = box_center(steering->bounds);
    float reach = box_longest_side(steering->bounds) + 10;
    if (glms_vec3_distance(now, middle) > MAX(reach, glms_vec3_distance(eye, middle)))
        *orbit = before;
    steering->has_destination &= glms_vec3_distance(eye, orbit_eye(orbit)) > 0.3F * stride;
    walker_look(orbit, -turning_radians * seconds * steering->pace.y, 0);
}

/* The eye is what moves in a straight line for a walker, and the focus for an orbit. */
static bool glide(Steering *steering, float share)
{
    Orbit *shown = &steering->shown;
    const Orbit *goal = &steering->goal;
    Vec3 eye = glms_vec3_lerp(orbit_eye(shown), orbit_eye(goal), share);
    float yaw = remainderf(goal->eye.yaw_radians - shown->eye.yaw_radians, 2 * GLM_PIf);
    float pitch = goal->eye.pitch_radians - shown->eye.pitch_radians;
    float zoom = logf(orbit_span(goal) / orbit_span(shown));
    float gap = fabsf(yaw) + fabsf(pitch) + fabsf(zoom) +
                glms_vec3_distance(orbit_eye(shown), orbit_eye(goal)) / goal->eye.radius;
    if (!(gap * (1 - share) > 2e-3F) || shown->lens.projection != goal->lens.projection) {
        *shown = *goal;
        return false;
    }
    orbit_turn(shown, share * yaw, share * pitch);
    shown->roll_radians = glm_lerp(shown->roll_radians, goal->roll_radians, share);
    shown->eye.radius *= powf(goal->eye.radius / shown->eye.radius, share);
    shown->lens.height = glm_lerp(shown->lens.height, goal->lens.height, share);
    shown->lens.fov_y_degrees =
        glm_lerp(shown->lens.fov_y_degrees, goal->lens.fov_y_degrees, share);
    shown->focus = steering->is_walking ? glms_vec3_sub(eye, spherical_to_vector(shown->eye))
                                        : glms_vec3_lerp(shown->focus, goal->focus, share);
    return true;
}

bool steering_advance(Steering *steering, const Surroundings *obstacles, float seconds)
{
    bool is_pacing = !glms_vec3_eq(steering->pace, 0);
    if (steering->is_walking && (is_pacing || steering->has_destination) && seconds > 0)
        walk(steering, obstacles, MIN(seconds, 0.25F)); /* after a slow frame, nobody leaps */
    float share = steering->glide_seconds > 0 ? 1 - expf(-seconds / steering->glide_seconds) : 1;
    return glide(steering, share) ||
           (steering->is_walking && (is_pacing || steering->has_destination));
}

Camera steering_camera(const Steering *steering)
{
    Camera camera = orbit_camera(&steering->shown);
    Lens *lens = &camera.lens;
    float widening = MAX(1, MAX(lens->aspect, 1) / aspect_of(steering));
    lens->height *= widening;
    lens->fov_y_degrees = MIN(glm_deg(2 * atanf(widening * tanf(glm_rad(lens->fov_y_degrees) / 2))),
                              MAX(lens->fov_y_degrees, 100));

    float nearest = INFINITY, furthest = 0;
    for (int corner = 0; corner < 8; corner++) {
        nearest = MIN(nearest, camera_depth(&camera, box_corner(steering->bounds, corner)));
        furthest = MAX(furthest, camera_depth(&camera, box_corner(steering->bounds, corner)));
    }
    float radius = steering->shown.eye.radius;
    lens->near_clip = lens->projection == PROJECTION_ORTHOGRAPHIC
                          ? MAX(lens->near_clip, 1e-3F * radius)
                          : MAX(0.2F * nearest, steering->is_walking ? 0.05F : 0.01F * radius);
    lens->far_clip = 4 * MAX(furthest, radius); /* a clip may move things beyond their bounds */
    return camera;
}
