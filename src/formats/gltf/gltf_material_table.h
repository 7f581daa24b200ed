/* gltf_material_table.h: which field of a material each property of glTF's material extensions is.
 * Reading, writing and animation pointers all follow it. The fields' defaults are glTF's. */
#pragma once

#include "assets/material.h"

typedef struct {
    const char *extension, *key;
    const char *field_key;
} ExtensionProperty;

/* Those of one extension stand together. */
extern const ExtensionProperty gltf_material_table[];
extern const size_t gltf_material_table_count;

static inline const Field *extension_property_field(const ExtensionProperty *property)
{
    return fields_find(&material_fields, bytes_of(property->field_key));
}

/* What glTF's value is multiplied by: its angles are in radians. */
static inline float extension_property_unit(const Field *field)
{
    return field->unit && strcmp(field->unit, "°") == 0 ? 180 / GLM_PIf : 1;
}

static inline MapKind map_kind_of(const Field *field)
{
    return (MapKind)((field->offset - offsetof(Material, maps)) / sizeof(TextureMap));
}
