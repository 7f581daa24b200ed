/* detail_levels.h: coarser copies of the models' dense geometries, for a viewport that has too much
 * to draw. The host makes them in the background, and nothing waits for that. */
#pragma once

#include "assets/detail_ladder.h"
#include "assets/library.h"
#include "io/task.h"

/* A viewport that draws fewer has no need of them. */
enum { DETAIL_WANTED_FROM_TRIANGLES = 300000 };

typedef struct {
    uint32_t revision; /* of the geometry that they were asked for; 0 if none were */
    GeometryHandle handles[DETAIL_LEVEL_COUNT];
    void *blocks[DETAIL_LEVEL_COUNT]; /* their arrays */
} DetailChain;

/* A zeroed one is empty. */
typedef struct {
    bool are_wanted; /* the host sets it */
    Library *library;
    ARRAY(DetailChain) by_geometry;
    uint32_t checked_revision; /* of the library, when nothing was left to ask for */

    /* The one request that may be under way. */
    U32Array asked;
    ARRAY(Geometry) geometries;
    Model model;
} DetailLevels;

/* Asks for some that are lacking, and frees those whose geometry has gone. Call it just before the
 * host takes its requests, as this one borrows from the library. */
void detail_levels_ask(DetailLevels *levels, Library *library, Tasks *tasks);

void detail_levels_free(DetailLevels *levels);
