/* fbx.h: an FBX file on its way to a Model. Autodesk publishes no specification, so this follows
 * the documentation of its SDK, and what its programs and Blender write. */
#pragma once

#include "formats/fbx/fbx_transform.h"
#include "formats/mesh/model_builder.h"
#include "formats/side_files/side_files.h"

/* A slider that leads through one blend shape, or through several in turn. Each is a morph target.
 */
typedef struct {
    const FbxObject *holder;
    Bytes property; /* the slider, from 0 to 100 */
    uint32_t first_target, target_count;
    const float *peaks; /* where on it each target is whole */
} FbxChannel;

/* Beside each of the model's nodes. */
typedef struct {
    FbxObject *object;
    FbxTransform transform;
    Mat4 world_from_local;
    int32_t target; /* the node that a camera or light is aimed at, or MODEL_NONE */
} FbxPlace;

typedef struct {
    uint32_t first, count;
} FbxRange;

typedef struct {
    const FbxObject *object;  /* NULL for meshes that have none */
    const FbxObject *texture; /* before version 7, one that came with the mesh */
} FbxMaterial;

typedef struct {
    FileContent content;
    Buffer converted;
    FbxTree tree;
    FbxObjects objects;
    FbxSpace space;
    bool is_from_blender;

    ModelBuilder builder;
    ARRAY(FbxPlace) places;
    ARRAY(FbxMaterial) materials; /* beside each of the model's */
    ARRAY(FbxChannel) channels;
    ARRAY(FbxRange) channels_by_mesh;
    IdMap mesh_by_key, material_by_key; /* 1 + an index */
    IdMap uv_set_by_name;               /* 1 + its number */
    ARRAY(Dvec3) origin_by_mesh;
} Fbx;

/* The index of the model's node for an object, or MODEL_NONE. */
static inline int32_t fbx_node_of(const FbxObject *object)
{
    return fbx_is(object, "Model") ? (int32_t)object->number - 1 : MODEL_NONE;
}

/* fbx_mesh.c: gives a node its mesh, if it has one. All nodes must be there. */
void fbx_add_mesh(Fbx *fbx, int32_t node);

/* The same file: moves each far mesh to a child of its node, which stands at its origin. Last. */
void fbx_add_origins(Fbx *fbx);

/* fbx_optics.c: gives a node its camera or light, and the aim that goes with that. */
void fbx_add_optics(Fbx *fbx, int32_t node);

/* The same file: finds the targets of cameras and lights, once all nodes are there. */
void fbx_find_targets(Fbx *fbx);

/* Turns one of them to its target. `nodes` are the model's, in any pose. */
void fbx_aim(const Fbx *fbx, ModelNode *nodes, int32_t node);

/* A property of a camera or a light that a take may drive, and the field that it becomes. */
typedef struct {
    const FbxObject *source;
    const char *property, *field;
    uint32_t width;
    Vec3 rest;
} FbxOptic;

/* Returns how many the node has. */
size_t fbx_list_optics(const Fbx *fbx, int32_t node, FbxOptic optics[2]);
Vec3 fbx_optic_value(const Fbx *fbx, int32_t node, const FbxOptic *optic, Vec3 written);

/* fbx_bake.c: makes a clip of each take that has keys. */
void fbx_add_clips(Fbx *fbx);

/* fbx_material.c: fills in the finished model's materials. */
void fbx_read_materials(Fbx *fbx, SideFiles *side);
