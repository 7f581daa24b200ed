#include "workspace/sidecar/links.h"

#include "base/json/field_json.h"
#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/side_files/name_fold.h"

const char *link_file(const Catalog *catalog, const Link *link)
{
    const Asset *image = link->image ? catalog_find(catalog, link->image) : NULL;
    if (image && image->source && listing_find(&catalog->listing, image->source))
        return image->source;
    return link->file && listing_find(&catalog->listing, link->file) ? link->file : NULL;
}

bool link_is_lacking(const Catalog *catalog, const Link *link)
{
    const char *file = link_file(catalog, link);
    return !file || import_unread_image_format(file);
}

/* Every name lies in the folder "". */
static bool lies_in(const char *name, Bytes folder)
{
    return !folder.size ||
           (strncmp(name, (const char *)folder.data, folder.size) == 0 && name[folder.size] == '/');
}

static Bytes parent_folder(Bytes folder)
{
    while (folder.size && folder.data[--folder.size] != '/') {
    }
    return folder;
}

/* Relative paths stay true when a model is moved along with its files. */
static const char *path_from(Bytes folder, const char *file, Arena *arena)
{
    Buffer path = {0};
    for (; !lies_in(file, folder); folder = parent_folder(folder))
        buffer_append_string(&path, "../");
    buffer_append_string(&path, file + (folder.size ? folder.size + 1 : 0));
    const char *copy = arena_string(arena, buffer_bytes(&path));
    buffer_free(&path);
    return copy;
}

/* NULL if the path leads out of the workspace. */
static const char *follow_path(Bytes folder, const char *path, Arena *arena)
{
    for (; bytes_starts_with(bytes_of(path), "../"); path += strlen("../")) {
        if (!folder.size)
            return NULL;
        folder = parent_folder(folder);
    }
    return name_join(folder, path, arena);
}

static void add_link(Links *links, const char *name, const char *file, Id image)
{
    array_push(links,
               (Link){memory_copy_string(name), file ? memory_copy_string(file) : NULL, image});
}

void links_read(Asset *model, const Json *list, Bytes folder)
{
    Arena arena = {0};
    links_free(&model->links);
    model->knows_links = json_is(list, JSON_ARRAY);
    for (size_t i = 0; i < json_length(list); i++) {
        const Json *entry = json_at(list, i);
        const char *name = json_string_or(json_get(entry, "name"), NULL);
        const char *path = json_string_or(json_get(entry, "file"), NULL);
        Id image = 0;
        id_parse(bytes_of(json_string_or(json_get(entry, "image"), "")), &image);
        if (name)
            add_link(&model->links, name, path ? follow_path(folder, path, &arena) : NULL, image);
    }
    arena_free(&arena);
}

void links_write(const Links *links, Bytes folder, JsonWriter *writer)
{
    Arena arena = {0};
    json_begin_array(writer);
    for (size_t i = 0; i < links->count; i++) {
        const Link *link = &links->items[i];
        json_new_line(writer);
        json_begin_object(writer);
        json_write_string(json_key(writer, "name"), link->name);
        if (link->file)
            json_write_string(json_key(writer, "file"), path_from(folder, link->file, &arena));
        if (link->image)
            json_write_id(json_key(writer, "image"), link->image);
        json_end_object(writer);
    }
    json_end_array(writer);
    arena_free(&arena);
}

static Id text_key(const char *text)
{
    return bytes_hash(bytes_of(text));
}

/* Only an image that has a sidecar has an id that lasts. */
static void identify_images(const Catalog *catalog, Links *links)
{
    IdMap image_by_file = {0};
    for (size_t i = 0; links->count && i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (asset->kind == ASSET_IMAGE && asset->source && asset->file.name)
            id_map_put(&image_by_file, text_key(asset->source), (uint32_t)i + 1);
    }
    for (size_t i = 0; i < links->count; i++) {
        Link *link = &links->items[i];
        uint32_t number = link->file ? id_map_get(&image_by_file, text_key(link->file)) : 0;
        if (number)
            link->image = catalog->assets.items[number - 1]->id;
    }
    id_map_free(&image_by_file);
}

void links_update(const Catalog *catalog, Asset *model, const ImportedModel *imported)
{
    const Links *known = &model->links;
    IdMap unmet = {0};
    for (size_t i = 0; i < known->count; i++)
        id_map_put(&unmet, text_key(known->items[i].name), (uint32_t)i + 1);

    Links links = {0};
    bool has_lost_library = false;
    for (uint32_t i = 0; i < imported->link_count; i++) {
        FileLink found = imported->links[i];
        uint32_t number = id_map_get(&unmet, text_key(found.name));
        const Link *old = number ? &known->items[number - 1] : NULL;
        id_map_remove(&unmet, text_key(found.name));
        if (found.file || !old || link_file(catalog, old)) {
            add_link(&links, found.name, found.file ? imported->files[found.file] : NULL, 0);
        } else {
            add_link(&links, old->name, old->file, old->image);
            has_lost_library |= old->file && path_has_extension(old->name, "mtl");
        }
    }
    /* Its textures went unmentioned, but are needed again when it returns. */
    for (size_t i = 0; has_lost_library && i < known->count; i++)
        if (id_map_get(&unmet, text_key(known->items[i].name)))
            add_link(&links, known->items[i].name, known->items[i].file, known->items[i].image);
    id_map_free(&unmet);

    identify_images(catalog, &links);
    links_free(&model->links);
    model->links = links;
    model->knows_links = true;
}

