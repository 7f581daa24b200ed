/* A UsdPreviewSurface. Each map is a chain of three shaders: one reads the mesh's UVs, one
 * transforms them, and one looks up the picture and multiplies it by the material's factor. */
#include "formats/usdz/usdz.h"

typedef struct {
    const char *type, *name;
    MapKind map;         /* MAP_COUNT for none */
    const char *channel; /* of the map */
    Vec4 value;          /* which multiplies the map, or stands in for it */
    float strength;      /* of a normal or an occlusion map */
} Input;

/* Returns its name in the archive, or NULL. USDZ has only PNG and JPEG. */
static const char *image_file(UsdzWriter *writer, const TextureMap *map)
{
    ExportJob *job = writer->job;
    if (!export_has_image(job, map))
        return NULL;
    if (!id_map_get(&writer->file_by_image, map->image)) {
        Buffer file = {0};
        const char *extension = export_png_or_jpeg(job, &job->model->images[map->image - 1], &file);
        if (extension)
            file_list_take(
                &writer->files,
                arena_format(&job->arena, "textures/%zu.%s", writer->files.count, extension),
                &file);
        buffer_free(&file);
        id_map_put(&writer->file_by_image, map->image,
                   extension ? (uint32_t)writer->files.count : 1);
    }
    uint32_t number = id_map_get(&writer->file_by_image, map->image);
    return number > 1 ? writer->files.items[number - 1].name : NULL;
}

static void write_value(Buffer *text, const char *type, const char *name, const float *values,
                        size_t count)
{
    buffer_format(text, "        %s inputs:%s = ", type, name);
    usd_write_tuple(text, values, count);
    buffer_append_byte(text, '\n');
}

static void begin_shader(Buffer *text, const char *name, const char *suffix, const char *id)
{
    buffer_format(text, "      def Shader \"%s%s\" {\n        uniform token info:id = \"%s\"\n",
                  name, suffix, id);
}

/* With V upwards, glTF's scale, turn and offset are the same scale and turn about (0, 1). */
static void write_uv_shaders(Buffer *text, const char *path, const char *name,
                             const TextureMap *map)
{
    begin_shader(text, name, "Uv", "UsdPrimvarReader_float2");
    buffer_format(
        text,
        "        string inputs:varname = \"st%.0d\"\n        float2 outputs:result\n      }\n",
        map->uv_set);
    float angle = glm_rad(map->rotation_degrees);
    Vec2 shift = VEC2(map->offset.x + map->scale.y * sinf(angle),
                      1 - map->offset.y - map->scale.y * cosf(angle));
    begin_shader(text, name, "Place", "UsdTransform2d");
    buffer_format(text, "        float2 inputs:in.connect = <%s/%sUv.outputs:result>\n", path,
                  name);
    write_value(text, "float2", "scale", map->scale.raw, 2);
    write_value(text, "float", "rotation", &map->rotation_degrees, 1);
    write_value(text, "float2", "translation", shift.raw, 2);
    buffer_append_string(text, "        float2 outputs:result\n      }\n");
}

/* The input is scale * texel + bias. Strength scales a normal's X and Y, and blends occlusion
 * with 1. */
static void write_scale_and_bias(Buffer *text, const Input *input)
{
    float s = input->strength;
    Vec4 scale = input->value, bias = VEC4(0, 0, 0, 0);
    if (input->map == MAP_NORMAL) {
        scale = VEC4(2 * s, 2 * s, 2, 1);
        bias = VEC4(-s, -s, -1, 0);
    } else if (input->map == MAP_OCCLUSION) {
        scale = glms_vec4_broadcast(s);
        bias = glms_vec4_broadcast(1 - s);
    }
    write_value(text, "float4", "scale", scale.raw, 4);
    if (!glms_vec4_eq(bias, 0))
        write_value(text, "float4", "bias", bias.raw, 4);
}

