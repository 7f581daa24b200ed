/* metadata.h: what a model file holds for other programs. Firefly only carries it to an export. */
#pragma once

#include "base/id.h"

/* The places where glTF has extras for the whole of a file. */
typedef enum { EXTRAS_OF_ASSET, EXTRAS_OF_ROOT, EXTRAS_OF_SCENE, FILE_EXTRAS_COUNT } FileExtras;

/* Each may be NULL. */
typedef struct {
    const char *copyright;
    const char *scene_name;
    const char *extras[FILE_EXTRAS_COUNT]; /* JSON text */
} Metadata;

/* What else can have extras, besides a node. Each comment says what its index in a model counts. */
typedef enum {
    EXTRAS_OF_MESH,
    EXTRAS_OF_SKIN, /* meshes */
    EXTRAS_OF_PART,
    EXTRAS_OF_MATERIAL,
    EXTRAS_OF_METALLIC_ROUGHNESS, /* materials */
    EXTRAS_OF_IMAGE,
    EXTRAS_OF_LIGHT,
    EXTRAS_OF_LENS,
    EXTRAS_OF_CLIP,
    EXTRAS_OF_MAP,     /* maps: MAP_COUNT for each material */
    EXTRAS_OF_TEXTURE, /* the same */
    EXTRAS_OF_SAMPLER, /* the same */
} ExtrasOwner;

typedef struct {
    ExtrasOwner owner;
    uint32_t index;
    const char *json;
} ModelExtras;

/* In a scene, extras are found by the id of what they belong to. `member` tells apart the parts of
 * one mesh and the maps of one material. */
static inline Id extras_key(ExtrasOwner owner, Id id, uint64_t member)
{
    return id_derive(id_derive(id, owner), member);
}
