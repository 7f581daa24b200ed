/* draw_list.h: the renderables that one frustum sees, in the order to draw them. It calls no GL. */
#pragma once

#include "render/frustum.h"
#include "render/mesh/instance_table.h"

/* In the order that they are drawn: glass needs the opaque picture, and blending needs both. */
typedef enum { LAYER_OPAQUE, LAYER_TRANSMISSIVE, LAYER_BLENDED, LAYER_COUNT } Layer;

/* `count` instances of one batch, whose slots start at `first` in the list's `slots`. */
typedef struct {
    uint32_t batch, first, count;
    GeometryHandle geometry; /* the batch's, or a level of detail of it */
} Draw;

typedef ARRAY(Draw) DrawArray;

/* What has been culled and sorted by batch. It may serve several builds. */
typedef struct {
    DrawArray layers[LAYER_COUNT];
    size_t slot_count; /* they come first in the list's `slots` */

    /* These say whether it still serves. `is_whole` says for each group that none of its members
     * was culled, and is empty if the list is not to be kept. */
    ARRAY(bool) is_whole;
    uint64_t frame_revision;
    uint32_t library_revision;
    bool has_layers;
} SortedDraws;

/* A zeroed one is empty. */
typedef struct {
    U32Array slots;
    size_t kept_count;             /* of those: so many are as the build before left them */
    DrawArray layers[LAYER_COUNT]; /* the blended one runs from far to near */
    bool is_coarse;                /* some are drawn at a lower level of detail */
    SortedDraws sorted;
    U32Array visible, cursors; /* working room, kept from one build to the next */
} DrawList;

typedef struct {
    bool has_layers; /* without, everything goes in the opaque one */

    /* The next frustum will be nearly the same, and of the same table. For a large table the list
     * then takes in a margin, and is kept until the frustum leaves that. */
    bool is_lasting;

    /* The frustum's height in pixels, if opaque geometry may be drawn up to a pixel off; else 0. */
    float detail_height;
} DrawListDesc;

enum { FEWEST_SLOTS_TO_KEEP = 1 << 15 };

void draw_list_build(DrawList *list, const InstanceTable *instances, const Library *library,
                     const Frustum *frustum, DrawListDesc desc);

void draw_list_free(DrawList *list);