static void write_texture(Buffer *text, const char *path, const Input *input, const TextureMap *map,
                          const char *file)
{
    static const char *const wraps[] = {"repeat", "clamp", "mirror"};
    write_uv_shaders(text, path, input->name, map);
    begin_shader(text, input->name, "Map", "UsdUVTexture");
    buffer_format(text,
                  "        asset inputs:file = @%s@\n"
                  "        float2 inputs:st.connect = <%s/%sPlace.outputs:result>\n"
                  "        token inputs:sourceColorSpace = \"%s\"\n"
                  "        token inputs:wrapS = \"%s\"\n"
                  "        token inputs:wrapT = \"%s\"\n",
                  file, path, input->name, map_is_srgb(input->map) ? "sRGB" : "raw",
                  wraps[map->wrap_u], wraps[map->wrap_v]);
    write_scale_and_bias(text, input);
    buffer_format(text, "        %s outputs:%s\n      }\n", input->channel[1] ? "float3" : "float",
                  input->channel);
}

static void warn_of_the_rest(ExportJob *job, const Material *material)
{
    if (material->transmission > 0)
        export_warn(job, "USDZ has no glass, so that is see-through paint");
    if (material_has_sheen(material) || material->iridescence > 0 || material->anisotropy > 0 ||
        material->translucency > 0)
        export_warn(
            job,
            "USDZ has no sheen, iridescence, anisotropy or translucency, so those are left out");
}

void usdz_write_material(UsdzWriter *writer, const char *prim, const Material *m)
{
    bool is_opaque = m->alpha_mode == ALPHA_OPAQUE;
    float opacity = (is_opaque ? 1 : m->base_color.w) * (1 - 0.8F * m->transmission);
    Vec4 color = glms_vec4(glms_vec3(m->base_color), 1);
    const Input inputs[] = {
        {"color3f", "diffuseColor", m->unlit ? MAP_COUNT : MAP_BASE_COLOR, "rgb",
         m->unlit ? VEC4(0, 0, 0, 1) : color},
        {"color3f", "emissiveColor", m->unlit ? MAP_BASE_COLOR : MAP_EMISSIVE, "rgb",
         m->unlit ? color : glms_vec4(glms_vec3_scale(m->emissive, m->emissive_strength), 1)},
        {"float", "opacity", is_opaque ? MAP_COUNT : MAP_BASE_COLOR, "a",
         glms_vec4_broadcast(opacity)},
        {"float", "opacityThreshold", MAP_COUNT, "r",
         glms_vec4_broadcast(m->alpha_mode == ALPHA_MASK ? m->alpha_cutoff : 0)},
        {"float", "metallic", MAP_METALLIC_ROUGHNESS, "b", glms_vec4_broadcast(m->metallic)},
        {"float", "roughness", MAP_METALLIC_ROUGHNESS, "g", glms_vec4_broadcast(m->roughness)},
        {"normal3f", "normal", MAP_NORMAL, "rgb", VEC4(0, 0, 1, 0), m->normal_scale},
        {"float", "occlusion", MAP_OCCLUSION, "r", glms_vec4_broadcast(1), m->occlusion_strength},
        {"float", "clearcoat", MAP_CLEARCOAT, "r", glms_vec4_broadcast(m->clearcoat)},
        {"float", "clearcoatRoughness", MAP_CLEARCOAT_ROUGHNESS, "g",
         glms_vec4_broadcast(m->clearcoat_roughness)},
        {"float", "ior", MAP_COUNT, "r", glms_vec4_broadcast(m->ior)},
    };
    warn_of_the_rest(writer->job, m);

    Buffer *text = &writer->text, textures = {0};
    const char *path = arena_format(&writer->job->arena, "/Root/Materials/%s", prim);
    buffer_format(text,
                  "    def Material \"%s\" {\n      token outputs:surface.connect = "
                  "<%s/Surface.outputs:surface>\n",
                  prim, path);
    begin_shader(text, "Surface", "", "UsdPreviewSurface");
    for (const Input *input = inputs; input < inputs + COUNT_OF(inputs); input++) {
        const char *file = input->map < MAP_COUNT ? image_file(writer, &m->maps[input->map]) : NULL;
        if (file) {
            buffer_format(text, "        %s inputs:%s.connect = <%s/%sMap.outputs:%s>\n",
                          input->type, input->name, path, input->name, input->channel);
            write_texture(&textures, path, input, &m->maps[input->map], file);
        } else {
            write_value(text, input->type, input->name, input->value.raw, strlen(input->channel));
        }
    }
    buffer_format(text, "        token outputs:surface\n      }\n%s    }\n",
                  buffer_string(&textures));
    buffer_free(&textures);
}
