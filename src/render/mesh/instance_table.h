/* instance_table.h: what the renderer derives from a frame's renderables, kept up to date at the
 * cost of what changed. It calls no GL.
 *
 * Renderables that can be drawn by one call form a batch. Apart from that, each run of consecutive
 * slots forms a group with one box around it, so that culling takes or leaves most of them whole.
 * Neighbours in a scene's hierarchy are usually neighbours in space, so the boxes are tight. */
#pragma once

#include "frame/frame.h"

enum { GROUP_SIZE = 64, MAX_DISTURBED_BOXES = 32 };

/* Beside the RENDERABLE_ flags. */
enum {
    BATCH_MIRRORED =
        1 << RENDERABLE_FLAG_COUNT, /* a negative determinant turns triangles' winding around */
    BATCH_DEFORMED = 2 << RENDERABLE_FLAG_COUNT, /* each instance has a pose of its own */
};

typedef struct {
    GeometryHandle geometry;
    MaterialHandle material;
    uint32_t flags;
    uint32_t geometry_revision;
} Batch;

typedef struct {
    uint64_t key;
    uint32_t batch;
} BatchRank;

typedef struct {
    Box box;
    bool has_changed; /* in the last update */
} InstanceGroup;

/* A zeroed one is empty. Read it directly. */
typedef struct {
    /* By slot. */
    U32Array batch_of; /* batch 0 holds the free slots */
    U32Array hash_of;  /* of all that its shadow depends on */
    ARRAY(Box) box_of; /* in the world; empty where there is nothing to draw */

    ARRAY(InstanceGroup) groups;
    Box bounds; /* around everything */

    ARRAY(Batch) batches;
    ARRAY(BatchRank) draw_order; /* by material, then geometry; what takes no clicks comes last */
    IdMap batch_by_key;

    /* Around each place where the last update moved, added or removed something. */
    Box disturbed[MAX_DISTURBED_BOXES];
    size_t disturbed_count;

    const Renderable *source; /* only compared, to notice another frame */
    uint64_t frame_revision;
    uint32_t library_revision;
} InstanceTable;

void instance_table_update(InstanceTable *instances, const Frame *frame);
void instance_table_free(InstanceTable *instances);
