#include "render/frustum.h"

Frustum frustum_of_camera(const Camera *camera, Vec2 size, Window window)
{
    const Lens *lens = &camera->lens;
    bool is_orthographic = lens->projection == PROJECTION_ORTHOGRAPHIC;
    float height = is_orthographic ? lens->height : 2 * tanf(glm_rad(lens->fov_y_degrees) / 2);
    float pixel = height / size.y;
    Vec2 low = VEC2(window.x - size.x / 2, window.y - size.y / 2);
    return (Frustum){
        .origin = camera_position(camera),
        .right = mat4_column(camera->world_from_view, 0),
        .up = mat4_column(camera->world_from_view, 1),
        .forward = camera_forward(camera),
        .low = glms_vec2_scale(low, pixel),
        .high = glms_vec2_scale(glms_vec2_add(low, VEC2(window.width, window.height)), pixel),
        .near_clip = lens->near_clip,
        .far_clip = lens->far_clip,
        .is_orthographic = is_orthographic,
    };
}

/* Each row of the matrix is a linear function of the point. After the division by w, the window's
 * edges and the clip planes lie at -1 and +1. */
Mat4 frustum_clip_from_scene(const Frustum *frustum)
{
    Vec4 one = VEC4(0, 0, 0, 1);
    Vec4 depth = glms_vec4(frustum->forward, 0);
    Vec4 w = frustum->is_orthographic ? one : depth;

    Mat4 rows;
    for (int axis = 0; axis < 2; axis++) {
        float low = frustum->low.raw[axis];
        float high = frustum->high.raw[axis];
        Vec4 along = glms_vec4(axis ? frustum->up : frustum->right, 0);
        rows.col[axis] = glms_vec4_sub(glms_vec4_scale(along, 2 / (high - low)),
                                       glms_vec4_scale(w, (high + low) / (high - low)));
    }
    float n = frustum->near_clip;
    float f = frustum->far_clip;
    rows.col[2] = glms_vec4_scale(depth, (frustum->is_orthographic ? 2 : f + n) / (f - n));
    rows.col[2].w = -(frustum->is_orthographic ? f + n : 2 * f * n) / (f - n);
    rows.col[3] = w;
    return glms_mat4_transpose(rows);
}

FrustumPlanes frustum_planes(const Frustum *frustum)
{
    FrustumPlanes planes = {
        .origin = frustum->origin,
        .normals = {[4] = frustum->forward, [5] = glms_vec3_negate(frustum->forward)},
        .offsets = {[4] = -frustum->near_clip, [5] = frustum->far_clip},
    };
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        float sign = side % 2 ? -1 : 1;
        float edge = sign * (side % 2 ? frustum->high : frustum->low).raw[axis];
        Vec3 inward = glms_vec3_scale(axis ? frustum->up : frustum->right, sign);
        planes.normals[side] =
            frustum->is_orthographic ? inward : vec3_along(inward, frustum->forward, -edge);
        planes.offsets[side] = frustum->is_orthographic ? -edge : 0;
    }
    return planes;
}

Overlap frustum_overlap(const FrustumPlanes *planes, const Box *box)
{
    if (box_is_empty(*box))
        return OVERLAP_NONE;
    Vec3 center = glms_vec3_sub(box_center(*box), planes->origin);
    Vec3 half = glms_vec3_scale(box_size(*box), 0.5F);

    Overlap overlap = OVERLAP_WHOLE;
    for (int i = 0; i < 6; i++) {
        Vec3 n = planes->normals[i];
        float height = glms_vec3_dot(n, center) + planes->offsets[i];
        float reach = fabsf(n.x) * half.x + fabsf(n.y) * half.y + fabsf(n.z) * half.z;
        if (height < -reach)
            return OVERLAP_NONE;
        if (height < reach)
            overlap = OVERLAP_PART;
    }
    return overlap;
}
