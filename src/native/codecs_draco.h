/* codecs_draco.h: Draco's C++ decoder behind the C functions that Codecs describes. */
#pragma once

#include "formats/codecs.h"

bool native_draco_open(Bytes compressed, DracoMesh *mesh);
void native_draco_read_indices(const DracoMesh *mesh, uint32_t *out);
bool native_draco_read_attribute(const DracoMesh *mesh, uint32_t id, ScalarType type,
                                 uint32_t width, void *out);
void native_draco_close(DracoMesh *mesh);
