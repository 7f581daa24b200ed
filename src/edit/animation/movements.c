#include "edit/animation/movements.h"

#include "edit/animation/keying.h"
#include "edit/objects.h"
#include "math/angles.h"
#include "scene/measure.h"

#include <cglm/struct/affine.h>

#define POSITION "transform.position"
#define ANGLES "transform.angles"
#define ROTATION "transform.rotation"

static void clear(History *history, Entity entity, const char *field, TimeRange time)
{
    keys_delete_between(history, keying_find_track(history->scene, entity, field), time.start,
                        time.end);
    scene_update(history->scene);
}

static float time_at(TimeRange time, float share)
{
    return time.start + share * (time.end - time.start);
}

static Transform shown_transform(const Scene *scene, Entity entity)
{
    Transform transform = *(const Transform *)scene_shown(scene, entity, COMPONENT_TRANSFORM);
    transform.typed_degrees = transform_angles(&transform);
    return transform;
}

/* Under an upright parent the turn is one of yaw alone, and two keys say it. The way round a pivot
 * is a smooth curve through a key every 15 degrees, which strays by a few parts in 10,000. */
void movement_turn(History *history, Entity entity, Vec3 pivot, float degrees, TimeRange time)
{
    Scene *scene = history->scene;
    const Transform start = shown_transform(scene, entity);
    Mat4 world_from_parent = world_matrix(scene, scene_node(scene, entity)->parent);
    Mat4 world_from_local = glms_mat4_mul(world_from_parent, pose_matrix(start.pose));
    Vec3 arm = glms_vec3_sub(mat4_translation(world_from_local), pivot);
    bool travels = hypotf(arm.x, arm.z) >
                   1e-4F * box_longest_side(measure_rough_bounds(scene, entity)) + 1e-6F;
    if (travels)
        clear(history, entity, POSITION, time);
    clear(history, entity, ANGLES, time);

    const Track *track = keying_find_track(scene, entity, ANGLES);
    bool is_yaw = glms_vec3_normalize(mat4_column(world_from_parent, 1)).y > 0.999999F &&
                  mat4_determinant3(world_from_parent) > 0 &&
                  !(track && track->kind != TRACK_ANGLES);
    int steps = (int)fmaxf(ceilf(fabsf(degrees) / 15), 2);
    for (int step = 0; step <= steps; step++) {
        float share = (float)step / (float)steps;
        Transform transform = start;
        Mat4 turn = glms_rotate_at(MAT4_IDENTITY, pivot, glm_rad(degrees * share), vec3_axis(1));
        if (fmodf(degrees * share, 360) != 0)
            pose_under(world_from_parent, glms_mat4_mul(turn, world_from_local), start.pose,
                       &transform.pose);
        if (travels)
            keying_key(history, entity, POSITION, &transform, time_at(time, share), EASING_SMOOTH);
        if (is_yaw)
            transform_set_angles(&transform,
                                 vec3_along(start.typed_degrees, vec3_axis(1), degrees * share));
        if (!is_yaw || step == 0 || step == steps)
            keying_key(history, entity, is_yaw ? ANGLES : ROTATION, &transform,
                       time_at(time, share), EASING_LINEAR);
    }
}

/* Half by distance and half evenly, so that it neither races over a long leg nor skips a turn on
 * the spot. */
static float share_of_flight(const Scene *scene, const EntityArray *cameras, size_t stop)
{
    float length = 0, flown = 0;
    for (size_t i = 1; i < cameras->count; i++) {
        length += glms_vec3_distance(mat4_translation(world_matrix(scene, cameras->items[i - 1])),
                                     mat4_translation(world_matrix(scene, cameras->items[i])));
        flown = i <= stop ? length : flown;
    }
    float even = (float)stop / (float)(cameras->count - 1);
    return length > 0 ? (even + flown / length) / 2 : even;
}

