#include "scene/document_read.h"

#include "base/field_json.h"
#include "scene/envelope.h"
#include "scene/record_json.h"

const char *document_kind_name(DocumentKind kind)
{
    static const char *const names[] = {"scene", "prefab", "material"};
    return names[kind];
}

static bool check_place(const Record *record, DocumentKind kind, Id document, Error *error)
{
    if (record_has(record, COMPONENT_MATERIAL) != (kind == DOCUMENT_MATERIAL) ||
        (record->id == SETTINGS_ID && kind != DOCUMENT_SCENE) ||
        (kind == DOCUMENT_MATERIAL && record->id != document) ||
        (record->id == document && record_has(record, COMPONENT_MEMBER)))
        return error_set(error, "this entry does not belong in a %s", document_kind_name(kind));
    return true;
}

static bool read_entry(const Json *entry, DocumentKind kind, Pool *pool, IdMap *seen,
                       Document *document, Error *error)
{
    Record record;
    if (!record_from_json(entry, document->id, pool, &record, error) ||
        !check_place(&record, kind, document->id, error))
        return false;
    if (id_map_get(seen, record.id))
        return error_set(error, "the id %s is used twice; after a merge, keep one of its lines",
                         id_format(record.id).text);
    id_map_put(seen, record.id, 1);
    record_list_push(&document->records, &record);
    return true;
}

static bool read_entries(Bytes file, const Json *root, DocumentKind kind, Pool *pool,
                         Document *document, Error *error)
{
    const Json *entries = json_get(root, "objects");
    if (!json_is(entries, JSON_ARRAY))
        return error_set(error, "\"objects\": expected a list but found %s",
                         json_describe(entries));
    if (entries->count > SCENE_MAX_ENTITIES)
        return error_set(error, "it has %u objects; the limit is %d", (unsigned)entries->count,
                         SCENE_MAX_ENTITIES);
    if (kind != DOCUMENT_SCENE && !id_read(json_get(root, "id"), &document->id, error))
        return error_prefix(error, "id");

    IdMap seen = {0};
    id_map_reserve(&seen, entries->count);
    bool ok = true;
    for (size_t i = 0; ok && i < entries->count; i++)
        ok = read_entry(&entries->items[i], kind, pool, &seen, document, error) ||
             error_prefix(error, "line %zu", json_line(file, &entries->items[i]));
    if (ok && kind != DOCUMENT_SCENE && !id_map_get(&seen, document->id))
        ok = error_set(error, "no entry has the %s's own id", document_kind_name(kind));
    id_map_free(&seen);
    return ok;
}

static Pooled keep_unknown_keys(const Json *root, DocumentKind kind, Pool *pool)
{
    Buffer text = {0};
    JsonWriter writer = {&text};
    json_begin_object(&writer);
    envelope_write_unknown_keys(
        &writer, root, (const char *[]){"objects", kind == DOCUMENT_SCENE ? NULL : "id", NULL});
    json_end_object(&writer);
    Pooled kept = pool_add(pool, buffer_bytes(&text));
    buffer_free(&text);
    return kept;
}

bool document_read(Bytes file, DocumentKind kind, Pool *pool, Document *document, Error *error)
{
    *document = (Document){0};
    Arena arena = {0};
    const Json *root = envelope_read(file, document_kind_name(kind), &arena, error);
    bool ok = root && read_entries(file, root, kind, pool, document, error);
    if (ok)
        document->unknown_keys = keep_unknown_keys(root, kind, pool);
    else
        buffer_free(&document->records);
    arena_free(&arena);
    return ok;
}

bool document_install(Scene *scene, const Document *document, Error *error)
{
    World *world = &scene->world;
    Record record;
    for (Bytes rest = buffer_bytes(&document->records); record_list_next(&rest, &record);) {
        Entity holder = world_find(world, record.id);
        if (holder && home_of(world, holder) != document->id)
            return error_set(error, "the id %s already belongs to another file",
                             id_format(record.id).text);
    }
    if (document->id == SCENE_DOCUMENT || is_object(world, world_find(world, document->id)))
        scene_clear_document(scene, document->id);
    for (Bytes rest = buffer_bytes(&document->records); record_list_next(&rest, &record);)
        record_write(world, &record);
    return true;
}

void document_repair(Scene *scene, Warnings *warnings)
{
    World *world = &scene->world;
    scene_update(scene);
    for (size_t i = 0; i < scene->hierarchy.displaced.count; i++) {
        Entity entity = scene->hierarchy.displaced.items[i];
        Parent parent = *parent_get(world, entity);
        Entity named = world_find(world, parent.id);
        if (is_member(world, entity) || is_orphan(world, named))
            continue;
        if (is_object(world, named) && home_of(world, named) == home_of(world, entity))
            warnings_add(warnings, "\"%s\" was in a cycle of parents, and is now at the top level",
                         scene_name(scene, entity));
        else if (parent.id)
            warnings_add(warnings,
                         "the parent %s of \"%s\" is missing, so it is now at the top level",
                         id_format(parent.id).text, scene_name(scene, entity));
        parent.id = home_of(world, entity);
        world_put(world, entity, COMPONENT_PARENT, &parent);
    }
    scene_update(scene);
}
