#include "workspace/filing/items.h"

#include "base/json/field_json.h"
#include "base/text/path.h"
#include "edit/command/arguments.h"
#include "formats/file_types.h"
#include "workspace/loading.h"
#include "workspace/sidecar/links.h"

static bool read_item(Call *call, const Json *json, Item *item)
{
    if (item->kind == ITEM_DOCUMENT)
        return id_read(json, &item->id, call->error);
    item->file = json_string_or(json, NULL);
    return item->file || error_set(call->error, "expected text but found %s", json_describe(json));
}

static bool read_items(Call *call, const char *key, ItemKind kind, ItemTask *job)
{
    const Json *json = json_get(call->arguments, key);
    bool is_list = json_is(json, JSON_ARRAY);
    bool is_given = json && !json_is(json, JSON_NULL);
    for (size_t i = 0; i < (is_list ? json_length(json) : is_given); i++) {
        Item item = {kind};
        if (!read_item(call, is_list ? json_at(json, i) : json, &item))
            return error_prefix(call->error, "%s", key);
        array_push(&job->named, item);
    }
    return true;
}

static const char *copy_if_given(Task *task, const char *string)
{
    return string ? arena_string(&task->arena, bytes_of(string)) : NULL;
}

bool item_task_start(Call *call, const TaskType *type)
{
    ItemTask job = {0};
    job.name = argument_text(call, "name", job.name);
    job.to = argument_text(call, "to", job.to);
    bool ok = read_items(call, "asset", ITEM_DOCUMENT, &job) &&
              read_items(call, "file", ITEM_FILE, &job) &&
              read_items(call, "folder", ITEM_FOLDER, &job) &&
              (job.named.count || error_set(call->error, "name an asset, a file or a folder"));
    if (!ok) {
        array_free(&job.named);
        return false;
    }
    Task *task = task_start(((Workspace *)call->context)->tasks, type, sizeof job);
    job.name = copy_if_given(task, job.name);
    job.to = copy_if_given(task, job.to);
    for (size_t i = 0; i < job.named.count; i++)
        job.named.items[i].file = copy_if_given(task, job.named.items[i].file);
    *(ItemTask *)task->state = job;
    return true;
}

void item_task_end(Task *task)
{
    ItemTask *job = task->state;
    array_free(&job->named);
    array_free(&job->items);
    folders_free(&job->folders);
    id_map_free(&job->link_counts);
    moves_free(&job->moves);
    user_search_free(&job->search);
}

static Item imported_item(Task *task, const Asset *asset)
{
    return (Item){asset->kind == ASSET_MODEL ? ITEM_MODEL : ITEM_IMAGE, asset->id,
                  copy_if_given(task, asset->source)};
}

bool item_is_document(const Scene *scene, Id id)
{
    const World *world = &scene->world;
    Entity root = world_find(world, id);
    bool is_model = is_object(world, root) && world_has(world, root, COMPONENT_IMPORTED);
    return root && home_of(world, root) == id && !is_model;
}

static Item find_by_id(Task *task, Id id)
{
    const World *world = &task_scene(task)->world;
    const Asset *asset = catalog_find(task_catalog(task), id);
    if (asset && asset->source)
        return imported_item(task, asset);
    if (!item_is_document(task_scene(task), id) ||
        world_has(world, world_find(world, id), COMPONENT_IMPORTED))
        return (Item){ITEM_ABSENT, id};
    if (asset && asset->file.name)
        return (Item){ITEM_DOCUMENT, id, copy_if_given(task, asset->file.name)};
    const char *place = folders_place_of(&((const ItemTask *)task->state)->folders, id);
    return (Item){ITEM_DOCUMENT, id, place ? folders_place_holder(place, id, &task->arena) : NULL};
}

static Item find_item(Task *task, Item named, const IdMap *number_by_source)
{
    const Catalog *catalog = task_catalog(task);
    if (named.kind == ITEM_DOCUMENT)
        return find_by_id(task, named.id);
    uint32_t number = id_map_get(number_by_source, bytes_hash(bytes_of(named.file)));
    if (named.kind == ITEM_FILE && number)
        return imported_item(task, catalog->assets.items[number - 1]);
    bool exists = named.kind == ITEM_FILE
                      ? listing_find(&catalog->listing, named.file) != NULL
                      : folders_is_shown(&((const ItemTask *)task->state)->folders, named.file);
    return exists ? named : (Item){ITEM_ABSENT, .file = named.file};
}

