#include "native/isolated_import.h"

#include "base/text/path.h"
#include "formats/model_pack.h"
#include "native/codecs/codecs.h"
#include "native/codecs/codecs_draco.h"
#include "native/codecs/isolation.h"
#include "native/threads.h"

#include <stdatomic.h>

typedef struct {
    const char *path;
    ImportHost host;
} Job;

/* All threads share it, so at worst an import that has failed anyway is tried once more. */
static atomic_uint declined_count;

static bool decline_draco(Bytes compressed, DracoMesh *mesh)
{
    (void)compressed, (void)mesh;
    declined_count++;
    return false;
}

static bool open_draco(Bytes compressed, DracoMesh *mesh)
{
    enum { EXPANSION = 50 }; /* a real mesh grows by less than this */
    isolation_expect_work((uint64_t)EXPANSION * compressed.size);
    return native_draco.open(compressed, mesh);
}

static bool import_with_draco(const Job *job, bool (*open)(Bytes, DracoMesh *), ImportedModel *out,
                              Error *error)
{
    DracoDecoder draco = native_draco;
    Codecs codecs = native_codecs;
    ImportHost host = job->host;
    draco.open = open;
    codecs.draco = &draco;
    host.codecs = &codecs;
    return import_model(job->path, &host, out, error);
}

static bool import_in_child(const void *job, Buffer *out, Error *error)
{
    ImportedModel imported;
    if (!import_with_draco(job, open_draco, &imported, error))
        return false;
    imported_model_pack(&imported, out);
    imported_model_free(&imported);
    return true;
}

static void run_in_parallel(uint32_t count, ImportTask *task, void *context)
{
    parallel_for(MIN(processor_count(), MAX(count, 1)), count, task, context);
}

bool import_model_isolated(const char *path, FileSource files, Bytes hints, ImportedModel *out,
                           Error *error)
{
    Job job = {path, {files, &native_codecs, run_in_parallel, .hints = hints}};
    unsigned declined_before = declined_count;
    if (import_with_draco(&job, decline_draco, out, error))
        return true;
    if (declined_count == declined_before)
        return false;

    Buffer packed = {0};
    if (isolation_run(import_in_child, &job, ISOLATION_BASE_SECONDS, &packed, error))
        return imported_model_unpack(packed.data, packed.size, out, error);
    const char *name = path_file_name(path); /* which the importer's own refusals have already */
    return !strstr(error->message, name) && error_prefix(error, "%s", name);
}
