#include "formats/export.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/format.h"
#include "formats/image/packed_maps.h"
#include "formats/optimise/optimise.h"

static void warn_of_extras(ExportJob *job)
{
    const Model *model = job->model;
    bool has_any = false;
    for (uint32_t i = 0; i < model->node_count; i++)
        has_any |= model->nodes[i].extras != NULL;
    if (has_any)
        export_warn(job, "the objects' custom properties are left out");
    for (uint32_t i = 0; i < model->geometry_count; i++)
        if (model->geometries[i].custom.count)
            export_warn(job, "custom vertex attributes are left out");
    if (model->metadata.copyright)
        export_warn(job, "the copyright notice is left out: %.300s", model->metadata.copyright);
}

bool export_model(const Model *model, const char *file_name, const Codecs *codecs,
                  ExportedFiles *out, Error *error)
{
    return export_model_with(model, file_name, &(ExportOptions){0}, codecs, out, error);
}

bool export_model_with(const Model *model, const char *file_name, const ExportOptions *options,
                       const Codecs *codecs, ExportedFiles *out, Error *error)
{
    ExportJob job = {model, codecs, path_file_name(file_name), .options = *options};
    if (!export_check_name(job.file_name, error))
        return false;

    file_list_take(&job.out.files, job.file_name, &(Buffer){0});
    ImportedModel packed = {0};
    packed_maps_prepare(&job, &packed);
    optimise(&job);
    bool ok = format_find_writer(file_name)->write(&job, error);
    if (!job.has_kept_extras)
        warn_of_extras(&job);
    if (ok)
        *out = job.out;
    else
        exported_files_free(&job.out);
    imported_model_free(&packed);
    arena_free(&job.arena);
    unique_names_free(&job.side_names);
    return ok || error_prefix(error, "%s", job.file_name);
}

void exported_files_describe(const ExportedFiles *exported, JsonWriter *json)
{
    size_t total = 0;
    json_begin_object(json);
    json_begin_array(json_key(json, "files"));
    for (size_t i = 0; i < exported->files.count; i++) {
        json_write_string(json, exported->files.items[i].name);
        total += exported->files.items[i].bytes.size;
    }
    json_end_array(json);
    const ExportSizes *sizes = &exported->sizes;
    size_t known =
        sizes->geometry + sizes->animation + sizes->textures + sizes->viewer + sizes->light;
    json_write_integer(json_key(json, "bytes"), (int64_t)total);
    json_write_integer(json_key(json, "geometry"), (int64_t)sizes->geometry);
    json_write_integer(json_key(json, "animation"), (int64_t)sizes->animation);
    json_write_integer(json_key(json, "textures"), (int64_t)sizes->textures);
    json_write_integer(json_key(json, "viewer"), (int64_t)sizes->viewer);
    json_write_integer(json_key(json, "light"), (int64_t)sizes->light);
    json_write_integer(json_key(json, "other"), (int64_t)(total - MIN(known, total)));
    json_write_integer(json_key(json, "triangles"), (int64_t)sizes->triangles);
    json_end_object(json);
}

void exported_files_free(ExportedFiles *exported)
{
    file_list_free(&exported->files);
    warnings_free(&exported->warnings);
}
