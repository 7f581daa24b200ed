#include "frame/navigation/walker.h"

static const float eye_height = 1.6F, highest_step = 0.45F, wide_fov_degrees = 60;

static void set_eye(Orbit *orbit, Vec3 eye)
{
    orbit->focus = glms_vec3_sub(eye, spherical_to_vector(orbit->eye));
}

static Vec3 standing(const Surroundings *obstacles, Vec3 eye)
{
    Vec3 knee = vec3_along(eye, vec3_axis(1), highest_step - eye_height);
    SurfacePoint floor = surroundings_cast(obstacles, SURFACES_ALL, (Ray){knee, VEC3(0, -1, 0)});
    eye.y = floor.object ? floor.position.y + eye_height : MIN(eye.y, eye_height);
    return eye;
}

Vec3 walker_behind(const Orbit *orbit)
{
    return spherical_to_vector((Spherical){.yaw_radians = orbit->eye.yaw_radians, .radius = 1});
}

void walker_begin(Orbit *orbit, const Surroundings *obstacles, Vec3 spot)
{
    orbit->lens.projection = PROJECTION_PERSPECTIVE;
    orbit->lens.fov_y_degrees = wide_fov_degrees;
    orbit->eye.radius = 2;
    orbit->eye.pitch_radians = 0.15F;
    set_eye(orbit, standing(obstacles, vec3_along(spot, vec3_axis(1), eye_height)));
}

void walker_step(Orbit *orbit, const Surroundings *obstacles, float forward, float right)
{
    Vec3 eye = orbit_eye(orbit), behind = walker_behind(orbit);
    Vec3 shift =
        VEC3(right * behind.z - forward * behind.x, 0, -right * behind.x - forward * behind.z);
    OrientedBox body = {MAT4_IDENTITY,
                        {VEC3(-0.2F, highest_step - eye_height, -0.2F), VEC3(0.2F, 0.1F, 0.2F)}};
    body.world_from_box.col[3] = glms_vec4(eye, 1);
    eye = glms_vec3_add(eye, surroundings_slide(obstacles, SURFACES_ALL, body, shift));
    set_eye(orbit, standing(obstacles, eye));
}

void walker_look(Orbit *orbit, float yaw_radians, float pitch_radians)
{
    Vec3 eye = orbit_eye(orbit);
    orbit_turn(orbit, yaw_radians, pitch_radians);
    set_eye(orbit, eye);
}
