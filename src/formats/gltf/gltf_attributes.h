/* gltf_attributes.h: a primitive's indices and vertex attributes, plain or from Draco, as arrays
 * that keep Geometry's promises. */
#pragma once

#include "formats/gltf/gltf_reader.h"

typedef enum {
    ROLE_INDICES,
    ROLE_POSITION,
    ROLE_NORMAL,
    ROLE_TANGENT,
    ROLE_UV,
    ROLE_COLOR,
    ROLE_JOINTS, /* four floats a vertex, as are the weights */
    ROLE_WEIGHTS,
    ROLE_DELTA,   /* of a morph target */
    ROLE_NUMBERS, /* of an animation: all its floats in a row, and counted one by one */
    ROLE_CUSTOM,  /* one to four numbers of any value */
} AttributeRole;

typedef struct {
    const Json *json, *attributes;
    const Json *draco_ids; /* NULL unless it is compressed */
    DracoMesh draco;
    uint32_t vertex_count; /* 0 until the positions have been read */
} Primitive;

/* A primitive that was opened must be closed. */
bool primitive_open(Gltf *gltf, const Json *json, Primitive *primitive);
void primitive_close(Gltf *gltf, Primitive *primitive);

/* `name` is glTF's, such as "TEXCOORD_0". Read the positions first. The items are NULL if the
 * primitive lacks them, and after a fault. */
GltfArray primitive_read_attribute(Gltf *gltf, Primitive *primitive, const char *name,
                                   AttributeRole role);

/* All that Firefly has no use for, interleaved. */
CustomAttributes primitive_read_custom(Gltf *gltf, Primitive *primitive);

/* Every index is below the vertex count. A primitive without any gets 0, 1, 2 and so on. */
GltfArray primitive_read_indices(Gltf *gltf, Primitive *primitive);

/* The same for one of the primitive's morph targets. They last until the import ends. */
const Vec3 *primitive_read_deltas(Gltf *gltf, const Primitive *primitive, const Json *target,
                                  const char *name);

/* An accessor as ROLE_NUMBERS. */
GltfArray gltf_read_numbers(Gltf *gltf, int32_t index);
