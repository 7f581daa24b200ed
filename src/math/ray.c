#include "math/ray.h"

Ray ray_transform(Ray ray, Mat4 m)
{
    return (Ray){mat4_point(m, ray.origin), mat4_direction(m, ray.direction)};
}

bool ray_hit_plane(Ray ray, Vec3 point, Vec3 normal, float *t)
{
    *t = glms_vec3_dot(glms_vec3_sub(point, ray.origin), normal) /
         glms_vec3_dot(ray.direction, normal);
    return isfinite(*t) && *t >= 0;
}

bool ray_hit_box(Ray ray, Box box, float *t)
{
    /* The ray is in the box while it is between all three pairs of faces. */
    float enter = 0;
    float leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float low = box.min.raw[axis] - ray.origin.raw[axis];
        float high = box.max.raw[axis] - ray.origin.raw[axis];
        float speed = ray.direction.raw[axis];
        if (speed != 0) {
            enter = fmaxf(enter, fminf(low / speed, high / speed));
            leave = fminf(leave, fmaxf(low / speed, high / speed));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    *t = enter;
    return enter <= leave && !box_is_empty(box);
}

bool ray_hit_triangle(Ray ray, Vec3 a, Vec3 b, Vec3 c, float *t)
{
    /* Solve origin + t d = a + u (b - a) + v (c - a) by Cramer's rule (Moller and Trumbore). */
    Vec3 ab = glms_vec3_sub(b, a);
    Vec3 ac = glms_vec3_sub(c, a);
    Vec3 from_a = glms_vec3_sub(ray.origin, a);
    Vec3 p = glms_vec3_cross(ray.direction, ac);
    Vec3 q = glms_vec3_cross(from_a, ab);
    float determinant = glms_vec3_dot(ab, p);
    float u = glms_vec3_dot(from_a, p) / determinant;
    float v = glms_vec3_dot(ray.direction, q) / determinant;
    *t = glms_vec3_dot(ac, q) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 && *t >= 0;
}

bool ray_nearest_on_line(Ray ray, Ray line, float *distance)
{
    /* The shortest link between two lines is perpendicular to both: two equations in t and s. */
    Vec3 between = glms_vec3_sub(ray.origin, line.origin);
    float cosine = glms_vec3_dot(ray.direction, line.direction);
    float sine_squared = glms_vec3_norm2(glms_vec3_cross(ray.direction, line.direction));
    if (sine_squared < 1e-10F)
        return false;
    float along_ray = glms_vec3_dot(between, ray.direction);
    *distance = (glms_vec3_dot(between, line.direction) - cosine * along_ray) / sine_squared;
    return *distance * cosine - along_ray >= 0;
}
