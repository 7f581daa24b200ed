#include "formats/gltf/gltf.h"

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "formats/gltf/glb.h"
#include "formats/gltf/gltf_material_table.h"

bool gltf_supports_extension(const char *name)
{
    static const char *const supported[] = {
        "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
        "KHR_texture_basisu",      "EXT_texture_webp",
        "KHR_animation_pointer",   "KHR_draco_mesh_compression",
        "KHR_lights_punctual",     "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",     "KHR_materials_variants",
        "KHR_mesh_quantization",   "KHR_node_visibility",
        "KHR_texture_transform",
    };
    for (size_t i = 0; i < COUNT_OF(supported); i++)
        if (strcmp(name, supported[i]) == 0)
            return true;
    for (size_t i = 0; i < gltf_material_table_count; i++)
        if (strcmp(name, gltf_material_table[i].extension) == 0)
            return true;
    return false;
}

/* "2.1" gives 2.1, and text that is no version gives 0. */
static double version_number(const Json *version)
{
    double number = json_number_or(version, 0);
    number_parse(bytes_of(json_string_or(version, "")), &number);
    return number;
}

/* A later minor version is readable unless the file says that it is not. */
static bool check_version(const Json *root, Error *error)
{
    const Json *asset = json_get(root, "asset");
    if (!json_get(asset, "version"))
        return error_set(error, "asset.version is absent, so this is not a glTF file");
    double version = version_number(json_get(asset, "version"));
    if (version < 2 || version >= 3)
        return error_set(error, "asset.version: this is glTF %.1f, and only 2.x can be read",
                         version);
    double needed = version_number(json_get(asset, "minVersion"));
    return needed <= 2 ||
           error_set(error, "asset.minVersion: it needs glTF %.1f, and Firefly reads 2.0", needed);
}

static bool check_required_extensions(const Json *root, Error *error)
{
    const Json *required = json_get(root, "extensionsRequired");
    Buffer unknown = {0};
    for (size_t i = 0; i < json_length(required); i++) {
        const char *name = json_string_or(json_at(required, i), "an extension without a name");
        if (!gltf_supports_extension(name))
            buffer_format(&unknown, "%s%s", unknown.size ? ", " : "", name);
    }
    bool ok = !unknown.data || error_set(error, "extensionsRequired: Firefly does not support %s",
                                         buffer_string(&unknown));
    buffer_free(&unknown);
    return ok;
}

static bool looks_like_text(Bytes file)
{
    Bytes start = bytes_slice(file, 0, MIN(file.size, 12));
    return !bytes_starts_with(file, "glTF") && !(start.size && memchr(start.data, 0, start.size));
}

bool gltf_parse(Bytes file, GltfDocument *document, Error *error)
{
    Bytes json = utf8_from_file(file, &document->converted);
    document->file_size = file.size;
    if (looks_like_text(json) || glb_split(file, &json, &document->binary_chunk, error))
        document->root =
            json_parse_lazily(json, "nodes", &document->nodes, &document->arena, error);
    return document->root && check_version(document->root, error) &&
           check_required_extensions(document->root, error);
}

void gltf_document_free(GltfDocument *document)
{
    arena_free(&document->arena);
    json_lazy_list_free(&document->nodes);
    buffer_free(&document->converted);
}