/* An import makes a folder in models/, in which the model may lie deeper down. */
static Bytes folder_of_model(const char *source)
{
    const char *end = bytes_starts_with(bytes_of(source), "models/")
                          ? strchr(source + strlen("models/"), '/')
                          : NULL;
    return end ? (Bytes){(const uint8_t *)source, (size_t)(end - source)} : path_folder(source);
}

/* Models that were put into the workspace by hand may share a folder of textures. So another
 * model's single files are avoided only once this one is known to lack its own. */
static void write_avoided(const Catalog *catalog, const Asset *model, bool lacks_files,
                          JsonWriter *writer)
{
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *other = catalog->assets.items[i];
        if (other == model || other->kind != ASSET_MODEL || !other->source)
            continue;
        Bytes folder = folder_of_model(other->source);
        bool is_apart = !lies_in(model->source, folder);
        if (is_apart)
            json_write_text(writer, folder);
        for (size_t k = 0; lacks_files && k < other->links.count; k++) {
            const char *file = link_file(catalog, &other->links.items[k]);
            if (file && !(is_apart && lies_in(file, folder)))
                json_write_string(writer, file);
        }
    }
}

Bytes links_hints(const Catalog *catalog, const Asset *model, Arena *arena)
{
    if (model->kind != ASSET_MODEL)
        return (Bytes){0};
    Buffer text = {0};
    JsonWriter writer = {&text};
    bool lacks_files = false;
    json_begin_object(&writer);
    json_begin_object(json_key(&writer, "links"));
    for (size_t i = 0; i < model->links.count; i++) {
        const char *file = link_file(catalog, &model->links.items[i]);
        lacks_files |= !file;
        if (file && name_is_visible(file))
            json_write_string(json_key(&writer, model->links.items[i].name), file);
    }
    json_end_object(&writer);
    if (lacks_files || !model->knows_links || model->has_new_links) {
        json_begin_array(json_key(&writer, "avoid"));
        write_avoided(catalog, model, lacks_files, &writer);
        json_end_array(&writer);
    }
    json_end_object(&writer);
    Bytes hints = {arena_copy(arena, text.data, text.size), text.size};
    buffer_free(&text);
    return hints;
}

bool links_were_foreseen(const Catalog *catalog, const Asset *model, const ImportedModel *imported)
{
    IdMap is_known = {0};
    bool has_avoided = !model->knows_links || model->has_new_links;
    for (size_t i = 0; i < model->links.count; i++) {
        const char *file = link_file(catalog, &model->links.items[i]);
        has_avoided |= !file;
        if (file)
            id_map_put(&is_known, id_derive(text_key(model->links.items[i].name), text_key(file)),
                       1);
    }
    bool are_known = true;
    for (uint32_t i = 0; i < imported->link_count; i++) {
        FileLink link = imported->links[i];
        are_known &=
            link.file && id_map_get(&is_known, id_derive(text_key(link.name),
                                                         text_key(imported->files[link.file])));
    }
    id_map_free(&is_known);
    return has_avoided || are_known;
}

bool links_follow_moves(const Catalog *catalog, const Asset *model, NewName *new_name,
                        void *context, Links *moved)
{
    Arena arena = {0};
    Bytes old_folder = path_folder(model->file.name ? model->file.name : model->source);
    Bytes folder = path_folder(arena_string(&arena, bytes_of(new_name(context, model->source))));
    bool has_changed = false;
    for (size_t i = 0; i < model->links.count; i++) {
        const Link *link = &model->links.items[i];
        const char *file = link_file(catalog, link);
        file = file ? new_name(context, file) : link->file;
        add_link(moved, link->name, file, link->image);
        has_changed |= file && (!link->file || strcmp(path_from(old_folder, link->file, &arena),
                                                      path_from(folder, file, &arena)) != 0);
    }
    arena_free(&arena);
    return has_changed;
}

static uint64_t add_file(uint64_t fingerprint, const FileEntry *entry)
{
    return id_derive(fingerprint, entry ? bytes_hash(bytes_of(entry->stamp)) : 0);
}

uint64_t links_fingerprint(const Catalog *catalog, const Asset *asset)
{
    const Listing *listing = &catalog->listing;
    uint64_t fingerprint = add_file(1, listing_find(listing, asset->source));
    IdMap missing = {0};
    for (size_t i = 0; i < asset->links.count; i++) {
        const Link *link = &asset->links.items[i];
        const char *file = link_file(catalog, link);
        if (file)
            fingerprint = add_file(fingerprint, listing_find(listing, file));
        if (link_is_lacking(catalog, link))
            id_map_put(&missing, name_folded_hash(path_stem(link->name)), 1);
    }
    /* By stem, since a texture may have been converted. */
    for (size_t i = 0; missing.count && i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (name_is_visible(entry->name) &&
            (import_is_image(entry->name) || path_has_extension(entry->name, "mtl") ||
             import_unread_image_format(entry->name)) &&
            id_map_get(&missing, name_folded_hash(path_stem(entry->name))))
            fingerprint = add_file(fingerprint, entry);
    }
    id_map_free(&missing);
    return fingerprint;
}
