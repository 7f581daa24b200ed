#include "scene/document_write.h"

#include "scene/envelope.h"
#include "scene/record_json.h"

/* Objects that name an orphan as their parent are listed as displaced. */
static bool has_added_child(const Scene *scene, Entity member)
{
    const World *world = &scene->world;
    for (Entity child = scene_node(scene, member)->first_child; child;
         child = scene_node(scene, child)->next)
        if (!is_member(world, child))
            return true;
    for (size_t i = 0; is_orphan(world, member) && i < scene->hierarchy.displaced.count; i++) {
        Entity child = scene->hierarchy.displaced.items[i];
        if (!is_member(world, child) && parent_get(world, child)->id == world_id(world, member))
            return true;
    }
    return false;
}

bool document_needs_record(const Scene *scene, Entity entity)
{
    const World *world = &scene->world;
    return !is_member(world, entity) || overrides_get(world, entity) ||
           world_has(world, entity, COMPONENT_UNKNOWN_KEYS) || has_added_child(scene, entity);
}

void document_list(const Scene *scene, Id document, IdArray *ids)
{
    const World *world = &scene->world;
    if (world_has(world, world_find(world, document), COMPONENT_MATERIAL)) {
        array_push(ids, document);
        return;
    }
    for (size_t i = 1; i < world->slots.count; i++) {
        const EntitySlot *slot = &world->slots.items[i];
        if (slot->id && home_of(world, slot->entity) == document &&
            document_needs_record(scene, slot->entity))
            array_push(ids, slot->id);
    }
    array_sort(ids, id_compare);
}

static DocumentKind kind_of(const World *world, Id document)
{
    if (document == SCENE_DOCUMENT)
        return DOCUMENT_SCENE;
    return world_has(world, world_find(world, document), COMPONENT_MATERIAL) ? DOCUMENT_MATERIAL
                                                                             : DOCUMENT_PREFAB;
}

void document_write(const Scene *scene, Id document, Pooled unknown_keys, Buffer *out)
{
    JsonWriter writer = {out};
    envelope_begin(&writer, document_kind_name(kind_of(&scene->world, document)));
    if (document != SCENE_DOCUMENT)
        json_write_id(json_key(&writer, "id"), document);

    Arena arena = {0};
    const Json *unknown = json_parse(pool_bytes(&scene->pool, unknown_keys), &arena, &(Error){0});
    envelope_write_unknown_keys(&writer, unknown, (const char *[]){NULL});
    arena_free(&arena);

    IdArray ids = {0};
    document_list(scene, document, &ids);
    json_begin_array(json_key(&writer, "objects"));
    for (size_t i = 0; i < ids.count; i++) {
        Record record;
        record_read(&scene->world, ids.items[i], &record);
        json_new_line(&writer);
        record_to_json(&record, &scene->pool, &writer);
    }
    envelope_end(&writer);
    array_free(&ids);
}
