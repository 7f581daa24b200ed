#include "workspace/import/import_supply.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/side_files/file_finder.h"
#include "formats/side_files/name_fold.h"
#include "io/commit/commit.h"
#include "workspace/filing/trash.h"
#include "workspace/sidecar/links.h"

typedef struct {
    Task *task;
    ARRAY(const char *) loose; /* the sound files that no chosen model uses */
    IdMap is_supplied;         /* by their names in the drop */
    IdMap is_filled;           /* by their names in the workspace */

    /* For the model at hand. */
    const Asset *model;
    size_t count;
    const char *first;
} Supply;

static Id key_of(const char *name)
{
    return bytes_hash(bytes_of(name));
}

/* A file that is in the way goes to the trash if it `is_needed`, since it cannot be read. */
static void copy_beside(Supply *supply, const char *from, const char *name, bool is_needed)
{
    Task *task = supply->task;
    Importing *importing = task->state;
    const char *to = name_join(path_folder(supply->model->source), name, &task->arena);
    bool exists = listing_find(&task_catalog(task)->listing, to);
    if (exists && !is_needed)
        return;
    if (!id_map_get(&supply->is_filled, key_of(to))) {
        if (exists)
            trash_file(task, to, trash_new_folder(task));
        commit_copy(task, importing->wanted.drop.source, from, to);
    }
    id_map_put(&supply->is_filled, key_of(to), 1);
    id_map_put(&supply->is_supplied, key_of(from), 1);
    import_settle(importing, from);
    supply->first = supply->count++ ? supply->first : path_file_name(from);
}

/* The keys of the names that the model lacks. A picture may come in another format, so its stem
 * counts too; one that is there in a format that is not read can only. */
static IdMap list_lacking(const Catalog *catalog, const Asset *model)
{
    IdMap lacking = {0};
    for (size_t i = 0; i < model->links.count; i++) {
        const Link *link = &model->links.items[i];
        if (!link_file(catalog, link))
            id_map_put(&lacking, file_name_folded_hash(link->name), 1);
        if (link_is_lacking(catalog, link) && !path_has_extension(link->name, "mtl"))
            id_map_put(&lacking, ~name_folded_hash(path_stem(link->name)), 1);
    }
    return lacking;
}

/* The textures of a library are not known until it is read, so all pictures come along with one. */
static void supply_loose_files(Supply *supply, const IdMap *lacking)
{
    bool has_library = false;
    for (size_t i = 0; i < supply->loose.count; i++) {
        const char *name = supply->loose.items[i];
        if (id_map_get(lacking, file_name_folded_hash(name)) ||
            (import_is_image(name) && id_map_get(lacking, ~name_folded_hash(path_stem(name))))) {
            copy_beside(supply, name, path_file_name(name), true);
            has_library |= path_has_extension(name, "mtl");
        }
    }
    for (size_t i = 0; has_library && i < supply->loose.count; i++) {
        const char *name = supply->loose.items[i];
        if (!id_map_get(&supply->is_supplied, key_of(name)) &&
            (import_is_image(name) || import_unread_image_format(name)))
            copy_beside(supply, name, path_file_name(name), false);
    }
}

/* Of the files that the same model found when it was chosen again. */
static void supply_from_twin(Supply *supply, const ImportedModel *twin)
{
    const Catalog *catalog = &workspace_of(supply->task->tasks)->catalog;
    const Links *links = &supply->model->links;
    IdMap is_met = {0};
    for (size_t i = 0; i < links->count; i++)
        if (link_file(catalog, &links->items[i]))
            id_map_put(&is_met, key_of(links->items[i].name), 1);
    for (uint32_t i = 0; i < twin->link_count; i++) {
        FileLink link = twin->links[i];
        if (!link.file || id_map_get(&is_met, key_of(link.name)))
            continue;
        const char *from = twin->files[link.file];
        bool keeps_folders = !reference_leaves_folder(bytes_of(link.name)) &&
                             name_is_visible(link.name) && !strstr(link.name, "//") &&
                             strcmp(path_file_name(link.name), path_file_name(from)) == 0;
        copy_beside(supply, from, keeps_folders ? link.name : path_file_name(from), true);
    }
    id_map_free(&is_met);
}

static Arrival *find_twin(const Importing *importing, const Asset *model)
{
    for (size_t i = 0; i < importing->arrival_count; i++) {
        Arrival *arrival = &importing->arrivals[i];
        if (!arrival->is_dropped && arrival->parsed.main_hash == model->imported.main_hash)
            return arrival;
    }
    return NULL;
}

static void supply_model(Supply *supply, const Asset *model)
{
    Workspace *workspace = workspace_of(supply->task->tasks);
    Importing *importing = supply->task->state;
    IdMap lacking = list_lacking(&workspace->catalog, model);
    Arrival *twin = lacking.count ? find_twin(importing, model) : NULL;
    supply->model = model;
    supply->count = 0;
    if (twin)
        supply_from_twin(supply, &twin->parsed);
    if (lacking.count)
        supply_loose_files(supply, &lacking);
    id_map_free(&lacking);
    if (!supply->count)
        return;

    const char *name = path_file_name(model->source);
    if (supply->count == 1)
        warnings_add(&importing->supplies, "Added %s to %s", supply->first, name);
    else
        warnings_add(&importing->supplies, "Added %zu files to %s", supply->count, name);

    /* A script's `import` always gives an instance. */
    if (twin) {
        twin->is_known = true;
        twin->asset = model->id;
        twin->is_dropped = workspace->tasks->is_interactive;
        warnings_free(&twin->parsed.warnings);
    }
}

void import_supply_missing_files(Task *task)
{
    Importing *importing = task->state;
    const Drop *drop = &importing->wanted.drop;
    const Catalog *catalog = task_catalog(task);
    Supply supply = {task};
    for (size_t i = 0; i < importing->arrival_count; i++)
        if (!importing->arrivals[i].is_dropped && import_is_image(importing->arrivals[i].name))
            array_push(&supply.loose, importing->arrivals[i].name);
    for (size_t i = 0; i < drop->count; i++)
        if (!import_is_settled(importing, drop->files[i].name))
            array_push(&supply.loose, drop->files[i].name);

    for (size_t i = 0; i < catalog->assets.count; i++)
        if (!catalog_is_complete(catalog, catalog->assets.items[i]) &&
            catalog->assets.items[i]->is_loaded)
            supply_model(&supply, catalog->assets.items[i]);

    for (size_t i = 0; i < importing->arrival_count; i++)
        if (id_map_get(&supply.is_supplied, key_of(importing->arrivals[i].name)))
            importing->arrivals[i].is_dropped = true;
    array_free(&supply.loose);
    id_map_free(&supply.is_supplied);
    id_map_free(&supply.is_filled);
}
