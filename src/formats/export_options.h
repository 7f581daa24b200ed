/* export_options.h: what an export may trade for size. A zeroed one changes nothing. */
#pragma once

#include "base/json/field_json.h"

typedef enum { PRESET_AS_IT_IS, PRESET_WEB, PRESET_GAME } ExportPreset;
typedef enum { COMPRESS_NONE, COMPRESS_MESHOPT, COMPRESS_DRACO } Compression;
typedef enum { TEXTURES_KEEP, TEXTURES_WEBP, TEXTURES_JPEG } TextureFormat;

typedef struct {
    ExportPreset preset; /* where the others started from */
    Compression compression;
    bool tidies;    /* welds, merges and prunes. Compressing and simplifying do so too */
    bool instances; /* repeats become EXT_mesh_gpu_instancing */
    float ratio;    /* the share of the triangles to keep; 0 for all */
    int32_t most_triangles, most_texture_side; /* 0 for no limit */
    TextureFormat texture_format;
    bool is_folder; /* a page has its files beside it, and not inside */
} ExportOptions;

extern const FieldTable export_options_fields;

/* The preset that `given` names, or else the one that suits `file`, and then the other options in
 * `given`, which may have more keys. Refuses an option that the file's format has no use for. */
bool export_options_read(const Json *given, const char *file, ExportOptions *options, Error *error);

ExportOptions export_options_of(ExportPreset preset);
