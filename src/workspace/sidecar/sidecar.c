#include "workspace/sidecar/sidecar.h"

#include "base/json/envelope.h"
#include "base/json/field_json.h"
#include "base/text/path.h"
#include "workspace/sidecar/links.h"
#include "workspace/sidecar/part_history.h"
#include "workspace/sidecar/superseded.h"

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

const Json *sidecar_parse(const Asset *asset, Arena *arena)
{
    return envelope_read(buffer_bytes(&asset->file.text), "asset", arena, &(Error){0});
}

/* One that cannot be read has no effect. */
ImportSettings sidecar_import_settings(const Asset *asset)
{
    Arena arena = {0};
    const ImportSettings *defaults = import_settings_fields.defaults;
    ImportSettings settings = *defaults;
    const Json *stored =
        strstr(asset->file.text.size ? arena_string(&arena, buffer_bytes(&asset->file.text)) : "",
               "\"import\"")
            ? json_get(sidecar_parse(asset, &arena), "import")
            : NULL;
    bool ok = stored && fields_read(&import_settings_fields, stored, NULL, &settings,
                                    &(FieldsRead){0}, &(Error){0});
    arena_free(&arena);
    return ok ? settings : *defaults;
}

ModelParts sidecar_follow_parts(const Asset *asset, const ImportedModel *imported,
                                Warnings *warnings)
{
    Arena arena = {0};
    const Json *root = sidecar_parse(asset, &arena);
    double size = (double)imported->main_size;
    EarlierVersion earlier = {json_get(root, "parts"), asset->is_loaded ? &asset->as_read : NULL,
                              asset->is_loaded
                                  ? asset->imported.main_hash != imported->main_hash ||
                                        asset->imported.side_hash != imported->side_hash
                                  : json_number_or(json_get(root, "size"), size) != size};
    ModelParts parts = part_history_follow(earlier, &imported->model,
                                           path_file_name(imported->files[0]), warnings);
    arena_free(&arena);
    return parts;
}

typedef struct {
    Id id; /* first, for id_compare */
    const char *kind, *name;
} Provided;