static int compare_items(const void *a, const void *b)
{
    const Item *left = a;
    const Item *right = b;
    if (left->kind != right->kind)
        return (int)left->kind - (int)right->kind;
    return strcmp(left->file ? left->file : "", right->file ? right->file : "");
}

static bool is_covered(const IdMap *covered, const Item *item)
{
    if (!item->file)
        return id_map_get(covered, item->id);
    for (Bytes folder = {0}; (folder = name_next_folder(item->file, folder)).size;)
        if (item->kind != ITEM_ABSENT && id_map_get(covered, bytes_hash(folder)))
            return true;
    return id_map_get(covered, bytes_hash(bytes_of(item->file)));
}

static void drop_contained(ItemTask *job)
{
    IdMap covered = {0};
    size_t kept = 0;
    array_sort(&job->items, compare_items);
    for (size_t i = 0; i < job->items.count; i++) {
        Item item = job->items.items[i];
        if (is_covered(&covered, &item))
            continue;
        const char *folder = item_own_folder(&job->folders, &item);
        const char *extent = folder ? folder : item.file;
        id_map_put(&covered, extent ? bytes_hash(bytes_of(extent)) : item.id, 1);
        job->items.items[kept++] = item;
    }
    job->items.count = kept;
    id_map_free(&covered);
}

void items_find(Task *task)
{
    ItemTask *job = task->state;
    const Catalog *catalog = task_catalog(task);
    IdMap number_by_source = {0};
    for (uint32_t i = 0; i < catalog->assets.count; i++)
        if (catalog->assets.items[i]->source)
            id_map_put(&number_by_source, bytes_hash(bytes_of(catalog->assets.items[i]->source)),
                       i + 1);
    folders_free(&job->folders);
    job->folders = folders_index(&catalog->listing);
    job->items.count = 0;
    for (size_t i = 0; i < job->named.count; i++)
        array_push(&job->items, find_item(task, job->named.items[i], &number_by_source));
    id_map_free(&number_by_source);
    id_map_free(&job->link_counts);
    job->link_counts = dependencies_count_links(catalog);
    drop_contained(job);
}

/* A model finds its side files in its own folder, or if it has none, as far as one folder up. */
static bool may_use_any_item(Task *task, const Asset *model)
{
    const ItemTask *job = task->state;
    const char *reach = folders_model_folder(&job->folders, model->source);
    if (!reach) {
        const char *home = arena_string(&task->arena, path_folder(model->source));
        reach = arena_string(&task->arena, path_folder(home));
    }
    for (size_t i = 0; i < job->items.count; i++) {
        const Item *item = &job->items.items[i];
        if (item->kind <= ITEM_IMAGE &&
            (name_is_within(item->file, reach) || name_is_within(reach, item->file)))
            return true;
    }
    return false;
}

void items_learn_links(Task *task)
{
    const Catalog *catalog = task_catalog(task);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (asset->kind == ASSET_MODEL && !asset->knows_links && may_use_any_item(task, asset))
            links_learn_model(task, asset->id);
    }
}

void items_require(Task *task)
{
    const ItemTask *job = task->state;
    const Item *last = &array_last(&job->items);
    if (last->kind == ITEM_ABSENT)
        task_fail(task, "%s is no longer in the workspace", last->file ? last->file : "that asset");
}

const char *item_own_folder(const Folders *folders, const Item *item)
{
    if (item->kind == ITEM_MODEL)
        return folders_model_folder(folders, item->file);
    return item->kind == ITEM_FOLDER ? item->file : NULL;
}

/* A sidecar is shared if its file is. */
static bool is_shared(const IdMap *link_counts, const IdMap *own_files, const char *name)
{
    Bytes file = bytes_of(name);
    file.size -= path_has_extension(name, "ffasset") ? strlen(SIDECAR_SUFFIX) : 0;
    return id_map_get(link_counts, bytes_hash(file)) && !id_map_get(own_files, bytes_hash(file));
}

