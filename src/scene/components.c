#include "scene/components.h"

#include "math/angles.h"

static bool is_sheared(const void *transform)
{
    return pose_has_shear(&((const Transform *)transform)->pose);
}

/* Few meshes need these, so a menu starts them. */
static bool has_new_normals(const void *mesh)
{
    return ((const MeshRenderer *)mesh)->normals || ((const MeshRenderer *)mesh)->is_flipped;
}

static bool is_simplified(const void *mesh)
{
    return ((const MeshRenderer *)mesh)->kept_share > 0;
}

static bool is_rendered(const void *visibility)
{
    return ((const Visibility *)visibility)->is_rendered;
}

static bool is_left_out(const void *visibility)
{
    return !is_rendered(visibility) || ((const Visibility *)visibility)->is_own_scene;
}

static const char *const normals_options[] = {"own", "smooth", "sharp_edges", "flat", NULL};

/* clang-format off */
static const Field name_rows[] = {
    {"name", "Name", .type = FIELD_TEXT, .offset = offsetof(Name, text)},
};

static const Field enabled_rows[] = {
    {"enabled", .type = FIELD_BOOL, .offset = offsetof(Enabled, is_on)},
};

static const Field transform_rows[] = {
    {"position", "Position", "m", FIELD_VEC3, offsetof(Transform, pose.position), -1e12F, 1e12F, .remainder_step = offsetof(Pose, position_remainder) / sizeof(float)},
    {"rotation", .type = FIELD_QUAT, .offset = offsetof(Transform, pose.rotation)},
    {"angles", "Rotation", "°", FIELD_VEC3, offsetof(Transform, typed_degrees), -1e6F, 1e6F},
    {"scale", "Scale", NULL, FIELD_VEC3, offsetof(Transform, pose.scale), -1e12F, 1e12F},
    {"shear", "Shear", NULL, FIELD_VEC3, offsetof(Transform, pose.shear), -1e12F, 1e12F, .applies = is_sheared},
};

static const Field mesh_rows[] = {
    {"asset", "Mesh", .type = FIELD_ID, .offset = offsetof(MeshRenderer, mesh), .refers_to = REFERS_TO_MESH},
    {"materials", "Materials", .type = FIELD_ID_LIST, .offset = offsetof(MeshRenderer, materials), .refers_to = REFERS_TO_MATERIAL},
    {"weights", "Morph weights", .type = FIELD_JSON, .offset = offsetof(MeshRenderer, weights)},
    {"variants", .type = FIELD_JSON, .offset = offsetof(MeshRenderer, variants), .refers_to = REFERS_TO_MATERIAL},
    {"matrix", .type = FIELD_JSON, .offset = offsetof(MeshRenderer, matrix)},
    {"normals", "Normals", .type = FIELD_ENUM, .offset = offsetof(MeshRenderer, normals), .options = normals_options, .applies = has_new_normals},
    {"flipped", "Inside out", .type = FIELD_BOOL, .offset = offsetof(MeshRenderer, is_flipped), .applies = has_new_normals},
    {"simplify", "Triangles kept", .type = FIELD_FLOAT, .offset = offsetof(MeshRenderer, kept_share), .max = 1, .applies = is_simplified},
};

static const Field variant_rows[] = {
    {"variant", "Variant", .type = FIELD_TEXT, .offset = offsetof(Variant, name)},
};

static const Field properties_rows[] = {
    {"properties", "Properties", .type = FIELD_JSON, .offset = offsetof(Properties, json)},
};

static const Field visibility_rows[] = {
    {"render", "Shown in renders", .type = FIELD_BOOL, .offset = offsetof(Visibility, is_rendered)},
    {"own_scene", "Own glTF scene", .type = FIELD_BOOL, .offset = offsetof(Visibility, is_own_scene), .applies = is_left_out},
    {"camera", "Seen by the camera", .type = FIELD_BOOL, .offset = offsetof(Visibility, is_seen), .applies = is_rendered},
    {"shadows", "Casts shadows", .type = FIELD_BOOL, .offset = offsetof(Visibility, casts_shadows), .applies = is_rendered},
    {"camera_only", "Camera only", .type = FIELD_BOOL, .offset = offsetof(Visibility, is_camera_only), .applies = is_rendered},
};

static const Field parent_rows[] = {
    {"parent", .type = FIELD_ID, .offset = offsetof(Parent, id)},
    {"order", .type = FIELD_DOUBLE, .offset = offsetof(Parent, order)},
};

static const Field instance_rows[] = {
    {"prefab", .type = FIELD_ID, .offset = offsetof(PrefabInstance, prefab), .refers_to = REFERS_TO_PREFAB},
};

static const Field member_rows[] = {
    {"member_of", .type = FIELD_ID, .offset = offsetof(Member, owner)},
};

/* The arguments after the rows initialise the defaults. */
#define TABLE(Type, rows, ...) &(const FieldTable){sizeof(Type), &(const Type){__VA_ARGS__}, rows, COUNT_OF(rows)}
#define STORED_IN(member) .offset = offsetof(ComponentValues, member), .size = sizeof(((ComponentValues *)0)->member)

