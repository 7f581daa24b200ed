#include "native/model_files.h"

#include "base/text/path.h"
#include "native/codecs/codecs.h"
#include "native/fs/disk_source.h"
#include "native/fs/files.h"
#include "native/isolated_import.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Appends the folder's absolute path, with links resolved and no '/' at its end. */
static bool append_real_folder(Buffer *out, const char *folder)
{
    char *real = realpath(folder, NULL);
    if (real && strcmp(real, "/") != 0)
        buffer_append_string(out, real);
    bool exists = real != NULL;
    free(real);
    return exists;
}

/* The file keeps its own name even if it is a link, so that its side files are sought beside it. */
static bool append_absolute_path(Buffer *out, const char *path, Error *error)
{
    Buffer folder = {0};
    bool ok = append_real_folder(out, file_folder(path, &folder)) ||
              error_set(error, "%s: %s", path, strerror(errno));
    buffer_format(out, "/%s", path_file_name(path));
    buffer_free(&folder);
    return ok;
}

bool import_from_disk(const char *path, ImportedModel *out, Error *error)
{
    Buffer absolute = {0};
    bool ok =
        append_absolute_path(&absolute, path, error) &&
        import_model_isolated(buffer_string(&absolute), disk_source(NULL), (Bytes){0}, out, error);
    buffer_free(&absolute);
    return ok;
}

typedef struct {
    const char *path, *temporary_path;
} Destination;

static bool write_temporary(Destination destination, Bytes content, Error *error)
{
    struct stat old;
    bool exists = stat(destination.path, &old) == 0;
    if (exists ? S_ISDIR(old.st_mode) : errno != ENOENT)
        return error_set(error, "%s: %s", destination.path, strerror(exists ? EISDIR : errno));
    Error cause;
    if (!file_write(destination.temporary_path, content, &cause)) {
        const char *reason = strrchr(cause.message, ':');
        return error_set(error, "%s%s", destination.path, reason ? reason : ": cannot be written");
    }
    if (exists)
        chmod(destination.temporary_path, old.st_mode & 0777);
    return true;
}

/* All files reach the disk under other names before any takes its place. The main one goes last, so
 * that it never refers to what is not there. */
bool export_write_files(const FileList *files, const char *main_path, Error *error)
{
    Arena arena = {0};
    Destination *destinations = ARENA_NEW(&arena, Destination, files->count);
    int folder_size = (int)(path_file_name(main_path) - main_path);
    size_t begun = 0;
    bool ok = true;
    for (; ok && begun < files->count; begun++) {
        destinations[begun] = (Destination){
            arena_format(&arena, "%.*s%s", folder_size, main_path, files->items[begun].name),
            arena_format(&arena, "%.*s.firefly-%ld-%zu.tmp", folder_size, main_path, (long)getpid(),
                         begun)};
        ok = write_temporary(destinations[begun], files->items[begun].bytes, error);
    }
    while (begun--) {
        Destination destination = destinations[begun];
        if (ok && rename(destination.temporary_path, destination.path) != 0)
            ok = error_set(error, "%s: %s", destination.path, strerror(errno));
        if (!ok)
            unlink(destination.temporary_path);
    }
    arena_free(&arena);
    return ok;
}

bool export_to_disk(const Model *model, const char *path, const ExportOptions *options,
                    Warnings *warnings, Error *error)
{
    ExportedFiles exported;
    if (!export_model_with(model, path, options, &native_codecs, &exported, error))
        return false;
    bool ok = export_write_files(&exported.files, path, error);
    for (size_t i = 0; ok && i < exported.warnings.count; i++)
        warnings_add(warnings, "%s", exported.warnings.items[i]);
    exported_files_free(&exported);
    return ok;
}
