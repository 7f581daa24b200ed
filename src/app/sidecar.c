#include "app/sidecar.h"

#include "app/links.h"
#include "base/field_json.h"
#include "base/path.h"
#include "scene/envelope.h"

bool sidecar_read(Bytes text, Arena *arena, Sidecar *sidecar, Error *error)
{
    const Json *root = envelope_read(text, "asset", arena, error);
    if (!root)
        return false;
    *sidecar = (Sidecar){.provides = json_get(root, "provides")};
    sidecar->size = (uint64_t)CLAMP(json_number_or(json_get(root, "size"), 0), 0, 1e15);
    if (!id_read(json_get(root, "id"), &sidecar->id, error))
        return error_prefix(error, "id");
    if (sidecar->id <= UINT16_MAX)
        return error_set(error, "id: it is one of the ids that Firefly keeps for itself");
    for (size_t i = 0; i < json_length(sidecar->provides); i++)
        if (!id_read(json_get(json_at(sidecar->provides, i), "id"), &(Id){0}, error))
            return error_prefix(error, "line %zu", json_line(text, json_at(sidecar->provides, i)));
    return true;
}

Id sidecar_provided_id(const Sidecar *sidecar, size_t index)
{
    Id id = 0;
    id_read(json_get(json_at(sidecar->provides, index), "id"), &id, &(Error){0});
    return id;
}

typedef struct {
    Id id; /* first, for id_compare */
    const char *kind, *name;
} Provided;

static void write_provided(const Asset *asset, JsonWriter *writer)
{
    const Model *model = &asset->imported.model;
    ARRAY(Provided) parts = {0};
    for (uint32_t i = 0; i < model->mesh_count; i++)
        array_push(&parts,
                   (Provided){asset->installed.meshes.items[i], "mesh", model->meshes[i].name});
    for (uint32_t i = 0; i < model->material_count; i++)
        array_push(&parts, (Provided){asset->installed.materials.items[i], "material",
                                      model->materials[i].name});
    if (asset->kind == ASSET_MODEL)
        for (uint32_t i = 0; i < model->image_count; i++)
            array_push(&parts, (Provided){asset->installed.images.items[i], "image",
                                          model->images[i].name});
    array_sort(&parts, id_compare);

    for (size_t i = 0; i < parts.count; i++) {
        json_new_line(writer);
        json_begin_object(writer);
        json_write_id(json_key(writer, "id"), parts.items[i].id);
        json_write_string(json_key(writer, "kind"), parts.items[i].kind);
        json_write_string(json_key(writer, "name"), parts.items[i].name);
        json_end_object(writer);
    }
    array_free(&parts);
}

void sidecar_write(const Asset *asset, uint64_t size, Buffer *out)
{
    Arena arena = {0};
    const Json *old = envelope_read(buffer_bytes(&asset->file.text), "asset", &arena, &(Error){0});
    JsonWriter writer = {out};
    envelope_begin(&writer, "asset");
    json_write_id(json_key(&writer, "id"), asset->id);
    json_write_integer(json_key(&writer, "size"), (int64_t)size);
    envelope_write_unknown_keys(&writer, old,
                                (const char *[]){"id", "size", "files", "provides", NULL});
    if (asset->kind == ASSET_MODEL)
        links_write(&asset->links, path_folder(asset->source), json_key(&writer, "files"));
    json_begin_array(json_key(&writer, "provides"));
    write_provided(asset, &writer);
    envelope_end(&writer);
    arena_free(&arena);
}

void sidecar_write_links(const Asset *asset, const Links *links, Bytes folder, Buffer *out)
{
    Arena arena = {0};
    const Json *old = envelope_read(buffer_bytes(&asset->file.text), "asset", &arena, &(Error){0});
    JsonWriter writer = {out};
    envelope_begin(&writer, "asset");
    json_write_id(json_key(&writer, "id"), asset->id);
    envelope_write_unknown_keys(&writer, old, (const char *[]){"id", "files", "provides", NULL});
    links_write(links, folder, json_key(&writer, "files"));
    json_begin_array(json_key(&writer, "provides"));
    for (size_t i = 0; i < json_length(json_get(old, "provides")); i++) {
        json_new_line(&writer);
        json_write_value(&writer, json_at(json_get(old, "provides"), i));
    }
    envelope_end(&writer);
    arena_free(&arena);
}

/* With its name, since its paths are relative. */
static uint64_t hash_sidecar(const KnownFile *file)
{
    return id_derive(bytes_hash(bytes_of(file->name)), bytes_hash(buffer_bytes(&file->text)));
}

void sidecar_take_in(Asset *asset)
{
    uint64_t hash = asset->file.name ? hash_sidecar(&asset->file) : asset->sidecar_hash;
    if (hash == asset->sidecar_hash)
        return;
    Arena arena = {0};
    const Json *root = envelope_read(buffer_bytes(&asset->file.text), "asset", &arena, &(Error){0});
    links_read(asset, json_get(root, "files"), path_folder(asset->file.name));
    asset->sidecar_hash = hash;
    asset->attempted = 0;
    arena_free(&arena);
}

void sidecar_note_written(Asset *asset, const char *name, const char *stamp, Bytes text)
{
    known_file_set(&asset->file, name, stamp, text);
    asset->sidecar_hash = hash_sidecar(&asset->file);
}