static void write_provided(Id model, const ModelParts *source, JsonWriter *writer)
{
    static const char *const kinds[] = {
        [PART_MESH] = "mesh", [PART_MATERIAL] = "material", [PART_IMAGE] = "image"};
    ARRAY(Provided) parts = {0};
    for (PartKind kind = PART_MESH; kind <= PART_IMAGE; kind++) {
        const PartList *list = &source->lists[kind];
        for (size_t i = 0; i < list->live_count; i++)
            array_push(&parts, (Provided){id_derive(model, list->items[i].key), kinds[kind],
                                          list->items[i].name});
    }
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

static void write_former(Id id, const ModelParts *parts, JsonWriter *writer)
{
    json_begin_object(writer);
    json_write_id(json_key(writer, "id"), id);
    part_history_write(parts, json_key(writer, "parts"));
    json_begin_array(json_key(writer, "provides"));
    write_provided(id, parts, writer);
    json_end_array(writer);
    json_end_object(writer);
}

/* One that is not installed stays as it was last seen. */
static void write_superseded(const Asset *model, const Json *sidecar, JsonWriter *writer)
{
    const Json *list = json_get(sidecar, "superseded");
    for (size_t i = 0; i < json_length(list); i++) {
        Id id = 0;
        id_read(json_get(json_at(list, i), "id"), &id, &(Error){0});
        const Superseded *former = catalog_find_superseded(model, id);
        if (former && former->is_installed)
            write_former(former->id, &former->parts, writer);
        else
            json_write_value(writer, json_at(list, i));
    }
}

void sidecar_write(const Asset *asset, const Asset *absorbed, Buffer *out)
{
    static const char *const known_keys[] = {"id",    "size",     "parts", "superseded",
                                             "files", "provides", NULL};
    Arena arena = {0};
    const Json *old = sidecar_parse(asset, &arena);
    JsonWriter writer = {out};
    envelope_begin(&writer, "asset");
    json_write_id(json_key(&writer, "id"), asset->id);
    json_write_integer(json_key(&writer, "size"), (int64_t)asset->imported.main_size);
    envelope_write_unknown_keys(&writer, old, known_keys);
    if (asset->kind == ASSET_MODEL && asset->parts.outline)
        part_history_write(&asset->parts, json_key(&writer, "parts"));
    if (absorbed || json_get(old, "superseded")) {
        json_begin_array(json_key(&writer, "superseded"));
        write_superseded(asset, old, &writer);
        if (absorbed) {
            write_superseded(absorbed, sidecar_parse(absorbed, &arena), &writer);
            write_former(absorbed->id, &absorbed->parts, &writer);
        }
        json_end_array(&writer);
    }
    if (asset->kind == ASSET_MODEL)
        links_write(&asset->links, path_folder(asset->source), json_key(&writer, "files"));
    json_begin_array(json_key(&writer, "provides"));
    if (asset->kind == ASSET_MODEL)
        write_provided(asset->id, &asset->parts, &writer);
    envelope_end(&writer);
    arena_free(&arena);
}

/* Begins the sidecar again as it is, but for `key`, whose value is to be written next. */
static const Json *begin_rewriting(const Asset *asset, const char *key, JsonWriter *writer,
                                   Arena *arena)
{
    const Json *old = sidecar_parse(asset, arena);
    envelope_begin(writer, "asset");
    json_write_id(json_key(writer, "id"), asset->id);
    envelope_write_unknown_keys(writer, old, (const char *[]){"id", key, "provides", NULL});
    json_key(writer, key);
    return old;
}

static void end_rewriting(const Json *old, JsonWriter *writer, Arena *arena)
{
    json_begin_array(json_key(writer, "provides"));
    for (size_t i = 0; i < json_length(json_get(old, "provides")); i++) {
        json_new_line(writer);
        json_write_value(writer, json_at(json_get(old, "provides"), i));
    }
    envelope_end(writer);
    arena_free(arena);
}

void sidecar_write_links(const Asset *asset, const Links *links, Bytes folder, Buffer *out)
{
    Arena arena = {0};
    JsonWriter writer = {out};
    const Json *old = begin_rewriting(asset, "files", &writer, &arena);
    links_write(links, folder, &writer);
    end_rewriting(old, &writer, &arena);
}

void sidecar_write_import_settings(const Asset *asset, const ImportSettings *settings, Buffer *out)
{
    Arena arena = {0};
    JsonWriter writer = {out};
    const FieldTable *table = &import_settings_fields;
    const Json *old = begin_rewriting(asset, "import", &writer, &arena);
    fields_write(table, fields_differing(table, settings, table->defaults), settings, NULL, NULL,
                 &writer);
    end_rewriting(old, &writer, &arena);
}

/* With its name, since its paths are relative. */
static uint64_t hash_sidecar(const KnownFile *file)
{
    return id_derive(bytes_hash(bytes_of(file->name)), bytes_hash(buffer_bytes(&file->text)));
}

void sidecar_take_in(Catalog *catalog, Asset *asset)
{
    uint64_t hash = asset->file.name ? hash_sidecar(&asset->file) : asset->sidecar_hash;
    if (hash == asset->sidecar_hash)
        return;
    Arena arena = {0};
    const Json *root = sidecar_parse(asset, &arena);
    links_read(asset, json_get(root, "files"), path_folder(asset->file.name));
    superseded_take_in(catalog, asset, json_get(root, "superseded"));
    asset->sidecar_hash = hash;
    asset->attempted = 0;
    arena_free(&arena);
}

void sidecar_note_written(Asset *asset, const char *name, const char *stamp, Bytes text)
{
    known_file_set(&asset->file, name, stamp, text);
    asset->sidecar_hash = hash_sidecar(&asset->file);
}
