/* obj_prewelded.h: a fast path for files that need no welding.
 *
 * Scanners, and programs that export what a GPU would draw, write triangles whose corners have one
 * index for all three lists. Those lists are then the geometries' arrays as they stand, and a
 * corner takes a third of the room. On a large file this halves the memory that is touched. */
#pragma once

#include "formats/imported_model.h"
#include "formats/obj/obj_weld.h"

/* Makes the chunk's corners compact if they all allow it. */
void obj_chunk_compact(ObjChunk *chunk);
void obj_chunk_expand(ObjChunk *chunk);

/* Gives each of `out`'s geometries the triangles that obj_weld would, with the vertices in the
 * file's order, and moves the lists from `data` to `out`. If any batch needs welding, it returns
 * false and changes nothing. */
bool obj_take_prewelded(ObjData *data, const ObjBatch *batches, size_t count, ImportedModel *out);
