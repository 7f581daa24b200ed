#include "formats/export_options.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/limits.h"

static const char *const presets[] = {"as_it_is", "web", "game", NULL};
static const char *const compressions[] = {"none", "meshopt", "draco", NULL};
static const char *const texture_formats[] = {"keep", "webp", "jpeg", NULL};

#define AT(member) .offset = offsetof(ExportOptions, member)

/* clang-format off */
static const Field rows[] = {
    {"preset", .type = FIELD_ENUM, AT(preset), .options = presets},
    {"compress", .type = FIELD_ENUM, AT(compression), .options = compressions},
    {"tidy", .type = FIELD_BOOL, AT(tidies)},
    {"instance", .type = FIELD_BOOL, AT(instances)},
    {"simplify", .type = FIELD_FLOAT, AT(ratio), .min = 1e-6F, .max = 1},
    {"triangles", .type = FIELD_INT, AT(most_triangles), .max = 2e9F},
    {"max_texture", .type = FIELD_INT, AT(most_texture_side), .max = LIMIT_IMAGE_SIDE},
    {"texture_format", .type = FIELD_ENUM, AT(texture_format), .options = texture_formats},
    {"folder", .type = FIELD_BOOL, AT(is_folder)},
};
/* clang-format on */

const FieldTable export_options_fields = {sizeof(ExportOptions), &(const ExportOptions){.ratio = 1},
                                          rows, COUNT_OF(rows)};

/* Game engines compress on import, in their own ways, and few of them read glTF's. */
ExportOptions export_options_of(ExportPreset preset)
{
    if (preset == PRESET_WEB)
        return (ExportOptions){preset, COMPRESS_MESHOPT, true, true, 1, 0, 2048, TEXTURES_WEBP};
    return (ExportOptions){preset, .tidies = preset == PRESET_GAME, .ratio = 1,
                           .most_texture_side = preset == PRESET_GAME ? 4096 : 0};
}

/* What a preset has for other formats is passed over, and only what was asked for is refused. */
static bool fit_to_format(const Json *given, const char *file, ExportOptions *options, Error *error)
{
    bool is_page = export_is_page(file), is_gltf = export_holds_all(file) && !is_page;
    if (options->is_folder && !is_page)
        return error_set(error, "%s: only an .html page can be written as a folder", file);
    if (!is_gltf && options->compression != COMPRESS_NONE &&
        (!is_page || options->compression == COMPRESS_DRACO)) {
        if (json_get(given, "compress"))
            return error_set(error, "%s: %s compression is for .glb and .gltf files", file,
                             compressions[options->compression]);
        options->compression = COMPRESS_NONE;
    }
    if (!is_gltf && !is_page && options->texture_format == TEXTURES_WEBP) {
        if (json_get(given, "texture_format"))
            return error_set(error, "%s: this format has no WebP textures; choose jpeg", file);
        options->texture_format = TEXTURES_JPEG;
    }
    options->instances &= is_gltf; /* the viewer finds repeats by itself */
    return true;
}

bool export_options_read(const Json *given, const char *file, ExportOptions *options, Error *error)
{
    *options = (ExportOptions){export_is_page(file) ? PRESET_WEB : PRESET_AS_IT_IS};
    const Json *preset = json_get(given, "preset");
    if (preset && !field_read(&rows[0], preset, NULL, options, error))
        return error_prefix(error, "\"preset\"");
    *options = export_options_of(options->preset);
    return fields_read(&export_options_fields, given, NULL, options, &(FieldsRead){0}, error) &&
           fit_to_format(given, path_file_name(file), options, error);
}
