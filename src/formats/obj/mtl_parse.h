/* mtl_parse.h: the text of an MTL file to what it says, not yet interpreted. */
#pragma once

#include "base/arena.h"
#include "base/warnings.h"
#include "math/linear.h"

typedef enum {
    MTL_AMBIENT,
    MTL_DIFFUSE,
    MTL_SPECULAR,
    MTL_EMISSIVE,
    MTL_SHININESS,
    MTL_REFRACTION,
    MTL_OPACITY,
    MTL_TRANSPARENCY,
    MTL_TRANSMISSION,
    MTL_ILLUMINATION,
    MTL_ROUGHNESS,
    MTL_METALLIC,
    MTL_CLEARCOAT,
    MTL_CLEARCOAT_ROUGHNESS,
    MTL_SHEEN,
    MTL_ANISOTROPY,
    MTL_NORMAL,
    MTL_BUMP,
    MTL_DISPLACEMENT,
    MTL_REFLECTION,
    MTL_DECAL,
    MTL_PROPERTY_COUNT
} MtlProperty;

typedef struct {
    const char *keyword; /* as the specification spells it */
    const char *file;
    Vec2 scale, offset;
    float bump_multiplier;
    bool is_clamped;
} MtlMap;

/* Blender gives some keys a meaning of its own, and Firefly needs no forgiving. */
typedef enum { MTL_BY_OTHER, MTL_BY_BLENDER, MTL_BY_FIREFLY } MtlAuthor;

typedef struct {
    const char *name;
    MtlAuthor author;
    bool has[MTL_PROPERTY_COUNT];
    Vec3 values[MTL_PROPERTY_COUNT];        /* a single number is repeated */
    const MtlMap *maps[MTL_PROPERTY_COUNT]; /* or NULL */
} MtlMaterial;

typedef ARRAY(MtlMaterial) MtlMaterials;

/* Appends to `materials`; their names and maps live in `arena`. A line that makes no sense is
 * skipped with a warning. */
void mtl_parse(Bytes file, const char *file_name, Arena *arena, MtlMaterials *materials,
               Warnings *warnings);
