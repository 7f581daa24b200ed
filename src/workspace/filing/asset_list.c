/* What the Workspace panel lists. */
#include "base/text/path.h"
#include "base/text/search.h"
#include "base/text/text.h"
#include "edit/command/arguments.h"
#include "formats/file_types.h"
#include "workspace/filing/folders.h"
#include "workspace/filing/trash.h"
#include "workspace/thumbnail_cache.h"

typedef enum {
    ROW_FOLDER,
    ROW_DRAFT,
    ROW_SCENE,
    ROW_PREFAB,
    ROW_MODEL,
    ROW_MATERIAL,
    ROW_IMAGE,
    ROW_TRASH
} RowKind;

typedef struct {
    RowKind kind;
    Bytes name;
    Id id;
    const char *file; /* NULL until it is first saved */
    bool is_loaded;   /* with all that it refers to */
} Row;

typedef ARRAY(Row) Rows;

static int compare_rows(const void *a, const void *b)
{
    const Row *left = a;
    const Row *right = b;
    if (left->kind != right->kind)
        return (int)left->kind - (int)right->kind;
    int order = text_compare_naturally(left->name, right->name);
    return order ? order : id_compare(&left->id, &right->id);
}

/* A deletion is shown as its most telling file: the outermost folder's marker, or else a model
 * rather than its textures. Less is more telling. */
static size_t trash_rank(const char *name)
{
    if (strcmp(path_file_name(name), FOLDER_MARKER) == 0)
        return strlen(name);
    return SIZE_MAX - import_is_model(name);
}

static void add_trash(Rows *rows, IdMap *row_by_folder, const char *name)
{
    const char *original = trash_original_name(name);
    if (path_has_extension(name, "ffasset"))
        return;
    Id folder = bytes_hash((Bytes){(const uint8_t *)name, (size_t)(original - name)});
    uint32_t number = id_map_get(row_by_folder, folder);
    Row row = {ROW_TRASH, bytes_of(path_file_name(name)), .file = name};
    if (bytes_is(row.name, FOLDER_MARKER))
        for (Bytes rest = path_folder(name); rest.size;)
            row.name = bytes_take_until(&rest, '/');
    if (!number || number > rows->count) {
        array_push(rows, row);
        id_map_put(row_by_folder, folder, (uint32_t)rows->count);
    } else if (trash_rank(name) < trash_rank(rows->items[number - 1].file)) {
        rows->items[number - 1] = row;
    }
}

static void add_folders(const Folders *folders, Rows *rows)
{
    for (size_t i = 0; i < folders->all.count; i++) {
        const char *name = folders->all.items[i].name;
        if (folders_is_shown(folders, name))
            array_push(rows, (Row){ROW_FOLDER, bytes_of(path_file_name(name)), .file = name});
    }
}

/* This very version of it, and not one that has been changed outside since. */
static bool is_open(const KnownFile *open, const FileEntry *scene)
{
    return open->stamp && strcmp(scene->name, open->name) == 0 &&
           strcmp(scene->stamp, open->stamp) == 0;
}

static void add_files(const Workspace *workspace, const Json *other_tabs, Rows *rows)
{
    OpenFiles open = workspace_open_files(workspace);
    IdMap trash_rows = {0};
    for (size_t i = 0; i < workspace->catalog.listing.entries.count; i++) {
        const FileEntry *entry = &workspace->catalog.listing.entries.items[i];
        Bytes name = bytes_of(entry->name);
        bool is_abandoned = other_tabs && bytes_starts_with(name, JOURNAL_FOLDER) && entry->size &&
                            !journal_is_in_use(entry->name, other_tabs) &&
                            (!open.journal || strcmp(entry->name, open.journal) != 0);
        if (trash_original_name(entry->name))
            add_trash(rows, &trash_rows, entry->name);
        else if (bytes_starts_with(name, DRAFT_FOLDER) || is_abandoned)
            array_push(rows,
                       (Row){ROW_DRAFT,
                             is_abandoned ? bytes_of("From a closed tab") : path_stem(entry->name),
                             .file = entry->name});
        else if (name_is_visible(entry->name) && path_has_extension(entry->name, "ffscene"))
            array_push(rows, (Row){ROW_SCENE, path_stem(entry->name), .file = entry->name,
                                   is_open(open.file, entry)});
    }
    id_map_free(&trash_rows);
}

