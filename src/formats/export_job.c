#include "formats/export_job.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/image/image_header.h"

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

void export_set_main_file(ExportJob *job, Buffer *content)
{
    job->out.files.items[0].bytes = buffer_bytes(content);
    *content = (Buffer){0};
}

const char *export_add_image_file(ExportJob *job, const char *name, EncodedImage image)
{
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
    file_list_add(&job->out.files, file_name, image.bytes);
    return file_name;
}

bool export_has_image(const ExportJob *job, const TextureMap *map)
{
    ASSERT(map->image <= job->model->image_count);
    return map->image && job->model->images[map->image - 1].encoded.bytes.size;
}
