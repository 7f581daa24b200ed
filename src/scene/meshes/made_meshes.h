/* made_meshes.h: the system that gives objects the meshes which no file has.
 *
 * There are two steps. A shape, a wall or an opening is built from its numbers. That mesh, or any
 * other, may then be altered: by its repairs, and for a material with a tile size. */
#pragma once

#include "ecs/world.h"
#include "scene/meshes/lettering.h"
#include "scene/meshes/mesh_cache.h"
#include "scene/meshes/simplifications.h"

typedef struct Scene Scene;

typedef struct {
    CachedMesh built, altered;
} OwnMeshes;

/* A zeroed one is empty. */
typedef struct {
    MeshCache cache;
    Lettering lettering;
    Simplifications simplifications;
    bool has_news; /* the host has brought something for one of those since the last update */
    ARRAY(OwnMeshes) by_entity; /* as long as it needs to be */
    IdMap plan_by_entity;       /* 1 + the parent whose walls it was last built with */
    IdMap tile_size_bits;       /* of each material that has one */
    uint32_t mesh_revision;     /* the library's, at the last update */
    bool has_altered;           /* any, ever. Until then no change of the library matters */
    EntityArray changed;        /* whose mesh the last update replaced */
} MadeMeshes;

/* It runs after the hierarchy's system and the materials'. */
void made_meshes_update(Scene *scene, const Changes *changes);

void made_meshes_free(MadeMeshes *made);
