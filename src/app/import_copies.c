#include "app/import_copies.h"

#include "app/app.h"
#include "base/path.h"
#include "formats/file_types.h"
#include "formats/limits.h"
#include "formats/name_fold.h"

static bool lacks(const Asset *asset, const char *file)
{
    for (uint32_t i = 0; i < asset->imported.missing_count; i++)
        if (file_name_folded_hash(asset->imported.missing_files[i]) == file_name_folded_hash(file))
            return true;
    return false;
}

static void note_copy(Asker asker, Answer *answer)
{
    if (task_expect_ok(asker.task, answer))
        array_push(&((Importing *)asker.task->state)->copies, asker.subject);
}

static void copy_file(Task *task, const char *from, const char *to)
{
    const Importing *importing = task->state;
    task_ask(task->app, task,
             (Request){REQUEST_COPY, from, to, .source = importing->wanted.drop.source}, note_copy,
             (void *)to);
}

bool import_supply_missing_files(Task *task)
{
    const Drop *drop = &((const Importing *)task->state)->wanted.drop;
    Catalog *catalog = &task->app->catalog;
    IdMap supplied = {0};
    for (size_t a = 0; a < catalog->assets.count; a++) {
        const Asset *asset = catalog->assets.items[a];
        bool lacks_any = false;
        for (size_t i = 0; i < drop->count; i++)
            lacks_any |= lacks(asset, drop->files[i].name);
        if (lacks_any) {
            for (size_t i = 0; i < drop->count; i++) {
                const char *to = name_join(path_folder(asset->source),
                                           path_file_name(drop->files[i].name), &task->arena);
                if (!listing_find(&catalog->listing, to) &&
                    !id_map_get(&supplied, bytes_hash(bytes_of(to))))
                    copy_file(task, drop->files[i].name, to);
                id_map_put(&supplied, bytes_hash(bytes_of(to)), 1);
            }
        }
    }
    bool did_supply = supplied.count > 0;
    id_map_free(&supplied);
    return did_supply;
}

static bool is_namesake(const Asset *asset, const Arrival *arrival)
{
    return asset->source && asset->file.name &&
           strcmp(path_file_name(asset->source), path_file_name(arrival->name)) == 0;
}

void import_want_namesakes(Task *task)
{
    const Importing *importing = task->state;
    const Catalog *catalog = &task->app->catalog;
    if (!importing->wanted.replaced)
        for (size_t i = 0; i < importing->arrival_count; i++)
            for (size_t a = 0; a < catalog->assets.count; a++)
                catalog->assets.items[a]->is_wanted |=
                    is_namesake(catalog->assets.items[a], &importing->arrivals[i]);
}

static void find_twin(const Catalog *catalog, Arrival *arrival)
{
    uint64_t hash = 0;
    for (size_t i = 0; !arrival->asset && i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (!asset->is_loaded || !is_namesake(asset, arrival))
            continue;
        hash = hash ? hash : model_hash(&arrival->parsed.model);
        if (model_hash(&asset->imported.model) == hash)
            arrival->asset = asset->id;
        else
            arrival->namesake = asset->id;
    }
}

/* How many bytes of their names all of a model's files share, up to a '/'. */
static size_t common_folder_size(const ImportedModel *parsed)
{
    size_t size = (size_t)(path_file_name(parsed->files[0]) - parsed->files[0]);
    for (uint32_t i = 1; i < parsed->file_count; i++)
        while (size && (strncmp(parsed->files[0], parsed->files[i], size) != 0 ||
                        parsed->files[0][size - 1] != '/'))
            size--;
    return size;
}

static const char *folder_for(Task *task, Arrival *arrival)
{
    if (!arrival->folder && import_is_model(arrival->name))
        arrival->folder = listing_new_name(&task->app->catalog.listing, bytes_of("models"),
                                           path_stem(arrival->name), "", &task->arena);
    return arrival->folder;
}

/* A scan passes over hidden files. */
static char *unhide(char *name)
{
    for (char *hidden = name; (hidden = strstr(hidden, "/.")) != NULL;)
        *++hidden = '_';
    return name;
}

void import_copy_early(Task *task, Arrival *arrival, double size)
{
    const Catalog *catalog = &task->app->catalog;
    bool is_worth_it = size >= (double)(8 * MEGABYTE) && size <= (double)LIMIT_FILE_SIZE;
    for (size_t i = 0; is_worth_it && i < catalog->assets.count; i++)
        is_worth_it = !is_namesake(catalog->assets.items[i], arrival);
    if (!is_worth_it || !folder_for(task, arrival))
        return;
    arrival->early_copy =
        unhide(name_join(bytes_of(arrival->folder), path_file_name(arrival->name), &task->arena));
    copy_file(task, arrival->name, arrival->early_copy);
}

/* Afterwards the parsed model names its files as the workspace does. */
static void copy_arrival(Task *task, Arrival *arrival)
{
    ImportedModel *parsed = &arrival->parsed;
    size_t shared = common_folder_size(parsed);
    const char *folder = folder_for(task, arrival);
    for (uint32_t i = 0; i < parsed->file_count; i++) {
        const char *from = parsed->files[i];
        char *to = folder
                       ? name_join(bytes_of(folder), from + shared, &task->arena)
                       : listing_new_name(
                             &task->app->catalog.listing, bytes_of("textures"), path_stem(from),
                             arena_format(&task->arena, ".%s", path_extension(from)), &task->arena);
        if (i == 0)
            unhide(to);
        if (i > 0 || !arrival->early_copy)
            copy_file(task, from, to);
        else if (strcmp(arrival->early_copy, to) != 0) /* it has files outside its own folder */
            task_ask(task->app, task, (Request){REQUEST_MOVE, arrival->early_copy, to}, note_copy,
                     to);
        parsed->files[i] = arena_string(&parsed->arena, bytes_of(to));
    }
}

void import_copy_arrivals(Task *task)
{
    Importing *importing = task->state;
    for (size_t n = 0; n < importing->arrival_count; n++) {
        Arrival *arrival = &importing->arrivals[n];
        if (!importing->wanted.replaced)
            find_twin(&task->app->catalog, arrival);
        if (!arrival->asset)
            copy_arrival(task, arrival);
    }
}
