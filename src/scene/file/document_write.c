#include "scene/file/document_write.h"

#include "base/json/envelope.h"
#include "scene/file/record_json.h"

/* Objects that name an orphan as their parent are listed as displaced. */
static bool has_added_child(const Scene *scene, Entity member)
{
    const World *world = &scene->world;
    for (Entity child = scene_node(scene, member)->first_child; child;
         child = scene_node(scene, child)->next)
        if (!is_member(world, child))
            return true;
    if (is_orphan(world, member)) {
        for (size_t i = 0; i < scene->hierarchy.displaced.count; i++) {
            Entity child = scene->hierarchy.displaced.items[i];
            if (!is_member(world, child) && parent_get(world, child)->id == world_id(world, member))
                return true;
        }
    }
    return false;
}

bool document_needs_record(const Scene *scene, Entity entity)
{
    const World *world = &scene->world;
    return !is_member(world, entity) || overrides_get(world, entity) ||
           world_has(world, entity, COMPONENT_UNKNOWN_KEYS) || has_added_child(scene, entity);
}

/* In the world's own order, which is the quick one to read them in. */
static void list_unsorted(const Scene *scene, Id document, IdArray *ids)
{
    const World *world = &scene->world;
    if (world_has(world, world_find(world, document), COMPONENT_MATERIAL)) {
        array_push(ids, document);
        return;
    }
    if (document != SCENE_DOCUMENT && !world->changed.count) {
        EntityArray entities = grouping_get(&scene->instances.by_home, document);
        for (size_t i = 0; i < entities.count; i++)
            if (document_needs_record(scene, entities.items[i]))
                array_push(ids, world_id(world, entities.items[i]));
        return;
    }
    for (size_t i = 1; i < world->slots.count; i++) {
        const EntitySlot *slot = &world->slots.items[i];
        if (slot->id && home_of(world, slot->entity) == document &&
            document_needs_record(scene, slot->entity))
            array_push(ids, slot->id);
    }
}

void document_list(const Scene *scene, Id document, IdArray *ids)
{
    list_unsorted(scene, document, ids);
    array_sort(ids, id_compare);
}

void document_read_records(const Scene *scene, Id document, RecordList *records)
{
    IdArray ids = {0};
    list_unsorted(scene, document, &ids);
    for (size_t i = 0; i < ids.count; i++) {
        Record record;
        record_read(&scene->world, ids.items[i], &record);
        record_list_push(records, &record);
    }
    array_free(&ids);
}

static DocumentKind kind_of(const World *world, Id document)
{
    if (document == SCENE_DOCUMENT)
        return DOCUMENT_SCENE;
    return world_has(world, world_find(world, document), COMPONENT_MATERIAL) ? DOCUMENT_MATERIAL
                                                                             : DOCUMENT_PREFAB;
}

static void write_head(const Scene *scene, Id document, Pooled unknown_keys, JsonWriter *writer)
{
    envelope_begin(writer, document_kind_name(kind_of(&scene->world, document)));
    if (document != SCENE_DOCUMENT)
        json_write_id(json_key(writer, "id"), document);

    Arena arena = {0};
    const Json *unknown = json_parse(pool_bytes(&scene->pool, unknown_keys), &arena, &(Error){0});
    envelope_write_unknown_keys(writer, unknown, (const char *[]){NULL});
    arena_free(&arena);
    json_begin_array(json_key(writer, "objects"));
}

void document_writer_begin(DocumentWriter *writer, const Scene *scene, Id document,
                           Pooled unknown_keys, Buffer *out)
{
    *writer = (DocumentWriter){&scene->pool, {out}};
    write_head(scene, document, unknown_keys, &writer->json);
    IdArray ids = {0};
    list_unsorted(scene, document, &ids);
    enum { USUAL_RECORD_SIZE = 180 };
    array_reserve(&writer->lines, ids.count);
    buffer_expect(&writer->records, ids.count * USUAL_RECORD_SIZE);
    for (size_t i = 0; i < ids.count; i++) {
        if (i % ID_MAP_PREFETCH_COUNT == 0)
            id_map_prefetch(&scene->world.entity_by_id, ids.items + i,
                            MIN(ids.count - i, ID_MAP_PREFETCH_COUNT));
        Record record;
        record_read(&scene->world, ids.items[i], &record);
        array_push(&writer->lines, (DocumentLine){record.id, writer->records.size});
        record_list_push(&writer->records, &record);
    }
    array_free(&ids);
}

bool document_writer_continue(DocumentWriter *writer, size_t line_count)
{
    if (writer->written_count == 0) {
        array_sort(&writer->lines, id_compare);
        buffer_expect(writer->json.out, writer->records.size / 4 * 5);
    }
    for (; line_count && writer->written_count < writer->lines.count; line_count--) {
        size_t start = writer->lines.items[writer->written_count++].record_start;
        Bytes rest = bytes_skip(buffer_bytes(&writer->records), start);
        Record record;
        record_list_next(&rest, &record);
        json_new_line(&writer->json);
        record_to_json(&record, writer->pool, &writer->json);
    }
    if (writer->written_count < writer->lines.count)
        return true;
    envelope_end(&writer->json);
    buffer_free(&writer->records);
    array_free(&writer->lines);
    return false;
}

void document_write(const Scene *scene, Id document, Pooled unknown_keys, Buffer *out)
{
    DocumentWriter writer;
    document_writer_begin(&writer, scene, document, unknown_keys, out);
    document_writer_continue(&writer, SIZE_MAX);
}
