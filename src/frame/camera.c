#include "frame/camera.h"

#include "math/angles.h"

Camera camera_at(Mat4 world_from_local, Lens lens)
{
    Pose pose = {mat4_translation(world_from_local), mat4_view_rotation(world_from_local),
                 VEC3(1, 1, 1)};
    lens.far_clip = MAX(lens.far_clip, lens.near_clip * 1.001F);
    return (Camera){pose_matrix(pose), lens};
}

/* Half the view's height, `depth` metres in front of the lens. */
static float half_height_at(Lens lens, float depth)
{
    if (lens.projection == PROJECTION_ORTHOGRAPHIC)
        return lens.height / 2;
    return depth * tanf(glm_rad(lens.fov_y_degrees) / 2);
}

float camera_distance_to_fit(Lens lens, float radius, float aspect)
{
    float narrower_half_angle = atanf(tanf(glm_rad(lens.fov_y_degrees) / 2) * MIN(aspect, 1));
    return radius / sinf(narrower_half_angle);
}

Camera camera_framing(Box bounds, float aspect)
{
    Vec3 center = box_is_empty(bounds) ? VEC3(0, 0, 0) : box_center(bounds);
    float radius = box_is_empty(bounds) ? 0 : glms_vec3_norm(box_size(bounds)) / 2;
    radius = radius > 0 ? radius : 1;

    Lens lens = lens_defaults;
    Spherical from = {glm_rad(30), glm_rad(20), camera_distance_to_fit(lens, radius, aspect)};
    lens.near_clip = (from.radius - radius) / 2;
    lens.far_clip = (from.radius + radius) * 2;
    lens.focus_distance = from.radius;
    Pose pose = {glms_vec3_add(center, spherical_to_vector(from)), spherical_rotation(from),
                 VEC3(1, 1, 1)};
    return (Camera){pose_matrix(pose), lens};
}

Mat4 camera_view_from_world(const Camera *camera)
{
    Mat4 view_from_world = MAT4_IDENTITY;
    mat4_invert_affine(camera->world_from_view, &view_from_world);
    return view_from_world;
}

Ray camera_ray(const Camera *camera, Vec2 pixel, Vec2 size)
{
    float metres_per_pixel = 2 * half_height_at(camera->lens, 1) / size.y;
    float x = (pixel.x - size.x / 2) * metres_per_pixel;
    float y = (size.y / 2 - pixel.y) * metres_per_pixel;
    Ray in_view = {VEC3(0, 0, 0), glms_vec3_normalize(VEC3(x, y, -1))};
    if (camera->lens.projection == PROJECTION_ORTHOGRAPHIC)
        in_view = (Ray){VEC3(x, y, 0), VEC3(0, 0, -1)};
    return ray_transform(in_view, camera->world_from_view);
}

float camera_pixel_size(const Camera *camera, Vec3 point, Vec2 size)
{
    return 2 * half_height_at(camera->lens, camera_depth(camera, point)) / size.y;
}

bool camera_project(const Camera *camera, Vec3 point, Vec2 size, Vec2 *pixel)
{
    float metres_per_pixel = camera_pixel_size(camera, point, size);
    if (!(metres_per_pixel > 0))
        return false;
    Vec3 offset = glms_vec3_sub(point, camera_position(camera));
    float x = glms_vec3_dot(offset, mat4_column(camera->world_from_view, 0));
    float y = glms_vec3_dot(offset, mat4_column(camera->world_from_view, 1));
    *pixel = VEC2(size.x / 2 + x / metres_per_pixel, size.y / 2 - y / metres_per_pixel);
    return true;
}
