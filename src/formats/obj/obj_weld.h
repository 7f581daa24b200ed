/* obj_weld.h: elements whose corners index three lists, to geometry with one index a corner. */
#pragma once

#include "base/id_map.h"
#include "formats/obj/obj_parse.h"

/* Elements of one size that lie together in the file. */
typedef struct {
    const ObjChunk *chunk;
    uint32_t first_corner, element_count, corners_each;
    uint32_t smoothing_group;
} ObjRun;

/* All that becomes one Geometry. */
typedef struct {
    Topology topology;
    ARRAY(ObjRun) runs;
    uint64_t index_count;
} ObjBatch;

void obj_batch_add(ObjBatch *batch, ObjRun run);

/* Makes one geometry in `arena` for each batch. Where some of a batch's faces have normals or are
 * smooth, it first generates the missing normals, into `data` and the corners, which must not
 * be compact. */
void obj_weld(ObjData *data, const ObjBatch *batches, size_t count, Arena *arena, Geometry *out);
