/* library.h: the meshes, materials and images that a scene draws with.
 *
 * Documents name assets by Id. Frames name them by handle: a small index that stays valid for the
 * library's life, so a renderer can keep its GPU copies in plain arrays. An id gets its handle the
 * first time it is mentioned, loaded or not. A reference to a missing asset therefore needs no
 * special case, and starts to work when the asset arrives. */
#pragma once

#include "assets/animation/rig.h"
#include "assets/image.h"
#include "assets/material.h"
#include "assets/metadata.h"

/* Index 0 is no geometry, no image, and the default material. */
typedef struct {
    uint32_t index;
} GeometryHandle;

typedef struct {
    uint32_t index;
} MaterialHandle;

typedef struct {
    uint32_t index;
} ImageHandle;

/* In each asset, `revision` is the library's revision when that asset last changed. */
typedef struct {
    Geometry data; /* its arrays belong to whoever set it; no indices means that it is absent */
    uint32_t revision;
    GeometryHandle coarser; /* its next level of detail, if it has one */
    float error;            /* of such a level: how far it may lie from the original, as a share of
                               that one's longest side */
} GeometryAsset;

typedef struct {
    Id id;
    Material values;
    ImageHandle images[MAP_COUNT]; /* those of values.maps */
    uint32_t revision;
} MaterialAsset;

typedef struct {
    Id id;
    const char *name; /* borrowed, as `encoded` is; NULL while the image is absent */
    EncodedImage encoded;
    Pixels pixels; /* owned. While `pixels.data` is NULL, draw as if there were no image */
    uint32_t revision;
} ImageAsset;

typedef struct {
    GeometryHandle geometry;
    Id material; /* the one it came with; an object may choose another */

    /* How many earlier parts the model has lost to new versions; see mesh_part_slot. */
    uint32_t retired_before;
    const Id *variant_materials; /* NULL, or one for each of its mesh's variants; 0 is `material` */
} MeshPart;

typedef struct {
    Id id;
    Id model;         /* the asset it came from; 0 for a built-in shape */
    const char *name; /* borrowed, as `parts` is */
    const MeshPart *parts;
    uint32_t part_count;
    const Rig *rig;                   /* borrowed too; NULL unless it has joints or morph targets */
    const Metadata *metadata;         /* its model's, or NULL */
    const char *const *variant_names; /* its model's too */
    uint32_t variant_count;
    Id original; /* the mesh that this is an altered copy of, or 0 */
} Mesh;

/* Where an object's list of materials has its choice for this part. A retired part keeps its slot,
 * so that the choices after it stay put. `mesh` may be NULL. */
static inline uint32_t mesh_part_slot(const Mesh *mesh, uint32_t part)
{
    return mesh && part < mesh->part_count ? part + mesh->parts[part].retired_before : part;
}

/* Read it directly; change it through the functions. */
typedef struct {
    ARRAY(GeometryAsset) geometries;
    ARRAY(MaterialAsset) materials;
    ARRAY(ImageAsset) images;
    ARRAY(Mesh) meshes;
    IdMap geometry_by_id, material_by_id, image_by_id, mesh_by_id;
    ARRAY(const char *) extras;
    IdMap extras_by_key; /* 1 + an index into `extras` */
    ARRAY(char *) missing_names;
    IdMap missing_name_by_id; /* 1 + an index into `missing_names` */
    uint32_t revision;        /* counts every change */
    uint32_t mesh_revision;   /* counts the meshes that were replaced or removed */
    IdMap new_meshes;         /* a set: those that have come since its owner last emptied it */
    bool has_had_rigs;
} Library;

void library_init(Library *library);
void library_free(Library *library);

GeometryHandle library_set_geometry(Library *library, Id id, const Geometry *geometry);
void library_clear_geometry(Library *library, GeometryHandle handle);

/* Makes `coarser` the next level of detail after `finer`, until either is set again. */
void library_link_geometry(Library *library, GeometryHandle finer, GeometryHandle coarser,
                           float error);

void library_set_mesh(Library *library, const Mesh *mesh);
void library_remove_mesh(Library *library, Id id);

/* NULL if it is absent. The pointer lasts until the next library_set_mesh. */
const Mesh *library_find_mesh(const Library *library, Id id);

/* A material has the default values until it is set. */
MaterialHandle library_material_handle(Library *library, Id id);
MaterialHandle library_set_material(Library *library, Id id, const Material *values);

ImageHandle library_image_handle(Library *library, Id id);

/* Drops any pixels that the image had. A NULL `name` makes it absent. */
ImageHandle library_set_image(Library *library, Id id, const char *name, EncodedImage encoded);

/* Takes ownership of `pixels.data`, which is as the decoder gave it, and turns it upright. */
void library_set_pixels(Library *library, ImageHandle handle, Pixels pixels);

/* They must be RGBA8. */
void library_halve_pixels(Library *library, ImageHandle handle);

/* By extras_key. The JSON text is borrowed, and NULL where there is none. */
const char *library_extras(const Library *library, Id key);
void library_set_extras(Library *library, Id key, const char *json);

/* What an asset of any kind was called, for messages about a reference that leads nowhere. NULL if
 * that is not known. The name stays when the asset returns, so look for the asset first. */
const char *library_missing_name(const Library *library, Id id);
void library_set_missing_name(Library *library, Id id, const char *name);

static inline const Geometry *library_geometry(const Library *library, GeometryHandle handle)
{
    return &library->geometries.items[handle.index].data;
}

static inline const MaterialAsset *library_material(const Library *library, MaterialHandle handle)
{
    return &library->materials.items[handle.index];
}

static inline const ImageAsset *library_image(const Library *library, ImageHandle handle)
{
    return &library->images.items[handle.index];
}
