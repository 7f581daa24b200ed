#include "workspace/catalog.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/side_files/name_fold.h"

/* A provided id and an edited material can be the same, so providers are filed under other keys. */
static Id provider_key(Id id)
{
    return ~id;
}

static void replace_string(char **string, const char *value)
{
    char *copy = value ? memory_copy_string(value) : NULL;
    memory_free(*string);
    *string = copy;
}

void known_file_set(KnownFile *file, const char *name, const char *stamp, Bytes text)
{
    replace_string(&file->name, name);
    replace_string(&file->stamp, stamp);
    if (text.data != file->text.data) {
        buffer_free(&file->text);
        buffer_append(&file->text, text.data, text.size);
    }
}

void known_file_free(KnownFile *file)
{
    memory_free(file->name);
    memory_free(file->stamp);
    buffer_free(&file->text);
    *file = (KnownFile){0};
}

void links_free(Links *links)
{
    for (size_t i = 0; i < links->count; i++) {
        memory_free(links->items[i].name);
        memory_free(links->items[i].file);
    }
    array_free(links);
}

Asset *catalog_add(Catalog *catalog, Id id, AssetKind kind)
{
    Asset *asset = NEW(Asset, 1);
    *asset = (Asset){id, kind, .was_seen = true};
    array_push(&catalog->assets, asset);
    id_map_put(&catalog->number_by_id, id, (uint32_t)catalog->assets.count);
    catalog->revision++;
    return asset;
}

void catalog_set_source(Asset *asset, const char *name)
{
    replace_string(&asset->source, name);
    asset->file_name_hash = name_hash(path_file_name(asset->source));
}

Asset *catalog_find(const Catalog *catalog, Id id)
{
    uint32_t number = id_map_get(&catalog->number_by_id, id);
    return number ? catalog->assets.items[number - 1] : NULL;
}

Asset *catalog_find_provider(const Catalog *catalog, Id id)
{
    Asset *asset = catalog_find(catalog, id);
    return asset && !asset_is_document(asset) ? asset : catalog_find(catalog, provider_key(id));
}

void catalog_note_provided(Catalog *catalog, const Asset *provider, Id id)
{
    id_map_put(&catalog->number_by_id, provider_key(id),
               id_map_get(&catalog->number_by_id, provider->id));
}

Superseded *catalog_find_superseded(const Asset *model, Id id)
{
    uint32_t number = id_map_get(&model->superseded_by_id, id);
    return number ? &model->superseded.items[number - 1] : NULL;
}

void catalog_want(Catalog *catalog, Id id)
{
    Asset *provider = catalog_find_provider(catalog, id);
    if (!provider)
        return;
    provider->is_wanted = true;
    Superseded *former = catalog_find_superseded(provider, id);
    if (!former)
        return;
    bool is_look = id_map_get(&former->is_look, id);
    if (!former->is_wanted || (is_look && !former->keeps_looks))
        provider->attempted = 0;
    former->is_wanted = true;
    former->keeps_looks |= is_look;
}

void catalog_begin_prefab(Scene *scene, Asset *asset)
{
    const Model *model = &asset->imported.model;
    if (asset->installed.has_prefab || (!asset->is_wanted_whole && model_is_still(model)))
        return;
    Arena arena = {0};
    ModelInstallDesc desc = {asset->id, arena_string(&arena, path_stem(asset->source)), model,
                             &asset->parts};
    model_install_prefab(scene, &desc, &asset->installed);
    arena_free(&arena);
}

void catalog_want_whole(Scene *scene, Asset *asset)
{
    asset->is_wanted = asset->is_wanted_whole = true;
    if (!asset->is_loaded || asset->installed.has_prefab)
        return;
    catalog_begin_prefab(scene, asset);
    model_install_nodes(scene, asset->id, &asset->imported.model, &asset->installed, UINT32_MAX);
    scene_update(scene);
}

void catalog_unload(Scene *scene, Asset *asset)
{
    for (size_t i = 0; i < asset->superseded.count; i++) {
        Superseded *former = &asset->superseded.items[i];
        if (former->is_installed && asset->is_loaded)
            model_uninstall(scene, former->id, &former->installed);
        installed_model_free(&former->installed);
        model_parts_free(&former->parts);
        former->is_installed = false;
    }
    if (asset->is_loaded)
        model_uninstall(scene, asset->id, &asset->installed);
    model_parts_free(&asset->parts);
    imported_model_free(&asset->imported);
    asset->imported = (ImportedModel){0};
    asset->is_loaded = false;
    asset->attempted = 0;
}

static void free_asset(Scene *scene, Asset *asset)
{
    catalog_unload(scene, asset);
    for (size_t i = 0; i < asset->superseded.count; i++)
        id_map_free(&asset->superseded.items[i].is_look);
    array_free(&asset->superseded);
    id_map_free(&asset->superseded_by_id);
    known_file_free(&asset->file);
    links_free(&asset->links);
    memory_free(asset->source);
    memory_free(asset);
}

void catalog_remove_unseen(Catalog *catalog, Scene *scene)
{
    uint32_t *new_numbers = NEW(uint32_t, catalog->assets.count + 1);
    uint32_t kept = 0;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        Asset *asset = catalog->assets.items[i];
        if (asset->was_seen) {
            catalog->assets.items[kept++] = asset;
            new_numbers[i + 1] = kept;
            continue;
        }
        free_asset(scene, asset);
    }
    if (kept < catalog->assets.count) {
        IdMap renumbered = {0};
        for (size_t i = 0; i < catalog->number_by_id.capacity; i++) {
            IdMapSlot slot = catalog->number_by_id.slots[i];
            if (new_numbers[slot.value])
                id_map_put(&renumbered, slot.key, new_numbers[slot.value]);
        }
        id_map_free(&catalog->number_by_id);
        catalog->number_by_id = renumbered;
        catalog->assets.count = kept;
        catalog->revision++;
    }
    memory_free(new_numbers);
}

void catalog_free(Catalog *catalog, Scene *scene)
{
    for (size_t i = 0; i < catalog->assets.count; i++) {
        Asset *asset = catalog->assets.items[i];
        asset->was_seen = asset->is_loaded = false; /* the scene is going too */
        installed_model_free(&asset->installed);
    }
    catalog_remove_unseen(catalog, scene);
    listing_free(&catalog->listing);
    array_free(&catalog->assets);
    id_map_free(&catalog->number_by_id);
    id_map_free(&catalog->reported);
}
