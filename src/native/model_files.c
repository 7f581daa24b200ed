#include "native/model_files.h"

#include "base/path.h"
#include "native/codecs.h"
#include "native/disk_source.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    ImportTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
} Tasks;

static void *take_tasks(void *shared)
{
    Tasks *tasks = shared;
    for (size_t index; (index = atomic_fetch_add(&tasks->next, 1)) < tasks->count;)
        tasks->task(tasks->context, index);
    return NULL;
}

static void run_in_parallel(size_t count, ImportTask *task, void *context)
{
    Tasks tasks = {task, context, count};
    pthread_t helpers[15];
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = MIN(count, (size_t)CLAMP(cores, 1, (long)COUNT_OF(helpers) + 1));
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, take_tasks, &tasks) == 0)
        started++;
    take_tasks(&tasks);
    while (started)
        pthread_join(helpers[--started], NULL);
}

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
    buffer_format(&folder, "%.*s.", (int)(path_file_name(path) - path), path);
    bool ok = append_real_folder(out, buffer_string(&folder)) ||
              error_set(error, "%s: %s", path, strerror(errno));
    buffer_format(out, "/%s", path_file_name(path));
    buffer_free(&folder);
    return ok;
}

bool import_from_disk(const char *path, const char *workspace, ImportedModel *out, Error *error)
{
    Buffer absolute = {0};
    Buffer root = {0};
    bool ok = append_absolute_path(&absolute, path, error) &&
              (!workspace || append_real_folder(&root, workspace) ||
               error_set(error, "%s: %s", workspace, strerror(errno)));
    if (ok && workspace && !path_is_below(buffer_string(&absolute), buffer_string(&root)))
        ok = error_set(error, "%s lies outside the workspace", path);

    ImportHost host = {disk_source(workspace ? buffer_string(&root) : NULL), &native_codecs,
                       run_in_parallel};
    ok = ok && import_model(buffer_string(&absolute), &host, out, error);
    buffer_free(&absolute);
    buffer_free(&root);
    return ok;
}
