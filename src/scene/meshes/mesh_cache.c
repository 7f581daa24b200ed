#include "scene/meshes/mesh_cache.h"

enum { MOST_UNUSED = 1024, MOST_UNUSED_SIZE = 64 << 20 };

/* Geometries' ids are used again, and with them their handles, so the library stops growing. */
enum { GEOMETRY_OWNER = 0x200 };

typedef struct {
    Id id;
    void *block;
} OwnGeometry;

struct CacheEntry {
    Mesh mesh;
    OwnGeometry *geometries;
    size_t size;
    uint32_t user_count;
};

static void free_entry(CacheEntry *entry)
{
    for (uint32_t part = 0; part < entry->mesh.part_count; part++)
        memory_free(entry->geometries[part].block);
    memory_free((void *)entry->mesh.parts);
    memory_free(entry->geometries);
    memory_free(entry);
}

void mesh_cache_free(MeshCache *cache)
{
    for (size_t i = 0; i < cache->entries.count; i++)
        if (cache->entries.items[i])
            free_entry(cache->entries.items[i]);
    array_free(&cache->entries);
    id_map_free(&cache->by_key);
    array_free(&cache->free_entries);
    array_free(&cache->free_geometry_ids);
}

CachedMesh mesh_cache_find(const MeshCache *cache, Id key)
{
    return id_map_get(&cache->by_key, key);
}

static GeometryHandle store_geometry(MeshCache *cache, Library *library, CacheEntry *entry,
                                     uint32_t part, Geometry geometry)
{
    size_t size = geometry_size(geometry);
    OwnGeometry *own = &entry->geometries[part];
    own->id = cache->free_geometry_ids.count ? array_pop(&cache->free_geometry_ids)
                                             : id_derive(GEOMETRY_OWNER, ++cache->geometry_count);
    own->block = NEW(uint8_t, size + 1);
    geometry = geometry_copy(geometry, own->block);
    entry->size += size;
    return library_set_geometry(library, own->id, &geometry);
}

CachedMesh mesh_cache_add(MeshCache *cache, Library *library, Id key, Mesh like,
                          const Geometry *geometries)
{
    CacheEntry *entry = NEW(CacheEntry, 1);
    MeshPart *parts = NEW(MeshPart, like.part_count);
    *entry = (CacheEntry){like, NEW(OwnGeometry, like.part_count)};
    entry->mesh.id = key;
    entry->mesh.parts = parts;
    for (uint32_t part = 0; part < like.part_count; part++) {
        parts[part] = like.parts ? like.parts[part] : (MeshPart){0};
        parts[part].geometry = store_geometry(cache, library, entry, part, geometries[part]);
    }
    uint32_t index = cache->free_entries.count ? array_pop(&cache->free_entries)
                                               : (uint32_t)cache->entries.count;
    array_extend(&cache->entries, (size_t)index + 1);
    cache->entries.items[index] = entry;
    id_map_put(&cache->by_key, key, index + 1);
    cache->unused_count++;
    cache->unused_size += entry->size;
    cache->size += entry->size;
    return index + 1;
}

const Mesh *mesh_cache_get(const MeshCache *cache, CachedMesh mesh)
{
    return mesh ? &cache->entries.items[mesh - 1]->mesh : NULL;
}

void mesh_cache_hold(MeshCache *cache, CachedMesh *held, CachedMesh mesh)
{
    if (mesh && !cache->entries.items[mesh - 1]->user_count++) {
        cache->unused_count--;
        cache->unused_size -= cache->entries.items[mesh - 1]->size;
    }
    if (*held && !--cache->entries.items[*held - 1]->user_count) {
        cache->unused_count++;
        cache->unused_size += cache->entries.items[*held - 1]->size;
    }
    *held = mesh;
}

/* All at once, since a renderer sorts its objects afresh whenever a geometry goes. */
void mesh_cache_trim(MeshCache *cache, Library *library)
{
    if (cache->unused_count <= MOST_UNUSED && cache->unused_size <= MOST_UNUSED_SIZE)
        return;
    for (uint32_t i = 0; i < cache->entries.count; i++) {
        CacheEntry *entry = cache->entries.items[i];
        if (!entry || entry->user_count)
            continue;
        for (uint32_t part = 0; part < entry->mesh.part_count; part++) {
            library_clear_geometry(library, entry->mesh.parts[part].geometry);
            array_push(&cache->free_geometry_ids, entry->geometries[part].id);
        }
        id_map_remove(&cache->by_key, entry->mesh.id);
        free_entry(entry);
        cache->entries.items[i] = NULL;
        array_push(&cache->free_entries, i);
    }
    cache->size -= cache->unused_size;
    cache->unused_count = cache->unused_size = 0;
}
