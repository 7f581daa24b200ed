#include "formats/export.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/format.h"
#include "formats/image/packed_maps.h"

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
    ExportJob job = {model, codecs, path_file_name(file_name)};
    if (!export_check_name(job.file_name, error))
        return false;

    file_list_take(&job.out.files, job.file_name, &(Buffer){0});
    ImportedModel packed = {0};
    packed_maps_prepare(&job, &packed);
    bool ok = format_find(file_name)->write(&job, error);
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

void exported_files_free(ExportedFiles *exported)
{
    file_list_free(&exported->files);
    warnings_free(&exported->warnings);
}
