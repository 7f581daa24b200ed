#include "formats/export_job.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/image/image_header.h"
#include "math/srgb.h"

#include <stdarg.h>
#include <stdio.h>

void export_warn(ExportJob *job, const char *format, ...)
{
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    warnings_add(&job->out.warnings, "%s: %s", job->file_name, warning.message);
}

void export_report_progress(const ExportJob *job, float from, float to, size_t done, size_t count)
{
    const Encoders *encoders = job->codecs->encoders;
    if (encoders && encoders->report_progress)
        encoders->report_progress(glm_lerp(from, to, (float)done / (float)MAX(count, 1)));
}

void export_set_main_file(ExportJob *job, Buffer *content)
{
    job->out.files.items[0].bytes = buffer_bytes(content);
    *content = (Buffer){0};
}

const char *export_add_image_file(ExportJob *job, const char *name, EncodedImage image)
{
    /* Other programs lay a texture on as its pixels are stored. */
    Buffer upright = {0};
    if (image.orientation && export_convert_to_png(job, &(ModelImage){name, image}, &upright))
        image = (EncodedImage){buffer_bytes(&upright), IMAGE_PNG};

    /* The model's own name goes first, so that exports into one folder keep their images apart. */
    Arena *arena = &job->arena;
    const char *prefix =
        arena_format(arena, "%s_", name_for_file(arena, path_stem(job->file_name)));
    const char *stem =
        name_for_file(arena, import_is_image(name) ? path_stem(name) : bytes_of(name));
    if (!bytes_starts_with(bytes_of(stem), prefix))
        stem = arena_format(arena, "%s%s", prefix, stem);
    const char *file_name = arena_format(arena, "%s.%s", unique_name(&job->side_names, stem),
                                         image_extension(image.format));
    job->out.sizes.textures += image.bytes.size;
    if (upright.size)
        file_list_take(&job->out.files, file_name, &upright);
    else
        file_list_add(&job->out.files, file_name, image.bytes);
    return file_name;
}

bool export_has_image(const ExportJob *job, const TextureMap *map)
{
    ASSERT(map->image <= job->model->image_count);
    return map->image && job->model->images[map->image - 1].encoded.bytes.size;
}

/* Radiance to sRGB bytes, in place: a pixel shrinks from twelve bytes to four. */
static void clamp_to_bytes(Pixels *pixels)
{
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++) {
        Vec3 color = ((const Vec3 *)pixels->data)[i];
        uint8_t bytes[4] = {srgb_byte_from_linear(color.x), srgb_byte_from_linear(color.y),
                            srgb_byte_from_linear(color.z), 255};
        memcpy((uint8_t *)pixels->data + 4 * i, bytes, sizeof bytes);
    }
    pixels->format = PIXELS_RGBA8;
}

bool export_decode_image(ExportJob *job, const ModelImage *image, Pixels *pixels, Error *error)
{
    if (!job->codecs->decode_image(image->encoded, pixels, error))
        return false;
    pixels_orient(pixels, image->encoded.orientation);
    if (pixels->format == PIXELS_RGB_F32) {
        clamp_to_bytes(pixels);
        export_warn(job, "texture %s became a PNG, and lost what is brighter than white",
                    image->name);
    }
    return true;
}

bool export_convert_to_png(ExportJob *job, const ModelImage *image, Buffer *png)
{
    Pixels pixels = {0};
    Error error;
    bool ok = export_decode_image(job, image, &pixels, &error) &&
              job->codecs->encode_png(pixels, png, &error);
    if (!ok)
        export_warn(job, "texture %s is left out: %s", image->name, error.message);
    memory_free(pixels.data);
    return ok;
}

const char *export_png_or_jpeg(ExportJob *job, const ModelImage *image, Buffer *file)
{
    EncodedImage own = image->encoded;
    bool is_kept = (own.format == IMAGE_PNG || own.format == IMAGE_JPEG) && !own.orientation;
    if (is_kept)
        buffer_append(file, own.bytes.data, own.bytes.size);
    else if (!export_convert_to_png(job, image, file))
        return NULL;
    job->out.sizes.textures += file->size;
    return image_extension(is_kept ? own.format : IMAGE_PNG);
}