static void list_model_files(const Catalog *catalog, const IdMap *link_counts, const Asset *model,
                             const char *folder, FileNames *files)
{
    FileNames side_files = {0};
    IdMap own_files = {0};
    dependencies_own_side_files(catalog, link_counts, model, &side_files);
    for (size_t i = 0; i < side_files.count; i++) {
        const char *name = side_files.items[i];
        id_map_put(&own_files, bytes_hash(bytes_of(name)), 1);
        if (!import_is_image(name))
            array_push(files, name);
    }
    for (size_t i = 0; folder && i < catalog->listing.entries.count; i++) {
        const char *name = catalog->listing.entries.items[i].name;
        if (name_is_within(name, folder) && !is_shared(link_counts, &own_files, name))
            array_push(files, name);
    }
    array_free(&side_files);
    id_map_free(&own_files);
}

static void drop_repeats(FileNames *files, size_t start)
{
    IdMap seen = {0};
    size_t kept = start;
    for (size_t i = start; i < files->count; i++) {
        Id key = bytes_hash(bytes_of(files->items[i]));
        if (!id_map_get(&seen, key))
            files->items[kept++] = files->items[i];
        id_map_put(&seen, key, 1);
    }
    files->count = kept;
    id_map_free(&seen);
}

void item_list_files(const Catalog *catalog, const Folders *folders, const IdMap *link_counts,
                     const Item *item, FileNames *files)
{
    const Asset *asset = catalog_find(catalog, item->id);
    size_t start = files->count;
    if (item->kind == ITEM_FOLDER) {
        for (size_t i = 0; i < catalog->listing.entries.count; i++)
            if (name_is_within(catalog->listing.entries.items[i].name, item->file))
                array_push(files, catalog->listing.entries.items[i].name);
    } else if (item->file) {
        array_push(files, item->file);
    }
    if (asset && asset->source && asset->file.name &&
        listing_find(&catalog->listing, asset->file.name))
        array_push(files, asset->file.name);
    if (asset && item->kind == ITEM_MODEL) {
        list_model_files(catalog, link_counts, asset, item_own_folder(folders, item), files);
        drop_repeats(files, start);
    }
}

static void search_for_users(Task *task)
{
    ItemTask *job = task->state;
    const Catalog *catalog = task_catalog(task);
    FileNames files = {0};
    for (size_t i = 0; i < job->items.count; i++) {
        user_search_add_id(&job->search, job->items.items[i].id);
        item_list_files(catalog, &job->folders, &job->link_counts, &job->items.items[i], &files);
    }
    for (size_t i = 0; i < files.count; i++) {
        user_search_add_file(&job->search, files.items[i]);
        user_search_add_id(&job->search, folders_held_document(files.items[i]));
    }
    array_free(&files);
    user_search_start(task, &job->search);
}

static void write_users(Task *task)
{
    const UserSearch *search = &((const ItemTask *)task->state)->search;
    JsonWriter writer = {&task->result};
    json_begin_array(&writer);
    for (size_t i = 0; i < search->users.count; i++) {
        json_begin_object(&writer);
        json_write_string(json_key(&writer, "kind"), search->users.items[i].kind);
        json_write_string(json_key(&writer, "name"), search->users.items[i].name);
        json_end_object(&writer);
    }
    json_end_array(&writer);
}

static bool run_asset_users(Call *call)
{
    static TaskPhase *const phases[] = {ITEM_PHASES, search_for_users, write_users, NULL};
    static const TaskType type = {"Searching", phases, item_task_end, TASK_QUICK};
    return item_task_start(call, &type);
}

static const Command commands[] = {
    {"asset.users", COMMAND_ACTION, run_asset_users, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS(ITEM_ARGUMENTS),
     .help =
         "Gives the scenes, drafts, prefabs, materials and models that use an `asset` (an id), a "
         "`file`, or anything in a `folder`. Here and below, each of the three may be a list."},
};

const CommandGroup items_commands = COMMAND_GROUP("The workspace", commands);
