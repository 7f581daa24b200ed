/* model_pack.h: a model as one flat block of bytes, to pass between WebAssembly instances.
 *
 * The block holds the structs as they lie in memory, with offsets in place of pointers. It is no
 * file format: only the build that packed it can unpack it. */
#pragma once

#include "base/buffer.h"
#include "formats/imported_model.h"

/* Both need `out` to be empty. Arrays that geometries share stay shared. */
void model_pack(const Model *model, Buffer *out);
void imported_model_pack(const ImportedModel *imported, Buffer *out);

/* Takes over `blob`, which is on the heap, and turns its offsets back into pointers where it lies.
 * On failure it is freed. */
bool imported_model_unpack(void *blob, size_t size, ImportedModel *out, Error *error);
