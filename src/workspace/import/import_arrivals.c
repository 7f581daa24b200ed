#include "workspace/import/import_arrivals.h"

#include "base/text/path.h"
#include "edit/objects.h"
#include "formats/file_types.h"
#include "formats/limits.h"
#include "io/commit/commit.h"
#include "io/notice.h"

bool import_is_settled(const Importing *importing, const char *name)
{
    return id_map_get(&importing->is_settled, bytes_hash(bytes_of(name)));
}

void import_settle(Importing *importing, const char *name)
{
    id_map_put(&importing->is_settled, bytes_hash(bytes_of(name)), 1);
}

static void refuse(Importing *importing, Arrival *arrival, const char *message)
{
    warnings_add(&importing->refusals, "%s", message);
    arrival->is_dropped = true;
}

static void take_parsed(Asker asker, Answer *answer)
{
    Importing *importing = asker.task->state;
    Arrival *arrival = asker.subject;
    if (answer->outcome != OUTCOME_OK) {
        refuse(importing, arrival, answer->message);
        return;
    }
    Error error;
    uint64_t node_count = importing->node_count + answer->model.model.node_count;
    if (!objects_check_room(workspace_of(asker.tasks)->scene, 2 * node_count, &error)) {
        error_write_prefix(&error, "%s", path_file_name(arrival->name));
        refuse(importing, arrival, error.message);
        return;
    }
    importing->node_count = node_count;
    arrival->parsed = answer->model;
    answer->model = (ImportedModel){0};
    for (uint32_t i = 1; i < arrival->parsed.file_count; i++)
        import_settle(importing, arrival->parsed.files[i]);
}

static void parse(Task *task, const DroppedFile *file)
{
    Importing *importing = task->state;
    uint32_t source = importing->wanted.drop.source;
    Arrival *arrival = &importing->arrivals[importing->arrival_count++];
    arrival->name = file->name;
    arrival->file_name_hash = name_hash(path_file_name(file->name));
    import_settle(importing, file->name);
    task_ask(task, (Request){REQUEST_IMPORT, file->name, .source = source}, take_parsed, arrival);

    /* A large file takes as long to copy as to parse, so the two go side by side. */
    if (file->size >= (double)(8 * MEGABYTE) && file->size <= (double)LIMIT_FILE_SIZE)
        commit_prepare_copy(task, source, file->name);
}

static bool takes(const Task *task, AssetKind kind)
{
    const ImportDesc *wanted = &((const Importing *)task->state)->wanted;
    const Asset *old = catalog_find(task_catalog(task), wanted->replaced);
    return old ? old->kind == kind : kind == ASSET_IMAGE || !wanted->is_pictures_only;
}

static void parse_all(Task *task, AssetKind kind, bool (*is_of_kind)(const char *))
{
    const Importing *importing = task->state;
    const Drop *drop = &importing->wanted.drop;
    if (!takes(task, kind))
        return;
    for (size_t i = 0; i < drop->count; i++)
        if (is_of_kind(drop->files[i].name) && !import_is_settled(importing, drop->files[i].name))
            parse(task, &drop->files[i]);
    if (importing->wanted.replaced && importing->arrival_count > 1)
        task_fail(task, "an asset is replaced with one file, not %zu", importing->arrival_count);
}

void import_parse_models(Task *task)
{
    Importing *importing = task->state;
    importing->arrivals = ARENA_NEW(&task->arena, Arrival, importing->wanted.drop.count);
    parse_all(task, ASSET_MODEL, import_is_model);
}

void import_parse_pictures(Task *task)
{
    parse_all(task, ASSET_IMAGE, import_is_image);
}

static void take_pixels(Asker asker, Answer *answer)
{
    Arrival *arrival = asker.subject;
    if (answer->outcome != OUTCOME_OK) {
        refuse(asker.task->state, arrival, answer->message);
    } else if (workspace_of(asker.tasks)->decodes_images) {
        arrival->pixels = answer->pixels;
        answer->pixels = (Pixels){0};
    }
}

