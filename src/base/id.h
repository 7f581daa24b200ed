/* id.h: the lasting identity of an object or asset, in files, commands and undo. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

/* Random, so that two people editing copies of a scene never make the same one. 0 is "none". */
typedef uint64_t Id;
typedef ARRAY(Id) IdArray;

/* The host seeds it with real entropy; tests use a constant. */
typedef struct {
    uint64_t state;
} IdGenerator;

Id id_generate(IdGenerator *generator);

/* An id that follows from two others, such as a model's and a key for one of its parts. Files hold
 * these ids, so the formula must never change. */
Id id_derive(Id owner, Id key);

/* The same with the hash of a block of memory, which may be NULL. Chained, it keys a cache. */
static inline Id id_derive_bytes(Id owner, const void *data, size_t size)
{
    return id_derive(owner, bytes_hash((Bytes){data, data ? size : 0}));
}

/* SplitMix64's finaliser: a bijection in which every input bit affects every output bit. */
static inline uint64_t id_scramble(uint64_t x)
{
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

typedef struct {
    char text[17];
} IdText;

/* Sixteen lower-case hex digits: `id_format(id).text`. */
IdText id_format(Id id);
bool id_parse(Bytes text, Id *id);

/* For sorting. */
int id_compare(const void *a, const void *b);
