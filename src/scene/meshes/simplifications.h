/* simplifications.h: the triangles of simplified meshes. Only the host has meshoptimizer, so they
 * are asked for when first needed, and the object keeps all of its own until they come. */
#pragma once

#include "assets/library.h"
#include "ecs/world.h"

typedef struct {
    Id key;
    Entity entity; /* the first that wanted it */
} WantedSimplification;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(U32Array) answers;
    IdMap number_by_key;                /* 1 + an index into `answers` */
    ARRAY(WantedSimplification) wanted; /* whoever asks the host takes them from here */
    size_t awaited_count, size;
} Simplifications;

/* Of all that the result depends on. 0 if `share` keeps everything. */
Id simplification_key(const Library *library, const Mesh *mesh, float share);

/* For each part, a count and then so many indices. NULL until they have come. */
const uint32_t *simplifications_find(Simplifications *all, Id key, Entity entity);

/* Ends the wait. Empty `indices` leave the mesh whole. */
void simplifications_supply(Simplifications *all, Id key, Bytes indices);

/* Ends the wait, so that whoever still needs it asks again. */
void simplifications_forget(Simplifications *all, Id key);

void simplifications_free(Simplifications *all);
