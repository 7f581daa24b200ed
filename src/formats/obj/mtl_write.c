#include "formats/obj/mtl_write.h"

#include "base/text/number.h"

void obj_append_numbers(Buffer *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_append_byte(out, ' ');
        number_append_float(out, values[i]);
    }
}

static void write_numbers(MtlWriter *writer, const char *keyword, const float *values, size_t count)
{
    buffer_append_string(&writer->text, keyword);
    obj_append_numbers(&writer->text, values, count);
    buffer_append_byte(&writer->text, '\n');
}

static void write_number(MtlWriter *writer, const char *keyword, float value)
{
    write_numbers(writer, keyword, &value, 1);
}

/* `start` is the keyword, and any options of its own. */
static void write_map(MtlWriter *writer, const char *start, const TextureMap *map)
{
    ExportJob *job = writer->job;
    if (!export_has_image(job, map))
        return;
    const ModelImage *image = &job->model->images[map->image - 1];
    const char **file = &writer->image_files[map->image - 1];
    if (!*file)
        *file = export_add_image_file(job, image->name, image->encoded);

    Buffer *text = &writer->text;
    buffer_append_string(text, start);
    if (!glms_vec2_eq(map->scale, 1) || !glms_vec2_eq(map->offset, 0)) {
        float offset_v =
            glm_clamp(1 - map->scale.y - map->offset.y, -FLT_MAX, FLT_MAX); /* V is up */
        buffer_append_string(text, " -s");
        obj_append_numbers(text, (float[]){map->scale.x, map->scale.y, 1}, 3);
        buffer_append_string(text, " -o");
        obj_append_numbers(text, (float[]){map->offset.x, offset_v, 0}, 3);
    }
    buffer_format(text, " %s\n", *file);

    /* There is "-clamp on", but common readers take it for a part of the file's name. */
    if (map->rotation_degrees != 0 || map->uv_set != 0 || map->wrap_u != WRAP_REPEAT ||
        map->wrap_v != WRAP_REPEAT)
        export_warn(job, "textures are not rotated, clamped, mirrored or laid by a second UV set");
}

static void write_maps(MtlWriter *writer, const Material *material)
{
    const TextureMap *maps = material->maps;
    write_map(writer, "map_Kd", &maps[MAP_BASE_COLOR]);
    if (material->alpha_mode != ALPHA_OPAQUE)
        write_map(writer, "map_d", &maps[MAP_BASE_COLOR]);
    write_map(writer, "map_Ke", &maps[MAP_EMISSIVE]);
    write_map(writer, "map_Pr -imfchan g", &maps[MAP_METALLIC_ROUGHNESS]);
    write_map(writer, "map_Pm -imfchan b", &maps[MAP_METALLIC_ROUGHNESS]);
    write_map(writer,
              material->normal_scale == 1
                  ? "norm"
                  : arena_format(&writer->job->arena, "norm -bm %g", material->normal_scale),
              &maps[MAP_NORMAL]);
}

static void warn_of_the_rest(ExportJob *job, const Material *material)
{
    const struct {
        bool is_used;
        const char *what;
    } features[] = {
        {material->transmission > 0, "transmission"},
        {material->translucency > 0, "translucency"},
        {material_has_sheen(material), "sheen"},
        {material->anisotropy > 0, "anisotropy"},
        {material->iridescence > 0, "iridescence"},
        {material->specular != 1 || !glms_vec3_eq(material->specular_color, 1) ||
             material->maps[MAP_SPECULAR_COLOR].image,
         "a non-metal's specular colour and strength"},
        {material->unlit, "unlit materials"},
        {material->alpha_mode == ALPHA_MASK, "alpha cutoffs"},
        {material->maps[MAP_OCCLUSION].image != 0, "occlusion maps"},
        {material->maps[MAP_CLEARCOAT].image || material->maps[MAP_CLEARCOAT_ROUGHNESS].image ||
             material->maps[MAP_CLEARCOAT_NORMAL].image,
         "clearcoat maps"},
    };
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (features[i].is_used)
            export_warn(job, "MTL has no place for %s", features[i].what);
}

void mtl_write_material(MtlWriter *writer, const char *name, const Material *material)
{
    /* Phong's exponent for a highlight as wide: roughness^4 = 2 / (Ns + 2). */
    float exponent = glm_clamp(2 / MAX(powf(material->roughness, 4), 1e-6F) - 2, 0, 1000);
    Vec3 color = glms_vec3(material->base_color);
    Vec3 specular = glms_vec3_lerp(VEC3(0.5F, 0.5F, 0.5F), color, material->metallic);
    Vec3 emission = glms_vec3_scale(material->emissive, material->emissive_strength);

    buffer_format(&writer->text, "\nnewmtl %s\nillum 2\n", name);
    write_numbers(writer, "Kd", color.raw, 3);
    write_numbers(writer, "Ks", specular.raw, 3);
    write_number(writer, "Ns", roundf(exponent));
    write_numbers(writer, "Ke", emission.raw, 3);
    write_number(writer, "d", material->alpha_mode == ALPHA_BLEND ? material->base_color.w : 1);
    write_number(writer, "Ni", material->ior);
    write_number(writer, "Pr", material->roughness);
    write_number(writer, "Pm", material->metallic);
    if (material->clearcoat > 0) {
        write_number(writer, "Pc", material->clearcoat);
        write_number(writer, "Pcr", material->clearcoat_roughness);
    }
    write_maps(writer, material);
    warn_of_the_rest(writer->job, material);
}
