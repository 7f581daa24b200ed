#include "scene/model/extractor.h"

ModelNode *extractor_add_node(Extractor *extractor, Entity entity)
{
    const Scene *scene = extractor->scene;
    Entity above = scene_node(scene, entity)->parent;
    int32_t parent = index_in(&extractor->node_by_entity, above);
    const Visibility *visibility = world_get(&scene->world, entity, COMPONENT_VISIBILITY);
    array_push(&extractor->nodes,
               (ModelNode){scene_name(scene, entity), parent, MODEL_NONE, MODEL_NONE, MODEL_NONE,
                           mixer_local_pose(scene, entity),
                           .is_hidden = visibility && !visibility->is_rendered,
                           .scene = parent == MODEL_NONE
                                        ? (uint16_t)id_map_get(&extractor->scene_by_group, above)
                                        : extractor->nodes.items[parent].scene});
    id_map_put(&extractor->node_by_entity, entity, (uint32_t)extractor->nodes.count);
    return &array_last(&extractor->nodes);
}

void extractor_add_lineage(Extractor *extractor, Entity entity)
{
    EntityArray chain = {0};
    for (; entity && !id_map_get(&extractor->node_by_entity, entity);
         entity = scene_node(extractor->scene, entity)->parent)
        array_push(&chain, entity);
    while (chain.count)
        extractor_add_node(extractor, array_pop(&chain));
    array_free(&chain);
}

void extractor_carry(Extractor *extractor, ExtrasOwner owner, size_t index, Id id, uint64_t member)
{
    const char *json = library_extras(&extractor->scene->library, extras_key(owner, id, member));
    if (json)
        array_push(&extractor->extras, (ModelExtras){owner, (uint32_t)index, json});
}

void extractor_credit(Extractor *extractor, const Mesh *mesh)
{
    if (!mesh->metadata || id_map_get(&extractor->metadata_by_model, mesh->model))
        return;
    array_push(&extractor->metadata, mesh->metadata);
    id_map_put(&extractor->metadata_by_model, mesh->model, (uint32_t)extractor->metadata.count);
}

/* The distinct texts, with `between` between them. A zeroed one is empty. */
typedef struct {
    Buffer text;
    IdMap seen;
    uint32_t count;
} Joined;

static void join(Joined *joined, const char *text, const char *between)
{
    if (!text || id_map_get(&joined->seen, bytes_hash(bytes_of(text))))
        return;
    buffer_format(&joined->text, "%s%s", joined->count ? between : "", text);
    id_map_put(&joined->seen, bytes_hash(bytes_of(text)), ++joined->count);
}

static const char *finish_joining(Joined *joined, const char *before, const char *after,
                                  Arena *arena)
{
    bool is_list = joined->count > 1;
    const char *text = joined->count
                           ? arena_format(arena, "%s%s%s", is_list ? before : "",
                                          buffer_string(&joined->text), is_list ? after : "")
                           : NULL;
    buffer_free(&joined->text);
    id_map_free(&joined->seen);
    return text;
}

Metadata extractor_join_metadata(Extractor *extractor)
{
    Joined copyright = {0}, extras[FILE_EXTRAS_COUNT] = {0};
    for (size_t i = 0; i < extractor->metadata.count; i++) {
        join(&copyright, extractor->metadata.items[i]->copyright, "\n");
        for (int place = 0; place < FILE_EXTRAS_COUNT; place++)
            join(&extras[place], extractor->metadata.items[i]->extras[place], ",");
    }
    Metadata metadata = {finish_joining(&copyright, "", "", extractor->arena)};
    if (extractor->metadata.count == 1 && extractor->other_scenes.count)
        metadata.scene_name = extractor->metadata.items[0]->scene_name;
    for (int place = 0; place < FILE_EXTRAS_COUNT; place++)
        metadata.extras[place] =
            finish_joining(&extras[place], "{\"models\":[", "]}", extractor->arena);
    array_free(&extractor->metadata);
    id_map_free(&extractor->metadata_by_model);
    return metadata;
}
