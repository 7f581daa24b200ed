/* model_parts.h: what a model is made of, described so that each part can be known again in
 * another version of the file. part_matching.h does that.
 *
 * A part's id is id_derive(the model's id, the part's key). A key first comes from the part's name,
 * and then stays with the part. */
#pragma once

#include "assets/model.h"
#include "base/id_map.h"

/* Part of every key, and so file format. A slot is a place in a mesh that takes a material. */
typedef enum {
    PART_NODE = 1,
    PART_MESH,
    PART_MATERIAL,
    PART_IMAGE,
    PART_GEOMETRY, /* nothing stored refers to these, so they are never described */
    PART_SLOT,
    PART_KIND_END
} PartKind;

/* Sidecars store these hashes, so their formulas are file format too.
 *
 *            shape                place              label
 *  node      its mesh, children   its pose           its mesh's name and materials
 *  mesh      its geometry         its node's name    its materials' names
 *  slot      its geometry         its centre         its material's values
 *  material  its values           what it covers     the meshes that use it
 *  image     its bytes            the maps it is in
 *
 * A slot has its material's name. All that a file leaves nameless has one name. */
typedef enum { TRAIT_NAME, TRAIT_SHAPE, TRAIT_PLACE, TRAIT_LABEL, TRAIT_COUNT } Trait;

typedef struct {
    Id key;   /* for a slot: its index in an object's list of materials */
    Id owner; /* the key of a node's parent or a slot's mesh, or 0 */
    uint32_t traits[TRAIT_COUNT];

    /* Only for a part of the model at hand. */
    const char *name;    /* borrowed from it */
    int32_t owner_index; /* or MODEL_NONE */
} PartIdentity;

/* In the order of the model's own array; slots mesh by mesh. After those come the retired parts,
 * which only earlier versions had. They keep their keys, in case they return. */
typedef struct {
    PartIdentity *items;
    size_t count, capacity;
    size_t live_count;
} PartList;

/* A zeroed one is empty. */
typedef struct {
    PartList lists[PART_KIND_END]; /* if that of nodes is empty, each has its default key */
    uint64_t outline;              /* model_outline */
} ModelParts;

/* Unique in the model, which a slot's own key is only in its mesh. */
static inline Id part_full_key(PartKind kind, const PartIdentity *part)
{
    return kind == PART_SLOT ? id_derive(part->owner, part->key) : part->key;
}

/* `earlier` counts the parts of this kind and name that come before. */
Id part_default_key(PartKind kind, const char *name, uint32_t earlier);

/* The default key of the next part of that name. `counts` starts empty. */
Id part_next_key(IdMap *counts, PartKind kind, const char *name);

/* Changes when the nodes do, or their order. */
uint64_t model_outline(const Model *model);

/* The parts have no keys yet. Nodes may be very many, and can be left out. */
ModelParts model_parts_describe(const Model *model, bool includes_nodes);
void model_parts_free(ModelParts *parts);
