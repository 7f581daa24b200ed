/* camera.h: a lens at a place, and the mapping between the world and its picture. */
#pragma once

#include "assets/lens.h"
#include "math/ray.h"

typedef struct {
    Mat4 world_from_view; /* rigid: no scale or shear */
    Lens lens;
} Camera;

/* Places `lens` where `world_from_local` stands and looks, ignoring its scale. */
Camera camera_at(Mat4 world_from_local, Lens lens);

/* A camera that shows all of `bounds` from the front, a little to the right and above. */
Camera camera_framing(Box bounds, float aspect);

/* How far from a sphere's centre a perspective `lens` must stand to just hold it. */
float camera_distance_to_fit(Lens lens, float radius, float aspect);

static inline Vec3 camera_position(const Camera *camera)
{
    return mat4_translation(camera->world_from_view);
}

static inline Vec3 camera_forward(const Camera *camera)
{
    return glms_vec3_negate(mat4_column(camera->world_from_view, 2));
}

/* How far `point` lies in front of the camera, along its line of sight. */
static inline float camera_depth(const Camera *camera, Vec3 point)
{
    return glms_vec3_dot(glms_vec3_sub(point, camera_position(camera)), camera_forward(camera));
}

Mat4 camera_view_from_world(const Camera *camera);

/* Below, a pixel position is measured from the top left corner of a picture of `size`. */

/* Its direction is unit. */
Ray camera_ray(const Camera *camera, Vec2 pixel, Vec2 size);

/* False for a point behind a perspective camera. */
bool camera_project(const Camera *camera, Vec3 point, Vec2 size, Vec2 *pixel);

/* How many metres one pixel spans at the depth of `point`. */
float camera_pixel_size(const Camera *camera, Vec3 point, Vec2 size);
