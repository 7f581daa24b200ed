#include "formats/fbx/fbx_transform.h"

#include <cglm/struct/affine.h>

#define ZERO VEC3(0, 0, 0)
#define ONES VEC3(1, 1, 1)

const char *const fbx_moving_names[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

FbxSpace fbx_read_space(const FbxTree *tree, const FbxObjects *objects)
{
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const FbxNode *node = fbx_child(&tree->root, "GlobalSettings");
    FbxObject settings = fbx_loose_object(
        node ? node : fbx_child(fbx_child(&tree->root, "Objects"), "GlobalSettings"));
    Mat4 axes = {.m33 = 1};
    for (int row = 0; row < 3; row++) {
        int axis = fbx_option(&settings, names[row][0], row);
        axes.raw[CLAMP(axis, 0, 2)][row] = fbx_option(&settings, names[row][1], 1) < 0 ? -1 : 1;
    }
    float centimetres = fbx_float(&settings, "UnitScaleFactor", 1),
          handedness = mat4_determinant3(axes);
    FbxSpace space = {centimetres > 0 ? centimetres / 100 : 0.01F, QUAT_IDENTITY,
                      handedness < 0 ? -1 : 1};
    if (handedness != 0)
        space.turn = pose_from_matrix(glms_scale_uni(axes, handedness)).rotation;

    /* Blender keeps its metres, says centimetres, and scales each topmost node by 100. */
    const FbxLink *top = fbx_link_to(objects->items[0].children, "Model");
    if (top && fabsf(fbx_vec3(top->object, "Lcl Scaling", ONES).x * space.unit) > 0.099F &&
        space.unit < 0.02F) {
        space.scale *= space.unit;
        space.unit = 1;
    }
    return space;
}

/* The first axis of an order is turned about first. */
static Quat rotation_from(Vec3 degrees, int order)
{
    static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    Quat rotation = QUAT_IDENTITY;
    for (const char *letter = orders[order >= 0 && order < 6 ? order : 0]; *letter; letter++) {
        int axis = *letter - 'x';
        if (degrees.raw[axis] != 0)
            rotation = glms_quat_mul(
                glms_quatv(glm_rad(fmodf(degrees.raw[axis], 720)), vec3_axis(axis)), rotation);
    }
    return rotation;
}

FbxTransform fbx_read_transform(const FbxObject *object)
{
    bool has_rotation_space = fbx_option(object, "RotationActive", 1) &&
                              !fbx_option(object, "RotationSpaceForLimitOnly", 0);
    int inheritance = fbx_option(object, "InheritType", INHERIT_MATRIX);
    FbxTransform transform = {
        .rotation_offset = fbx_vec3(object, "RotationOffset", ZERO),
        .rotation_pivot = fbx_vec3(object, "RotationPivot", ZERO),
        .scaling_offset = fbx_vec3(object, "ScalingOffset", ZERO),
        .scaling_pivot = fbx_vec3(object, "ScalingPivot", ZERO),
        .before =
            rotation_from(has_rotation_space ? fbx_vec3(object, "PreRotation", ZERO) : ZERO, 0),
        .after = glms_quat_conjugate(
            rotation_from(has_rotation_space ? fbx_vec3(object, "PostRotation", ZERO) : ZERO, 0)),
        .rotation_order = has_rotation_space ? fbx_option(object, "RotationOrder", 0) : 0,
        .inheritance = (FbxInheritance)CLAMP(inheritance, 0, INHERIT_NONE),
        .aim = QUAT_IDENTITY,
    };
    for (int i = 0; i < FBX_MOVING_COUNT; i++)
        transform.moving[i] = fbx_vec3(object, fbx_moving_names[i], i == FBX_SCALING ? ONES : ZERO);
    return transform;
}

static Pose pose_about_pivots(const FbxTransform *t, float unit)
{
    Pose pose = {.scale = t->moving[FBX_SCALING]};
    pose.rotation = glms_quat_normalize(glms_quat_mul(
        glms_quat_mul(t->before, rotation_from(t->moving[FBX_ROTATION], t->rotation_order)),
        t->after));
    Vec3 scaled = glms_vec3_add(t->scaling_offset,
                                glms_vec3_mul(t->scaling_pivot, glms_vec3_sub(ONES, pose.scale)));
    Vec3 turned =
        glms_vec3_add(t->rotation_pivot,
                      glms_quat_rotatev(pose.rotation, glms_vec3_sub(scaled, t->rotation_pivot)));
    pose.position = glms_vec3_scale(
        glms_vec3_add(glms_vec3_add(t->moving[FBX_TRANSLATION], t->rotation_offset), turned), unit);
    return pose;
}

Pose fbx_pose(FbxTransform *transform, const FbxTransform *parent, FbxSpace space, Pose like)
{
    Pose pose = pose_about_pivots(transform, space.unit);

    /* The parent's matrix will scale it anyway, so that is undone first: a shear, if it is uneven.
     */
    Vec3 undone = ONES;
    transform->inherited_scale = ONES;
    if (parent && transform->inheritance != INHERIT_MATRIX &&
        glms_vec3_min(glms_vec3_abs(parent->whole_scale)) > 1e-12F) {
        undone = parent->whole_scale;
        transform->inherited_scale = transform->inheritance == INHERIT_BY_AXES
                                         ? parent->whole_scale
                                         : parent->inherited_scale;
    }
    pose.scale = transform->whole_scale = glms_vec3_mul(pose.scale, transform->inherited_scale);
    if (!parent) {
        pose.position = glms_vec3_scale(glms_quat_rotatev(space.turn, pose.position), space.scale);
        pose.rotation = glms_quat_mul(space.turn, pose.rotation);
        pose.scale = glms_vec3_scale(pose.scale, space.scale);
    }
    bool is_even = glms_vec3_max(undone) - glms_vec3_min(undone) <= 1e-5F * fabsf(undone.x);
    if (is_even && transform->aim.w == 1 && (!parent || parent->aim.w == 1)) {
        pose.scale = glms_vec3_divs(pose.scale, undone.x);
        return pose;
    }
    Mat4 m = glms_mat4_mul(pose_matrix(pose), glms_quat_mat4(transform->aim));
    for (int column = 0; column < 3; column++)
        m.col[column] = glms_vec4(glms_vec3_div(mat4_column(m, column), undone), 0);
    if (parent)
        m = glms_mat4_mul(glms_quat_mat4(glms_quat_conjugate(parent->aim)), m);
    pose.position = mat4_translation(m);
    if (floats_are_finite((const float *)&m, 16))
        pose_under(MAT4_IDENTITY, m, like, &pose);
    return pose;
}

Mat4 fbx_geometric_matrix(const FbxObject *object, FbxSpace space)
{
    return pose_matrix(
        (Pose){glms_vec3_scale(fbx_vec3(object, "GeometricTranslation", ZERO), space.unit),
               rotation_from(fbx_vec3(object, "GeometricRotation", ZERO), 0),
               glms_vec3_scale(fbx_vec3(object, "GeometricScaling", ONES), space.unit)});
}
