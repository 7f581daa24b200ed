#include "render/view.h"

#include "frame/studio.h"
#include "frame/tonemap.h"

_Static_assert(sizeof(ViewBlock) == 2 * 64 + 19 * 16, "std140 wants rows of 16 bytes, unpadded");

void view_set_frustum(ViewBlock *view, const Frustum *frustum, Vec2 size)
{
    view->clip_from_scene = frustum_clip_from_scene(frustum);
    view->eye = frustum->origin;
    view->is_orthographic = frustum->is_orthographic;
    view->forward = frustum->forward;

    Vec2 pixel = glms_vec2_div(glms_vec2_sub(frustum->high, frustum->low), size);
    view->pixel_origin =
        vec3_along(glms_vec3_scale(frustum->right, frustum->low.x), frustum->up, frustum->low.y);
    view->pixel_right = glms_vec3_scale(frustum->right, pixel.x);
    view->pixel_up = glms_vec3_scale(frustum->up, pixel.y);
    view->lens_offset = VEC4(0, 0, 0, 0);
}

/* The shear p - offset (1 - depth / focus) leaves the eye at the origin, where the lights expect
 * it.
 */
void view_shift_lens(ViewBlock *view, const Frustum *frustum, Vec2 point, float focus_distance)
{
    Vec3 offset = vec3_along(glms_vec3_scale(frustum->right, point.x), frustum->up, point.y);
    Mat4 shear = MAT4_IDENTITY;
    for (int axis = 0; axis < 3; axis++)
        shear.col[axis] = glms_vec4(
            vec3_along(vec3_axis(axis), offset, frustum->forward.raw[axis] / focus_distance), 0);
    shear.col[3] = glms_vec4(glms_vec3_negate(offset), 1);
    view->clip_from_scene = glms_mat4_mul(view->clip_from_scene, shear);
    view->pixel_origin = vec3_along(view->pixel_origin, offset, -1 / focus_distance);
    view->lens_offset = glms_vec4(offset, 0);
}

void view_set_environment(ViewBlock *view, const Frame *frame)
{
    /* The other view modes show data, which must reach the screen as it is. */
    const Environment *environment = &frame->environment;
    bool is_shaded = frame->view_mode == VIEW_SHADED;
    view->exposure = is_shaded ? exp2f(environment->exposure_stops) : 1;
    view->tonemap = (int32_t)(is_shaded ? environment->tonemap : TONEMAP_NONE);
    view->white_gain = is_shaded ? tonemap_white_gain(environment) : VEC3(1, 1, 1);
    view->bloom = is_shaded ? environment->bloom : 0;
    view->sky_from_world = sky_from_world(environment);
    view->sky_strength = is_shaded && environment->sky != SKY_NONE ? environment->strength : 0;

    view->background = is_shaded ? environment->background : BACKGROUND_COLOR;
    view->background_color = environment->background_color;
    if (frame->has_transparent_background)
        view->background = BACKGROUND_NONE;
    if (view->background != BACKGROUND_COLOR)
        view->background_color = VEC3(0, 0, 0);
    if (view->background != BACKGROUND_NONE && view->sky_strength == 0)
        view->background = BACKGROUND_COLOR;
}

void view_set_depth_range(ViewBlock *view, const Frustum *frustum, Box bounds)
{
    view->depth_range = VEC2(frustum->near_clip, frustum->far_clip);
    if (box_is_empty(bounds))
        return;
    Vec3 forward = frustum->forward;
    float middle = glms_vec3_dot(glms_vec3_sub(box_center(bounds), frustum->origin), forward);
    Vec3 weights = VEC3(fabsf(forward.x), fabsf(forward.y), fabsf(forward.z));
    float reach = glms_vec3_dot(box_size(bounds), weights) / 2;
    float nearest = MAX(middle - reach, frustum->near_clip);
    view->depth_range = VEC2(nearest, MAX(MIN(middle + reach, frustum->far_clip), 1.01F * nearest));
}