void import_decode_pictures(Task *task)
{
    Importing *importing = task->state;
    for (size_t i = 0; i < importing->arrival_count; i++) {
        Arrival *arrival = &importing->arrivals[i];
        const char *name = path_file_name(arrival->name);
        if (arrival->is_dropped || import_is_model(name))
            continue;
        if (arrival->parsed.model.image_count)
            task_ask(
                task,
                (Request){REQUEST_DECODE, name, .image = arrival->parsed.model.images->encoded},
                take_pixels, arrival);
        else
            refuse(importing, arrival, arena_format(&task->arena, "%s: it is damaged", name));
    }
}

static const char *reason_to_refuse(Task *task, const char *name)
{
    const ImportDesc *wanted = &((const Importing *)task->state)->wanted;
    const Asset *old = catalog_find(task_catalog(task), wanted->replaced);
    const char *format = import_unread_image_format(name);
    if (format)
        return arena_format(&task->arena,
                            "Firefly does not read the %s format; save it as PNG or JPEG", format);
    if (import_advice(name))
        return import_advice(name);
    if (old && old->source)
        return arena_format(&task->arena, "it cannot replace that asset, the %s %s",
                            old->kind == ASSET_MODEL ? "model" : "picture",
                            path_file_name(old->source));
    if (wanted->is_pictures_only)
        return "only a picture can go here";
    if (path_has_extension(name, "ffscene"))
        return "a scene opens only when it is chosen alone";
    return path_has_extension(name, "mtl") || path_has_extension(name, "bin")
               ? "no model that is imported uses it"
               : "Firefly imports " MODEL_EXTENSIONS "and pictures";
}

/* Downloads come with a licence or a read-me in their folder, which nobody expects to import. */
static bool is_paperwork(const char *path)
{
    static const char *const extensions[] = {"txt", "md", "html", "htm", "pdf", "rtf", "url"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return strchr(path, '/') != NULL;
    return false;
}

/* A folder may bring dozens, so those with one reason share a message, as far as it has room. */
static void refuse_unused_files(Task *task, bool has_any)
{
    enum { MOST_NAMES_SIZE = 300 };
    Importing *importing = task->state;
    const Drop *drop = &importing->wanted.drop;
    Buffer names = {0}, papers = {0};
    const char *reason = NULL;
    for (size_t i = 0; i < drop->count; i++) {
        const char *name = path_file_name(drop->files[i].name);
        bool is_litter = name[0] == '.' && drop->count > 1;
        if (is_litter || import_is_settled(importing, drop->files[i].name))
            continue;
        if (has_any && is_paperwork(drop->files[i].name) && papers.size < MOST_NAMES_SIZE) {
            buffer_format(&papers, "%s%s", papers.size ? ", " : "", name);
            continue;
        }
        const char *own_reason = reason_to_refuse(task, name);
        if (reason && (strcmp(reason, own_reason) != 0 || names.size > MOST_NAMES_SIZE)) {
            warnings_add(&importing->refusals, "%s: %s", buffer_string(&names), reason);
            names.size = 0;
        }
        reason = own_reason;
        buffer_format(&names, "%s%s", names.size ? ", " : "", name);
    }
    if (reason)
        warnings_add(&importing->refusals, "%s: %s", buffer_string(&names), reason);
    if (papers.size)
        notice_send(task->tasks, NOTICE_INFO, "Not imported: %s", buffer_string(&papers));
    buffer_free(&names);
    buffer_free(&papers);
}

void import_refuse_the_rest(Task *task)
{
    Importing *importing = task->state;
    bool has_any = importing->supplies.count;
    for (size_t i = 0; i < importing->arrival_count; i++)
        has_any |= !importing->arrivals[i].is_dropped;
    refuse_unused_files(task, has_any);
    if (!has_any)
        task_fail(task, "%s",
                  importing->refusals.count ? importing->refusals.items[0]
                                            : "no files: choose a model or a picture");
}
