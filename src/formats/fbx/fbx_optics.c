#include "formats/fbx/fbx.h"

/* An FBX light has no unit. 100 is the usual strength, which here makes white look white: at any
 * distance from a sun, and at 3 m from a lamp. Blender writes a hundred times its own watts. */
static float intensity_of(const Fbx *fbx, float percent, LightKind kind)
{
    float strength = percent / 100;
    if (fbx->is_from_blender)
        return kind == LIGHT_DIRECTIONAL ? strength : strength / (4 * GLM_PIf);
    return strength * GLM_PIf * (kind == LIGHT_DIRECTIONAL ? 1.0F : 9.0F);
}

static Light read_light(Fbx *fbx, const FbxObject *source, const char *name)
{
    enum { POINT, DIRECTIONAL, SPOT };
    int type = fbx_option(source, "LightType", POINT);
    if (type > SPOT)
        builder_warn(&fbx->builder, "%s is an area or volume light, and becomes a point light",
                     name);
    Light light = light_defaults;
    light.kind = type == DIRECTIONAL ? LIGHT_DIRECTIONAL : type == SPOT ? LIGHT_SPOT : LIGHT_POINT;
    light.color = fbx_vec3(source, "Color", VEC3(1, 1, 1));
    light.intensity = fbx_option(source, "CastLight", 1)
                          ? intensity_of(fbx, fbx_float(source, "Intensity", 100), light.kind)
                          : 0;
    if (type == SPOT) {
        light.outer_cone_degrees =
            fbx_float(source, "OuterAngle", fbx_float(source, "Cone angle", 45)) / 2;
        light.inner_cone_degrees =
            fminf(fbx_float(source, "InnerAngle", fbx_float(source, "HotSpot", 0)) / 2,
                  light.outer_cone_degrees);
    }
    fields_clamp(&light_fields, &light);
    return light;
}

/* Which measure of its view a camera goes by. */
enum { BOTH, HORIZONTAL, VERTICAL, FOCAL_LENGTH };

static FbxOptic fov_of(const FbxObject *source)
{
    int mode = fbx_option(source, "ApertureMode", VERTICAL);
    const char *name = mode == BOTH           ? "FieldOfViewY"
                       : mode == FOCAL_LENGTH ? "FocalLength"
                                              : "FieldOfView";
    return (FbxOptic){source, name, "camera.fov", 1,
                      VEC3(fbx_float(source, name, mode == FOCAL_LENGTH ? 35 : 40), 0, 0)};
}

static float vertical_fov(const FbxObject *source, float aspect, float measure)
{
    const float millimetres_per_inch = 25.4F;
    int mode = fbx_option(source, "ApertureMode", VERTICAL);
    if (mode == HORIZONTAL)
        return glm_deg(2 * atanf(tanf(glm_rad(measure) / 2) / aspect));
    if (mode == FOCAL_LENGTH)
        return glm_deg(
            2 * atan2f(fbx_float(source, "FilmWidth", 1.417F) * millimetres_per_inch / aspect / 2,
                       measure));
    return measure;
}

static Lens read_lens(const Fbx *fbx, const FbxObject *source)
{
    float metres = fbx->space.unit * fabsf(fbx->space.scale);
    float aspect = fbx_float(source, "AspectWidth", 4) / fbx_float(source, "AspectHeight", 3);
    Lens lens = lens_defaults;
    lens.aspect = aspect > 0.01F && aspect < 100 ? aspect : 4.0F / 3;
    lens.fov_y_degrees = vertical_fov(source, lens.aspect, fov_of(source).rest.x);
    lens.near_clip = fbx_float(source, "NearPlane", 10) * metres;
    lens.far_clip = fbx_float(source, "FarPlane", 4000) * metres;
    if (fbx_option(source, "CameraProjectionType", 0) == 1) { /* a zoom of 1 is 30 units across */
        lens.projection = PROJECTION_ORTHOGRAPHIC;
        lens.height = fbx_float(source, "OrthoZoom", 1) * (fbx->is_from_blender ? 1 : 30 * metres) /
                      lens.aspect;
    }
    fields_clamp(&lens_fields, &lens);
    return lens;
}

/* Before version 7 the properties of a camera or light are the node's own. */
static const FbxObject *source_of(const FbxPlace *place)
{
    const FbxLink *attribute = fbx_link_to(place->object->children, "NodeAttribute");
    return attribute ? attribute->object : place->object;
}

