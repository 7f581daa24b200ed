#include "formats/export.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/format.h"

bool export_model(const Model *model, const char *file_name, const Codecs *codecs,
                  ExportedFiles *out, Error *error)
{
    ExportJob job = {model, codecs, path_file_name(file_name)};
    if (!export_check_name(job.file_name, error))
        return false;

    file_list_take(&job.out.files, job.file_name, &(Buffer){0});
    bool ok = format_find(file_name)->write(&job, error);
    if (ok)
        *out = job.out;
    else
        exported_files_free(&job.out);
    arena_free(&job.arena);
    unique_names_free(&job.side_names);
    return ok || error_prefix(error, "%s", job.file_name);
}

void exported_files_free(ExportedFiles *exported)
{
    file_list_free(&exported->files);
    warnings_free(&exported->warnings);
}
