#include "formats/fbx/fbx.h"

/* An FBX light has no unit. 100 is the usual strength, which here makes white look white: at any
 * distance from a sun, and at 3 m from a lamp. Blender writes a hundred times its own watts. */
static float intensity_of(const Fbx *fbx, const FbxObject *source, LightKind kind)
{
    float strength = fbx_float(source, "Intensity", 100) / 100;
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
    light.intensity =
        fbx_option(source, "CastLight", 1) ? intensity_of(fbx, source, light.kind) : 0;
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

static float vertical_fov(const FbxObject *source, float aspect)
{
    enum { BOTH, HORIZONTAL, VERTICAL, FOCAL_LENGTH };
    const float millimetres_per_inch = 25.4F;
    int mode = fbx_option(source, "ApertureMode", VERTICAL);
    float degrees = fbx_float(source, mode == BOTH ? "FieldOfViewY" : "FieldOfView", 40);
    if (mode == HORIZONTAL)
        return glm_deg(2 * atanf(tanf(glm_rad(degrees) / 2) / aspect));
    if (mode == FOCAL_LENGTH)
        return glm_deg(
            2 * atan2f(fbx_float(source, "FilmWidth", 1.417F) * millimetres_per_inch / aspect / 2,
                       fbx_float(source, "FocalLength", 35)));
    return degrees;
}

static Lens read_lens(const Fbx *fbx, const FbxObject *source)
{
    float metres = fbx->space.unit * fabsf(fbx->space.scale);
    float aspect = fbx_float(source, "AspectWidth", 4) / fbx_float(source, "AspectHeight", 3);
    Lens lens = lens_defaults;
    lens.aspect = aspect > 0.01F && aspect < 100 ? aspect : 4.0F / 3;
    lens.fov_y_degrees = vertical_fov(source, lens.aspect);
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

/* In FBX a camera looks along +X, and a light shines along -Y. Before version 7 their properties
 * are the node's own. */
void fbx_add_optics(Fbx *fbx, int32_t node)
{
    ModelBuilder *builder = &fbx->builder;
    FbxPlace *place = &fbx->places.items[node];
    const FbxLink *attribute = fbx_link_to(place->object->children, "NodeAttribute");
    const FbxObject *source = attribute ? attribute->object : place->object;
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
