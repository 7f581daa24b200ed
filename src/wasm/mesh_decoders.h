/* mesh_decoders.h: Draco and meshopt for the jobs and for the viewer, through web/jobs/meshes.ts.
 */
#pragma once

#include "formats/codecs.h"

extern const DracoDecoder wasm_draco;
bool wasm_decode_meshopt(const MeshoptStream *stream, uint8_t *out);

/* These fail too while their decoder is still to be loaded. One Draco mesh is open at a time;
 * `counts` receives the number of its vertices and of its indices. */
bool host_draco_open(const uint8_t *data, size_t size, uint32_t counts[2]);
void host_draco_read_indices(uint32_t *out);
bool host_draco_read_attribute(uint32_t id, ScalarType type, uint32_t width, void *out);
void host_draco_close(void);
bool host_decode_meshopt(const uint8_t *data, size_t size, uint32_t count, uint32_t stride,
                         MeshoptMode mode, MeshoptFilter filter, uint8_t *out);
