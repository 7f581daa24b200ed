/* mesh_cache.h: meshes that the scene makes, shared by all who would make the same one.
 *
 * A key is a hash of all that a mesh is made from. Its users are counted, and those without any are
 * dropped together now and then, so that undo and a drag back and forth find theirs again. */
#pragma once

#include "assets/library.h"

/* 1 + an index into the cache; 0 is none. */
typedef uint32_t CachedMesh;

typedef struct CacheEntry CacheEntry;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(CacheEntry *) entries;
    IdMap by_key;
    U32Array free_entries;
    IdArray free_geometry_ids;
    Id geometry_count;
    size_t unused_count, unused_size, size;
} MeshCache;

void mesh_cache_free(MeshCache *cache);

CachedMesh mesh_cache_find(const MeshCache *cache, Id key);

/* Copies one geometry for each of `like`'s parts into the library. The new mesh has the key as its
 * id, and is otherwise as `like`, whose `parts` may be NULL. */
CachedMesh mesh_cache_add(MeshCache *cache, Library *library, Id key, Mesh like,
                          const Geometry *geometries);

/* NULL for none. It lasts until the first mesh_cache_trim at which nobody holds it. */
const Mesh *mesh_cache_get(const MeshCache *cache, CachedMesh mesh);

/* Lets go of `*held`, and holds `mesh` in its place. */
void mesh_cache_hold(MeshCache *cache, CachedMesh *held, CachedMesh mesh);

void mesh_cache_trim(MeshCache *cache, Library *library);
