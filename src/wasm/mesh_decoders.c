#include "wasm/mesh_decoders.h"

static bool draco_open(Bytes compressed, DracoMesh *mesh)
{
    uint32_t counts[2] = {0};
    bool ok = host_draco_open(compressed.data, compressed.size, counts);
    *mesh = (DracoMesh){.vertex_count = counts[0], .index_count = counts[1]};
    return ok;
}

static void draco_read_indices(const DracoMesh *mesh, uint32_t *out)
{
    (void)mesh;
    host_draco_read_indices(out);
}

static bool draco_read_attribute(const DracoMesh *mesh, uint32_t id, ScalarType type,
                                 uint32_t width, void *out)
{
    (void)mesh;
    return host_draco_read_attribute(id, type, width, out);
}

static void draco_close(DracoMesh *mesh)
{
    host_draco_close();
    *mesh = (DracoMesh){0};
}

const DracoDecoder wasm_draco = {draco_open, draco_read_indices, draco_read_attribute, draco_close};

bool wasm_decode_meshopt(const MeshoptStream *stream, uint8_t *out)
{
    return host_decode_meshopt(stream->bytes.data, stream->bytes.size, stream->count,
                               stream->stride, stream->mode, stream->filter, out);
}
