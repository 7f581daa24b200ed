/* Open addressing with linear probing: an entry lies at its home slot or the next free one. */
#include "base/id_map.h"

static size_t home_of(const IdMap *map, Id key)
{
    return (size_t)id_scramble(key) & (map->capacity - 1);
}

/* The slot that holds `key`, or the free one where it would go. */
static inline size_t probe(const IdMap *map, Id key)
{
    size_t at = home_of(map, key);
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return at;
}

uint32_t id_map_get(const IdMap *map, Id key)
{
    return map->count ? map->slots[probe(map, key)].value : 0;
}

/* Plain reads, because WebAssembly has no prefetch. None depends on another, so they overlap. */
void id_map_prefetch(const IdMap *map, const Id *keys, size_t count)
{
    for (size_t i = 0; map->count && i < count; i++)
        (void)*(const volatile uint32_t *)&map->slots[home_of(map, keys[i])].value;
}

void id_map_reserve(IdMap *map, size_t count)
{
    size_t capacity = MAX(map->capacity, 16);
    while (count > capacity / 4 * 3)
        capacity *= 2;
    if (capacity == map->capacity)
        return;

    IdMap grown = {NEW(IdMapSlot, capacity), map->count, capacity};
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            grown.slots[probe(&grown, map->slots[i].key)] = map->slots[i];
    memory_free(map->slots);
    *map = grown;
}

void id_map_put(IdMap *map, Id key, uint32_t value)
{
    ASSERT(value != 0);
    id_map_reserve(map, map->count + 1);
    IdMapSlot *slot = &map->slots[probe(map, key)];
    map->count += slot->value == 0;
    *slot = (IdMapSlot){key, value};
}

void id_map_remove(IdMap *map, Id key)
{
    if (!id_map_get(map, key))
        return;
    /* A gap would hide the entries that probed past it, so move each such entry back into it. */
    size_t mask = map->capacity - 1;
    size_t gap = probe(map, key);
    for (size_t at = (gap + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        size_t distance_from_home = (at - home_of(map, map->slots[at].key)) & mask;
        if (distance_from_home >= ((at - gap) & mask)) {
            map->slots[gap] = map->slots[at];
            gap = at;
        }
    }
    map->slots[gap].value = 0;
    map->count--;
}

void id_map_free(IdMap *map)
{
    memory_free(map->slots);
    *map = (IdMap){0};
}
