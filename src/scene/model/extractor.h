/* extractor.h: a Model while it is being taken from the scene. */
#pragma once

#include "assets/model.h"
#include "base/warnings.h"
#include "scene/variants.h"

typedef struct {
    Scene *scene;
    bool keeps_all;
    Arena *arena;
    Warnings *warnings;
    bool is_for_page;
    ARRAY(ModelNode) nodes;
    ARRAY(ModelMesh) meshes;
    ARRAY(ModelPart) parts;
    ARRAY(Geometry) geometries;
    ARRAY(ModelMaterial) materials;
    ARRAY(ModelImage) images;
    ARRAY(Light) lights;
    ARRAY(Lens) lenses;
    ARRAY(ModelClip) clips;
    VariantList variants;
    ARRAY(ModelScene) other_scenes;
    ARRAY(ModelExtras) extras;
    ARRAY(const Metadata *) metadata; /* of each model that gave a mesh */
    EntityArray rigged;               /* objects whose mesh is still to get its rig */

    /* Each gives 1 + an index, so 0 - 1 is MODEL_NONE. */
    IdMap node_by_entity, mesh_by_key, geometry_by_handle, material_by_id, image_by_id,
        metadata_by_model;
    IdMap scene_by_group; /* of the groups that have become scenes, and have no node */
} Extractor;

static inline int32_t index_in(const IdMap *map, Id key)
{
    return (int32_t)id_map_get(map, key) - 1;
}

/* An empty node, under its parent's if that is there. It lasts until the next is added. */
ModelNode *extractor_add_node(Extractor *extractor, Entity entity);

/* The same for an object and its ancestors, as far as they are not there yet. */
void extractor_add_lineage(Extractor *extractor, Entity entity);

/* Gives the model's item `index` the extras that the library has for `id` and `member`. */
void extractor_carry(Extractor *extractor, ExtrasOwner owner, size_t index, Id id, uint64_t member);

/* Notes that a mesh of the export came from that mesh's model. */
void extractor_credit(Extractor *extractor, const Mesh *mesh);

/* Of all those models. Several copyrights are joined, and several extras become {"models":[...]}.
 */
Metadata extractor_join_metadata(Extractor *extractor);