void movement_fly(History *history, Entity flyer, const EntityArray *cameras, TimeRange time)
{
    const Scene *scene = history->scene;
    const Lens *first = scene_shown(scene, cameras->items[0], COMPONENT_CAMERA);
    bool zooms = false;
    for (size_t i = 1; i < cameras->count; i++)
        zooms |=
            first->fov_y_degrees !=
            ((const Lens *)scene_shown(scene, cameras->items[i], COMPONENT_CAMERA))->fov_y_degrees;

    Transform transform = {POSE_IDENTITY};
    for (size_t i = 0; i < cameras->count; i++) {
        Mat4 m = world_matrix(scene, cameras->items[i]);
        transform_set_pose(&transform,
                           (Pose){mat4_translation(m), mat4_view_rotation(m), VEC3(1, 1, 1)});
        float seconds = timeline_snap(scene, time_at(time, share_of_flight(scene, cameras, i)));
        keying_key(history, flyer, POSITION, &transform, seconds, EASING_SMOOTH);
        keying_key(history, flyer, ANGLES, &transform, seconds, EASING_SMOOTH);
        if (zooms)
            keying_key(history, flyer, "camera.fov",
                       scene_shown(scene, cameras->items[i], COMPONENT_CAMERA), seconds,
                       EASING_SMOOTH);
    }
}

/* What the camera's track is to hold for the moment shown. `lead` is where the target was when the
 * camera was at `start`. */
static void follow_once(const Scene *scene, Entity camera, Vec3 target, Vec3 lead, Mat4 start,
                        Curve *curve)
{
    Mat4 wanted = start;
    Vec3 eye = mat4_translation(start);
    if (curve->is_rotation) {
        Quat was = spherical_rotation(spherical_from_vector(glms_vec3_sub(eye, lead)));
        Quat now = spherical_rotation(spherical_from_vector(glms_vec3_sub(eye, target)));
        wanted = glms_mat4_mul(glms_quat_mat4(glms_quat_mul(now, glms_quat_conjugate(was))), start);
    } else {
        wanted.col[3] = glms_vec4(glms_vec3_add(eye, glms_vec3_sub(target, lead)), 1);
    }
    Pose pose = scene_shown_pose(scene, camera);
    objects_pose_under(scene, scene_node(scene, camera)->parent, wanted, pose, &pose);
    memcpy((float *)curve->values + (size_t)curve->key_count++ * curve->width,
           curve->is_rotation ? pose.rotation.raw : pose.position.raw,
           curve->width * sizeof(float));
}

/* The target may be moved by anything, so it is watched frame by frame. */
void movement_follow(History *history, Entity camera, Entity target, bool only_aims, TimeRange time)
{
    enum { MOST_SAMPLES = 4000 };
    Scene *scene = history->scene;
    Mat4 start = world_matrix(scene, camera);
    Vec3 lead = mat4_translation(world_matrix(scene, target));
    float frames = ceilf((time.end - time.start) * (float)timeline_settings(scene)->fps - 1e-3F);
    uint32_t steps = (uint32_t)CLAMP(frames, 1, MOST_SAMPLES);
    float *times = NEW(float, steps + 1), *values = NEW(float, 4 * ((size_t)steps + 1));
    Curve curve = {times, values, 0, only_aims ? 4 : 3, .is_rotation = only_aims};

    double shown_seconds = scene->playhead.seconds;
    for (uint32_t step = 0; step <= steps; step++) {
        playhead_seek(scene, times[step] = time_at(time, (float)step / (float)steps));
        scene_update(scene);
        follow_once(scene, camera, mat4_translation(world_matrix(scene, target)), lead, start,
                    &curve);
    }
    playhead_seek(scene, shown_seconds);

    const char *field = only_aims ? ROTATION : POSITION;
    clear(history, camera, field, time);
    for (uint32_t before = 0; before != curve.key_count; curve_drop_redundant_keys(&curve))
        before = curve.key_count;
    Transform transform = shown_transform(scene, camera);
    for (size_t i = 0; i < curve.key_count; i++) {
        Pose pose = transform.pose;
        memcpy(only_aims ? pose.rotation.raw : pose.position.raw, values + i * curve.width,
               curve.width * sizeof(float));
        transform_set_pose(&transform, pose);
        keying_key(history, camera, field, &transform, times[i], EASING_LINEAR);
    }
    memory_free(times);
    memory_free(values);
}