/* In FBX a camera looks along +X, and a light shines along -Y. */
void fbx_add_optics(Fbx *fbx, int32_t node)
{
    ModelBuilder *builder = &fbx->builder;
    FbxPlace *place = &fbx->places.items[node];
    const FbxObject *source = source_of(place);
    if (bytes_is(source->subclass, "Camera")) {
        builder->nodes.items[node].lens = (int32_t)builder->lenses.count;
        array_push(&builder->lenses, read_lens(fbx, source));
        place->transform.aim = glms_quatv(-GLM_PI_2f, vec3_axis(1));
    } else if (bytes_is(source->subclass, "Light")) {
        builder->nodes.items[node].light = (int32_t)builder->lights.count;
        array_push(&builder->lights, read_light(fbx, source, builder->nodes.items[node].name));
        place->transform.aim = glms_quatv(-GLM_PI_2f, vec3_axis(0));
    }
}

size_t fbx_list_optics(const Fbx *fbx, int32_t node, FbxOptic optics[2])
{
    const ModelNode *own = &fbx->builder.nodes.items[node];
    if (own->lens == MODEL_NONE && own->light == MODEL_NONE)
        return 0;
    const FbxObject *source = source_of(&fbx->places.items[node]);
    if (own->lens != MODEL_NONE) {
        optics[0] = fov_of(source);
        return 1;
    }
    optics[0] = (FbxOptic){source, "Intensity", "light.intensity", 1,
                           VEC3(fbx_float(source, "Intensity", 100), 0, 0)};
    optics[1] =
        (FbxOptic){source, "Color", "light.color", 3, fbx_vec3(source, "Color", VEC3(1, 1, 1))};
    return 2;
}

Vec3 fbx_optic_value(const Fbx *fbx, int32_t node, const FbxOptic *optic, Vec3 written)
{
    const ModelBuilder *builder = &fbx->builder;
    const ModelNode *own = &builder->nodes.items[node];
    if (own->lens != MODEL_NONE)
        written.x = vertical_fov(optic->source, builder->lenses.items[own->lens].aspect, written.x);
    else if (optic->width == 1)
        written.x = intensity_of(fbx, written.x, builder->lights.items[own->light].kind);
    return written;
}

void fbx_find_targets(Fbx *fbx)
{
    for (int32_t i = 0; i < (int32_t)fbx->places.count; i++) {
        FbxPlace *place = &fbx->places.items[i];
        const ModelNode *node = &fbx->builder.nodes.items[i];
        if (node->lens == MODEL_NONE && node->light == MODEL_NONE)
            continue;
        FBX_EACH (link, place->object->children, "Model") {
            if (bytes_is(link->property, "LookAtProperty"))
                place->target = (int32_t)link->object->number - 1;
        }
        if (place->target != MODEL_NONE)
            fbx_aim(fbx, fbx->builder.nodes.items, i);
    }
}

/* The depth is limited so that the work is; no rig of a camera comes near it. */
static Mat4 world_matrix_of(const ModelNode *nodes, int32_t node)
{
    Mat4 m = MAT4_IDENTITY;
    for (int depth = 0; node != MODEL_NONE && depth < 64; node = nodes[node].parent, depth++)
        m = glms_mat4_mul(pose_matrix(nodes[node].pose), m);
    return m;
}

void fbx_aim(const Fbx *fbx, ModelNode *nodes, int32_t node)
{
    Mat4 world_from_parent = world_matrix_of(nodes, nodes[node].parent), parent_from_world;
    if (!mat4_invert_affine(world_from_parent, &parent_from_world))
        return;
    Vec3 target = mat4_translation(world_matrix_of(nodes, fbx->places.items[node].target));
    Vec3 backward = glms_vec3_sub(mat4_point(world_from_parent, nodes[node].pose.position), target);
    Mat4 view = MAT4_IDENTITY;
    view.col[2] = glms_vec4(vec3_normalize_or(backward, vec3_axis(2)), 0);
    view = glms_mat4_mul(parent_from_world, view);
    Quat rotation =
        floats_are_finite((const float *)&view, 16) ? mat4_view_rotation(view) : QUAT_IDENTITY;
    nodes[node].pose.rotation = floats_are_finite(rotation.raw, 4) ? rotation : QUAT_IDENTITY;
}