static void add_assets(const Workspace *workspace, Rows *rows)
{
    const World *world = &workspace->scene->world;
    for (size_t i = 0; i < workspace->catalog.assets.count; i++) {
        const Asset *asset = workspace->catalog.assets.items[i];
        if (asset->source)
            array_push(rows, (Row){asset->kind == ASSET_MODEL ? ROW_MODEL : ROW_IMAGE,
                                   path_stem(asset->source), asset->id, asset->source,
                                   asset->is_loaded && asset->is_wanted_whole});
    }
    Id model =
        0; /* a large model's nodes come in a row, and are passed over by their value alone */
    for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);) {
        Id id = ((const Home *)q.value)->document;
        if (id != model && world_has(world, world_find(world, id), COMPONENT_IMPORTED))
            model = id;
        if (id == model || world_id(world, q.entity) != id)
            continue;
        const Asset *asset = catalog_find(&workspace->catalog, id);
        array_push(rows, (Row){is_object(world, q.entity) ? ROW_PREFAB : ROW_MATERIAL,
                               bytes_of(scene_name(workspace->scene, q.entity)), id,
                               asset ? asset->file.name : NULL,
                               !asset || asset->is_wanted || workspace_has_unsaved(workspace, id)});
    }
}

static void write_file(Call *call, const Listing *listing, const FileEntry *file)
{
    JsonWriter *writer = call->result;
    const char *thumbnail = thumbnail_cache_name(listing, file, call->arena);
    json_write_string(json_key(writer, "file"), file->name);
    json_write_integer(json_key(writer, "size"), (int64_t)file->size);
    json_write_string(json_key(writer, "thumbnail"), thumbnail);
    json_write_bool(json_key(writer, "has_thumbnail"), listing_find(listing, thumbnail) != NULL);
}

static const char *folder_of(const Folders *folders, const Row *row)
{
    const char *place =
        row->file ? folders_shown_parent(folders, row->file) : folders_place_of(folders, row->id);
    return place && (!*place || folders_is_shown(folders, place)) ? place : "";
}

/* A prefab that is made of a model is no variant, since there is no other prefab to vary. */
static void write_base(Call *call, Id prefab)
{
    const World *world = &call->scene->world;
    const PrefabInstance *root = instance_get(world, world_find(world, prefab));
    Entity base = root ? world_find(world, root->prefab) : NO_ENTITY;
    if (base && !world_has(world, base, COMPONENT_IMPORTED))
        json_write_string(json_key(call->result, "variant_of"), scene_name(call->scene, base));
}

static void write_row(Call *call, const Folders *folders, const Row *row)
{
    static const char *const kinds[] = {"folder", "draft",    "scene", "prefab",
                                        "model",  "material", "image", "trash"};
    const Catalog *catalog = &((const Workspace *)call->context)->catalog;
    const FileEntry *file = row->file ? listing_find(&catalog->listing, row->file) : NULL;
    const Asset *asset = catalog_find(catalog, row->id);
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    json_write_string(json_key(writer, "kind"), kinds[row->kind]);
    json_write_text(json_key(writer, "name"), row->name);
    json_write_id(json_key(writer, "id"), row->id);
    if (file)
        write_file(call, &catalog->listing, file);
    else if (row->kind == ROW_FOLDER)
        json_write_string(json_key(writer, "file"), row->file);
    json_write_string(json_key(writer, "folder"), folder_of(folders, row));
    if (row->kind == ROW_PREFAB)
        write_base(call, row->id);
    json_write_bool(json_key(writer, "loaded"), row->is_loaded);
    json_begin_array(json_key(writer, "missing"));
    if (asset)
        for (uint32_t i = 0; i < asset->imported.missing_count; i++)
            json_write_string(writer, path_file_name(asset->imported.missing_files[i]));
    json_end_array(writer);
    json_end_object(writer);
}

static bool run_assets(Call *call)
{
    const char *typed = argument_text(call, "search", "");
    bool has_folders = argument_bool(call, "folders", false);
    Folders folders = folders_index(&((const Workspace *)call->context)->catalog.listing);
    Rows rows = {0};
    if (has_folders)
        add_folders(&folders, &rows);
    add_files(call->context, json_get(call->arguments, "other_tabs"), &rows);
    add_assets(call->context, &rows);
    array_sort(&rows, compare_rows);

    Search search = search_create(bytes_of(typed));
    JsonWriter *writer = call->result;
    json_begin_array(writer);
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        if (search_finds(&search, row->name) ||
            (row->file && search_finds(&search, bytes_of(row->file))))
            write_row(call, &folders, row);
    }
    json_end_array(writer);
    search_free(&search);
    array_free(&rows);
    folders_free(&folders);
    return true;
}

static const Command commands[] = {
    {"assets", COMMAND_QUERY, run_assets, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"search", ARG_TEXT}, {"folders", ARG_BOOL}, {"other_tabs", ARG_JSON}),
     .help = "Gives `kind`, `name`, `id`, `file` and `folder` of the workspace's scenes, prefabs, "
             "models, materials and images, and of drafts and the trash. With `folders` true, of "
             "its folders too."},
};

const CommandGroup asset_list_commands = COMMAND_GROUP("The workspace", commands);
