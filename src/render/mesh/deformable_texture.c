#include "render/mesh/deformable_texture.h"

typedef union {
    struct {
        Vec3 vector;
        uint32_t number;
    };
    Vec4 tangent;
    Influence influences[2];
} Texel;

/* Appends the vertex's lists, and fills in its three texels. */
static size_t write_vertex(const Deformable *d, uint32_t v, Texel *texels, size_t end)
{
    Texel *own = &texels[3 * (size_t)v];
    own[0] = (Texel){{d->positions[v], (uint32_t)end}};
    uint32_t count = d->first_influence[v + 1] - d->first_influence[v];
    for (uint32_t i = 0; i < count; i++)
        texels[end + i / 2].influences[i % 2] = d->influences[d->first_influence[v] + i];
    end += (count + 1) / 2;

    own[1] = (Texel){{d->normals ? d->normals[v] : VEC3(0, 0, 0), (uint32_t)end}};
    own[2].tangent = d->tangents ? d->tangents[v] : VEC4(0, 0, 0, 0);
    for (uint32_t i = d->first_delta[v]; i < d->first_delta[v + 1]; i++) {
        texels[end++] = (Texel){{d->deltas[i].position, d->deltas[i].target}};
        texels[end++].vector = d->deltas[i].normal;
        texels[end++].vector = d->deltas[i].tangent;
    }
    return end;
}

ArrayTexture deformable_texture_create(const Gpu *gpu, const Geometry *geometry)
{
    const Deformable *d = &geometry->deformable;
    uint64_t count = geometry->vertex_count;
    uint64_t most = 3 * count + 1 + (d->influence_count + count) / 2 + 3 * (uint64_t)d->delta_count;
    ArrayTexture texture = {0};
    if (most > (uint64_t)gpu->max_texture_size * GPU_ROW_TEXELS)
        return texture;

    Texel *texels = NEW(Texel, (size_t)most);
    size_t end = 3 * (size_t)count + 1;
    for (uint32_t v = 0; v < count; v++)
        end = write_vertex(d, v, texels, end);
    texels[3 * count].number = (uint32_t)end;
    array_texture_upload(&texture, gpu, UNIT_DEFORMABLE, texels, end, 4);
    memory_free(texels);
    return texture;
}
