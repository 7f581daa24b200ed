/* threemf.h: a 3MF file while it is read, after the 3MF Consortium's core specification and its
 * extensions for materials and production.
 *
 * It is a zip of XML *parts*. Each lists resources by number: groups of colours or UVs, textures,
 * and objects. An object is a mesh, or places other objects. The root part's build places the first
 * ones. */
#pragma once

#include "formats/file_list.h"
#include "formats/mesh/model_builder.h"
#include "formats/mesh/polygons.h"
#include "formats/side_files/side_files.h"

/* 3MF has +Z up. */
static inline Vec3 threemf_to_y_up(Vec3 p)
{
    return VEC3(p.x, p.z, 0 - p.y);
}

static inline Vec3 threemf_from_y_up(Vec3 p)
{
    return VEC3(p.x, 0 - p.z, p.y);
}

/* A component, or an item of the build. */
typedef struct {
    uint32_t part, object;
    Mat4 matrix;
    Dvec3 origin; /* the matrix's own, but exact */
} Placing;

typedef ARRAY(Placing) Placings;

typedef enum {
    RESOURCE_OTHER,
    RESOURCE_OBJECT,    /* its range is of `placings` */
    RESOURCE_MATERIALS, /* of the model's materials */
    RESOURCE_COLORS,    /* of `colors` */
    RESOURCE_UVS,       /* of `uvs` */
    RESOURCE_LAYERS,    /* of `picks`, which are entries of the layer that is shown */
    RESOURCE_TEXTURE,
} ResourceKind;

typedef struct {
    ResourceKind kind;
    uint32_t first, count;
    const char *name;
    int32_t mesh, material;
    uint32_t layer, layer_group; /* the one layer that is shown, and 1 + its group's index */
} Resource;

typedef struct {
    ModelBuilder builder;
    SideFiles *side;
    const FileList *files;
    IdMap file_by_path; /* 1 + an index */
    IdMap image_by_file;
    Arena arena;

    U32Array parts; /* the files that are to be read, the root first */
    IdMap is_listed;
    ARRAY(Resource) resources;
    IdMap resource_by_id; /* 1 + an index */
    Placings placings, build;
    Floats colors, uvs; /* the first of each is for corners that have none */
    U32Array picks;
    int32_t plain_material, color_material; /* MODEL_NONE until one is needed */
} Package;

static inline Id resource_key(uint32_t part, uint32_t id)
{
    return (Id)part << 32 | id;
}

/* NULL if it is absent. Prefixes do not count. */
const char *xml_attribute(const char *const *attributes, const char *name);

/* By a path as a part spells it. */
bool package_find_file(Package *package, const char *path, uint32_t *file, Error *error);

/* The same, and lists it among the parts. */
bool package_want_part(Package *package, const char *path, uint32_t *file, Error *error);

/* threemf_part.c: reads its resources, and the build if it is the root. */
bool threemf_read_part(Package *package, uint32_t file, Error *error);