const ComponentType component_types[COMPONENT_COUNT] = {
    [COMPONENT_NAME] = {"name", NULL, STORED_IN(inherited.name), TABLE(Name, name_rows, {0}), .is_scalar = true},
    [COMPONENT_ENABLED] = {"enabled", NULL, STORED_IN(inherited.enabled), TABLE(Enabled, enabled_rows, true), .is_scalar = true},
    [COMPONENT_TRANSFORM] = {"transform", "Transform", STORED_IN(inherited.transform),
                             TABLE(Transform, transform_rows, .pose = {.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}})},
    [COMPONENT_SHAPE] = {"shape", "Shape", STORED_IN(inherited.shape), &shape_fields},
    [COMPONENT_WALL] = {"wall", "Wall", STORED_IN(inherited.wall), &wall_fields},
    [COMPONENT_OPENING] = {"opening", "Opening", STORED_IN(inherited.opening), &opening_fields},
    [COMPONENT_DIMENSION] = {"dimension", "Dimension", STORED_IN(inherited.dimension), &dimension_fields},
    [COMPONENT_SECTION] = {"section", "Section", STORED_IN(inherited.section), &section_fields},
    [COMPONENT_NOTE] = {"note", "Note", STORED_IN(inherited.note), &note_fields},
    [COMPONENT_MESH] = {"mesh", "Mesh", STORED_IN(inherited.mesh), TABLE(MeshRenderer, mesh_rows, 0)},
    [COMPONENT_LIGHT] = {"light", "Light", STORED_IN(inherited.light), &light_fields},
    [COMPONENT_CAMERA] = {"camera", "Camera", STORED_IN(inherited.camera), &lens_fields},
    [COMPONENT_ANIMATION] = {"animation", "Animation", STORED_IN(inherited.animation), &animation_fields},
    [COMPONENT_VARIANT] = {"variant", "Variant", STORED_IN(inherited.variant), TABLE(Variant, variant_rows, {0}), .is_scalar = true},
    [COMPONENT_PROPERTIES] = {"properties", "Properties", STORED_IN(inherited.properties), TABLE(Properties, properties_rows, {0}), .is_scalar = true},
    [COMPONENT_VISIBILITY] = {"visibility", "Visibility", STORED_IN(inherited.visibility), TABLE(Visibility, visibility_rows, .is_rendered = true, .is_seen = true, .casts_shadows = true)},
    [COMPONENT_PARENT] = {"hierarchy", NULL, STORED_IN(parent), TABLE(Parent, parent_rows, 0)},
    [COMPONENT_INSTANCE] = {"prefab", NULL, STORED_IN(instance), TABLE(PrefabInstance, instance_rows, 0), .is_scalar = true},
    [COMPONENT_MEMBER] = {"member_of", NULL, STORED_IN(member), TABLE(Member, member_rows, 0), .is_scalar = true},
    [COMPONENT_MATERIAL] = {"material", "Material", STORED_IN(material), &material_fields},
    [COMPONENT_ENVIRONMENT] = {"environment", "Environment", STORED_IN(environment), &environment_fields},
    [COMPONENT_RENDER] = {"render", "Render", STORED_IN(render), &render_settings_fields},
    [COMPONENT_TIMELINE] = {"timeline", "Timeline", STORED_IN(timeline), &timeline_fields},
    [COMPONENT_UNITS] = {"units", "Units", STORED_IN(units), &units_fields},
    [COMPONENT_KEY] = {"key", "Key", STORED_IN(key), &key_fields},
    [COMPONENT_OVERRIDES] = {STORED_IN(overrides)},
    [COMPONENT_HOME] = {STORED_IN(home)},
    [COMPONENT_IMPORTED] = {STORED_IN(imported)},
    [COMPONENT_UNKNOWN_KEYS] = {STORED_IN(unknown_keys)},
};
/* clang-format on */

_Static_assert(offsetof(ComponentValues, inherited) == 0, "offsets serve InheritedValues too");
_Static_assert((int)COMPONENT_COUNT <= (int)WORLD_MAX_COMPONENTS, "a mask has a bit for each");

bool component_find(Bytes key, Component *component)
{
    for (*component = 0; *component < SAVED_COMPONENT_COUNT; ++*component)
        if (bytes_is(key, component_types[*component].key))
            return true;
    return false;
}

/* The conversion's rounding would show 90 as 89.99999. */
static Vec3 round_angles(Vec3 degrees)
{
    for (int axis = 0; axis < 3; axis++)
        degrees.raw[axis] = (float)(rint(degrees.raw[axis] * 1e4) / 1e4);
    return degrees;
}

Vec3 transform_angles(const Transform *transform)
{
    Vec3 typed = transform->typed_degrees;
    if (quat_same_rotation(euler_to_quat(typed), transform->pose.rotation))
        return typed;
    Vec3 plain = euler_from_quat(transform->pose.rotation);
    return round_angles(glms_vec3_eq(typed, 0) ? plain : euler_nearest(plain, typed));
}

void transform_set_angles(Transform *transform, Vec3 degrees)
{
    transform->typed_degrees = degrees;
    transform->pose.rotation = euler_to_quat(degrees);
}

FieldMask transform_set_pose(Transform *transform, Pose pose)
{
    const FieldTable *table = component_types[COMPONENT_TRANSFORM].fields;
    Transform before = *transform;
    transform->pose = pose;
    fields_clamp(table, transform);
    FieldMask changed = fields_differing(table, transform, &before);
    if (!(changed & TRANSFORM_ROTATION))
        return changed;

    /* Angles that follow from the rotation alone need not be saved. */
    Vec3 plain = euler_from_quat(transform->pose.rotation);
    Vec3 nearest = euler_nearest(plain, transform_angles(&before));
    transform->typed_degrees =
        glms_vec3_eqv(nearest, plain) ? VEC3(0, 0, 0) : round_angles(nearest);
    return changed | TRANSFORM_ROTATION;
}
