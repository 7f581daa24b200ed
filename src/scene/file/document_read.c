#include "scene/file/document_read.h"

#include "base/json/envelope.h"
#include "base/json/field_json.h"
#include "base/text/utf8.h"
#include "scene/file/record_json.h"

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
        (record->id == document &&
         (record_has(record, COMPONENT_MEMBER) || record_has(record, COMPONENT_KEY))))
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

static bool read_entries(const Json *root, JsonLazyList *objects, DocumentKind kind, Pool *pool,
                         Document *document, Error *error)
{
    const Json *entries = json_get(root, "objects");
    if (!json_is(entries, JSON_ARRAY))
        return error_set(error, "\"objects\": expected a list but found %s",
                         json_describe(entries));
    size_t count = objects->starts.count;
    if (count > SCENE_MAX_ENTITIES)
        return error_set(error, "it has %zu objects; the limit is %d", count, SCENE_MAX_ENTITIES);
    if (kind != DOCUMENT_SCENE && !id_read(json_get(root, "id"), &document->id, error))
        return error_prefix(error, "id");

    IdMap seen = {0};
    id_map_reserve(&seen, count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const Json *entry = json_lazy_item(objects, i, error);
        ok = entry && (read_entry(entry, kind, pool, &seen, document, error) ||
                       error_prefix(error, "line %zu", json_line(objects->text, entry)));
    }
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
    Buffer converted = {0};
    JsonLazyList objects = {0};
    const Json *root = envelope_read_lazily(utf8_from_file(file, &converted),
                                            document_kind_name(kind), &objects, &arena, error);
    bool ok = root && read_entries(root, &objects, kind, pool, document, error);
    if (ok)
        document->unknown_keys = keep_unknown_keys(root, kind, pool);
    else
        buffer_free(&document->records);
    json_lazy_list_free(&objects);
    buffer_free(&converted);
    arena_free(&arena);
    return ok;
}

bool document_check_ids(const Scene *scene, const Document *document, Error *error)
{
    Record record;
    for (Bytes rest = buffer_bytes(&document->records); record_list_next(&rest, &record);) {
        Entity holder = world_find(&scene->world, record.id);
        if (holder && home_of(&scene->world, holder) != document->id)
            return error_set(error, "the id %s already belongs to another file",
                             id_format(record.id).text);
    }
    return true;
}

typedef struct {
    Parent place;
    size_t offset; /* in the list of records */
} Arrival;

static int compare_arrivals(const void *first, const void *second)
{
    const Parent *a = first, *b = second;
    return a->id != b->id ? id_compare(&a->id, &b->id)
                          : (a->order > b->order) - (a->order < b->order);
}

/* A file is sorted by id, which is random. Entities made in that order would lie all over memory,
 * and each walk of a large tree would wait for it at every step. So siblings are made together. */
static void install_by_family(World *world, Bytes records)
{
    ARRAY(Arrival) arrivals = {0};
    Record record;
    size_t offset = 0;
    for (Bytes rest = records; record_list_next(&rest, &record); offset = records.size - rest.size)
        array_push(&arrivals, (Arrival){record_has(&record, COMPONENT_PARENT) ? record.values.parent
                                                                              : (Parent){0},
                                        offset});
    array_sort(&arrivals, compare_arrivals);
    world_reserve(world, arrivals.count, CORE_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT));
    for (size_t i = 0; i < arrivals.count; i++) {
        Bytes rest = bytes_skip(records, arrivals.items[i].offset);
        record_list_next(&rest, &record);
        record_write(world, &record);
    }
    array_free(&arrivals);
}

bool document_install(Scene *scene, const Document *document, Error *error)
{
    World *world = &scene->world;
    if (!document_check_ids(scene, document, error))
        return false;
    if (document->id == SCENE_DOCUMENT || is_object(world, world_find(world, document->id)))
        scene_clear_document(scene, document->id);
    enum { FITS_A_CACHE = 1 << 20 };
    if (document->records.size > FITS_A_CACHE) {
        install_by_family(world, buffer_bytes(&document->records));
        return true;
    }
    Record record;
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

Entity document_next_stranded(const Scene *scene, Entity entity, Entity root)
{
    const World *world = &scene->world;
    while ((entity = hierarchy_next(&scene->hierarchy, entity, root))) {
        Entity parent = scene_node(scene, entity)->parent;
        if (scene_node(scene, parent)->flags & NODE_OFF && is_member(world, parent) &&
            !is_member(world, entity))
            break;
    }
    return entity;
}

void document_find_stranded(const Scene *scene, Warnings *warnings)
{
    for (Entity entity = NO_ENTITY; (entity = document_next_stranded(scene, entity, NO_ENTITY));) {
        Entity part = scene_node(scene, entity)->parent;
        warnings_add(warnings,
                     "\"%s\" is not shown, since it hangs from the deleted part \"%s\" of \"%s\"",
                     scene_name(scene, entity), scene_name(scene, part),
                     scene_name(scene, instances_owner(&scene->world, part)));
    }
}

void document_find_faults(const Scene *scene, Warnings *warnings)
{
    if (scene->instances.blocked_count)
        warnings_add(warnings, "%s", scene->instances.reason.message);
    document_find_stranded(scene, warnings);
    for (Entity entity = scene_first(scene, NO_ENTITY); entity;
         entity = scene_next(scene, entity, NO_ENTITY))
        if (scene_is_placeholder(scene, entity))
            warnings_add(warnings,
                         "the model or prefab of \"%s\" is missing; a placeholder stands in",
                         scene_name(scene, entity));
    for (Query q = world_query(&scene->world, COMPONENT_ORPHAN); query_next(&q);) {
        Entity owner = instances_owner(&scene->world, q.entity);
        if (is_orphan(&scene->world, q.entity) && scene_is_present(scene, owner) &&
            !scene_is_placeholder(scene, owner))
            warnings_add(
                warnings,
                "\"%s\" overrides a part that its prefab no longer has; the override is kept",
                scene_name(scene, owner));
    }
}
