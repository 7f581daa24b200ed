/* gltf_pointer.h: which of glTF's properties is which of Firefly's fields, for the reader and the
 * writer of animations. KHR_animation_pointer names a property by a JSON pointer, such as
 * "/materials/2/emissiveFactor". */
#pragma once

#include "assets/material.h"
#include "base/arena.h"

typedef enum { OWNER_NODE, OWNER_MATERIAL, OWNER_LIGHT, OWNER_CAMERA, OWNER_MESH } PropertyOwner;

typedef struct {
    PropertyOwner owner;
    const char *path; /* below the owner. A node's is also a channel's "path" */
    const char *field;
    uint32_t width; /* 0 for morph weights, which are as many as the targets */
    float scale;    /* from glTF's unit to ours */
} GltfProperty;

/* False if Firefly has no such field. The strings last as long as `arena`. */
bool gltf_pointer_read(const char *pointer, Arena *arena, GltfProperty *property, uint32_t *index);

/* False if glTF has no such property. */
bool gltf_property_of_field(const char *field, Arena *arena, GltfProperty *property);

const char *gltf_pointer_write(const GltfProperty *property, uint32_t index, Arena *arena);

/* Where a material has the map of that MapKind. */
const char *gltf_map_path(MapKind kind, Arena *arena);
