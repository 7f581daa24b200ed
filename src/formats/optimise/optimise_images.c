#include "formats/optimise/optimise.h"

#include "formats/image/resize.h"

/* Errors in a normal map show as blotches of light, so data gets more than colour. */
enum { QUALITY_OF_COLOR = 85, QUALITY_OF_DATA = 92, LARGEST_WEBP_SIDE = 16383 };

typedef struct {
    bool is_used, is_data, has_opacity, has_data_in_alpha;
} Use;

static Use *find_uses(const Model *model, Arena *arena)
{
    Use *uses = ARENA_NEW(arena, Use, model->image_count + 1);
    for (uint32_t i = 0; i < model->material_count; i++) {
        const Material *material = &model->materials[i].values;
        for (MapKind kind = 0; kind < MAP_COUNT; kind++) {
            Use *use = &uses[material->maps[kind].image];
            use->is_used = true;
            use->is_data |= !map_is_srgb(kind);
            use->has_opacity |= kind == MAP_BASE_COLOR && material->alpha_mode != ALPHA_OPAQUE;
            use->has_data_in_alpha |=
                kind == MAP_TRANSLUCENCY || kind == MAP_SPECULAR || kind == MAP_SHEEN_ROUGHNESS;
        }
    }
    return uses + 1;
}

/* Makes opaque what nothing reads the alpha of, and returns whether any alpha is left. */
static bool settle_alpha(Pixels pixels, Use use)
{
    bool has_alpha = false;
    uint8_t *bytes = pixels.data;
    for (size_t i = 3; i < (size_t)4 * pixels.width * pixels.height; i += 4) {
        bytes[i] = use.has_opacity || use.has_data_in_alpha ? bytes[i] : 255;
        has_alpha |= bytes[i] < 255;
    }
    return has_alpha;
}

static ImageFormat format_wanted(const ExportJob *job, ImageFormat old)
{
    TextureFormat asked = job->options.texture_format;
    return asked == TEXTURES_WEBP                   ? IMAGE_WEBP
           : asked == TEXTURES_JPEG                 ? IMAGE_JPEG
           : old == IMAGE_JPEG || old == IMAGE_WEBP ? old
                                                    : IMAGE_PNG;
}

/* A PNG that is tiny, or that packs very well, is a palette or flat art. Loss would smear it, and
 * save nothing. */
static int quality_wanted(EncodedImage old, ImageFormat format, Use use)
{
    size_t area = (size_t)old.width * old.height;
    if (format == IMAGE_WEBP && old.format == IMAGE_PNG &&
        (area <= (size_t)64 * 64 || old.bytes.size < area / 16))
        return QUALITY_LOSSLESS;
    return use.is_data ? QUALITY_OF_DATA : QUALITY_OF_COLOR;
}

static bool encode_again(ExportJob *job, ModelImage *image, Use use, uint32_t most_side,
                         Error *error)
{
    Pixels pixels = {0};
    if (!export_decode_image(job, image, &pixels, error))
        return false;
    ImageFormat format = format_wanted(job, image->encoded.format);
    if (settle_alpha(pixels, use) && format == IMAGE_JPEG) {
        export_warn(job, "texture %s is a PNG, since a JPEG has no transparency", image->name);
        format = IMAGE_PNG;
    }
    pixels_shrink(&pixels, format == IMAGE_WEBP ? MIN(most_side, LARGEST_WEBP_SIDE) : most_side,
                  (ResizeRule){!use.is_data, use.has_opacity});
    Buffer file = {0};
    bool ok = format == IMAGE_PNG
                  ? job->codecs->encode_png(pixels, &file, error)
                  : job->codecs->encoders->encode_image(
                        pixels, format, quality_wanted(image->encoded, format, use), &file, error);
    if (ok)
        image->encoded = (EncodedImage){{arena_copy(&job->arena, file.data, file.size), file.size},
                                        format,
                                        pixels.width,
                                        pixels.height};
    buffer_free(&file);
    memory_free(pixels.data);
    return ok;
}

void optimise_images(ExportJob *job, Model *model)
{
    const Use *uses = find_uses(model, &job->arena);
    int32_t limit = job->options.most_texture_side;
    uint32_t most_side = limit ? (uint32_t)limit : UINT32_MAX;
    for (uint32_t i = 0; i < model->image_count; i++) {
        ModelImage *image = &model->images[i];
        EncodedImage old = image->encoded;
        bool is_due = MAX(old.width, old.height) > most_side ||
                      (job->options.texture_format != TEXTURES_KEEP &&
                       format_wanted(job, old.format) != old.format);
        Error error;
        if (!uses[i].is_used || !old.bytes.size || !is_due)
            continue;
        if (old.format == IMAGE_KTX2)
            export_warn(job, "its KTX2 textures are compressed already, and stay as they are");
        else if (!encode_again(job, image, uses[i], most_side, &error))
            export_warn(job, "texture %s stays as it is: %s", image->name, error.message);
        export_report_progress(job, 0.3F, 0.9F, i + 1, model->image_count);
    }
}
