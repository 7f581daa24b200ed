/* extractor.h: a Model while it is being taken from the scene. */
#pragma once

#include "assets/model.h"
#include "base/warnings.h"
#include "scene/scene.h"

typedef struct {
    Scene *scene;
    bool keeps_animation;
    Arena *arena;
    Warnings *warnings;
    ARRAY(ModelNode) nodes;
    ARRAY(ModelMesh) meshes;
    ARRAY(ModelPart) parts;
    ARRAY(Geometry) geometries;
    ARRAY(ModelMaterial) materials;
    ARRAY(ModelImage) images;
    ARRAY(Light) lights;
    ARRAY(Lens) lenses;
    ARRAY(ModelClip) clips;
    EntityArray rigged; /* objects whose mesh is still to get its rig */

    /* Each gives 1 + an index, so 0 - 1 is MODEL_NONE. */
    IdMap node_by_entity, mesh_by_key, geometry_by_handle, material_by_id, image_by_id;
} Extractor;

static inline int32_t index_in(const IdMap *map, Id key)
{
    return (int32_t)id_map_get(map, key) - 1;
}

/* An empty node, under its parent's if that is there. It lasts until the next is added. */
ModelNode *extractor_add_node(Extractor *extractor, Entity entity);

/* The same for an object and its ancestors, as far as they are not there yet. */
void extractor_add_lineage(Extractor *extractor, Entity entity);
