#include "scene/model/extractor.h"

ModelNode *extractor_add_node(Extractor *extractor, Entity entity)
{
    const Scene *scene = extractor->scene;
    int32_t parent = index_in(&extractor->node_by_entity, scene_node(scene, entity)->parent);
    array_push(&extractor->nodes,
               (ModelNode){scene_name(scene, entity), parent, MODEL_NONE, MODEL_NONE, MODEL_NONE,
                           mixer_local_pose(scene, entity)});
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
