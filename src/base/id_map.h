/* id_map.h: a hash table from 64-bit keys to nonzero 32-bit values. A zeroed map is empty. */
#pragma once

#include "base/id.h"

typedef struct {
    Id key;
    uint32_t value; /* 0 marks a free slot */
} IdMapSlot;

typedef struct {
    IdMapSlot *slots;
    size_t count, capacity; /* capacity is 0 or a power of two */
} IdMap;

/* 0 when `key` is absent. */
uint32_t id_map_get(const IdMap *map, Id key);
void id_map_put(IdMap *map, Id key, uint32_t value);
void id_map_remove(IdMap *map, Id key);

/* In a large map nearly every look-up waits for main memory. This has the slots of several keys
 * fetched side by side, so that looking them up next does not wait. It changes nothing. */
enum { ID_MAP_PREFETCH_COUNT = 64 }; /* a good number of keys for one call */
void id_map_prefetch(const IdMap *map, const Id *keys, size_t count);

/* Makes room for `count` entries in all, to grow once instead of often. */
void id_map_reserve(IdMap *map, size_t count);
void id_map_free(IdMap *map);
