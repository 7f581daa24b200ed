/* gltf_writer.h: the state of one glTF export. Each of glTF's lists grows as text of its own, so
 * that writing an item of one can add to another. */
#pragma once

#include "base/json/json_writer.h"
#include "formats/export_job.h"
#include "formats/gltf/gltf_constants.h"

typedef struct {
    Buffer text;
    JsonWriter json;
    uint32_t count;
} GltfSection;

typedef struct {
    ExportJob *job;
    const Model *model;
    bool is_glb;
    Buffer binary;
    GltfSection accessors, views, meshes, materials, textures, samplers, images, skins, animations;
    ARRAY(const char *) extensions;
    bool needs_webp, needs_basis;

    /* What has been written already. Each holds 1 + an index into its section. */
    IdMap accessor_by_array, mesh_by_index, image_by_index, sampler_by_settings, texture_by_parts;
    IdMap animated;             /* see gltf_is_animated */
    bool uses_default_material; /* which then follows the model's own */
} GltfWriter;

/* Begins an object in `section`, whose index is then `count - 1`. The caller ends it. */
JsonWriter *gltf_begin_item(GltfSection *section);

/* Begins the object of an extension, within "extensions", and notes that the file uses it. */
void gltf_begin_extension(GltfWriter *writer, JsonWriter *json, const char *name);

/* Into the open object, if the model's item `index` has any. */
void gltf_write_extras_of(const GltfWriter *writer, JsonWriter *json, ExtrasOwner owner,
                          uint32_t index);

/* Adds a buffer view, and returns its bytes for the caller to fill. `target` may be 0. */
uint8_t *gltf_add_view(GltfWriter *writer, size_t size, int target);
uint8_t *gltf_add_strided_view(GltfWriter *writer, size_t size, size_t stride); /* of vertices */

/* Describes the buffer view that was added last. The caller ends the object. */
JsonWriter *gltf_begin_accessor(GltfWriter *writer, ScalarType type, uint32_t width,
                                uint32_t count);
void gltf_write_bounds(JsonWriter *json, const Vec3 *positions, uint32_t count);

/* For `accessor_by_array`. `kind` tells apart what is made from one array. */
static inline Id gltf_array_key(const void *items, uint32_t count, uint32_t kind)
{
    return id_derive((uintptr_t)items, (Id)count << 8 | kind);
}

/* Returns an accessor, for numbers that are no vertex's. The array must last as long as the writer.
 */
uint32_t gltf_write_floats(GltfWriter *writer, const float *values, uint32_t width, uint32_t count,
                           bool are_times);

/* Whether a clip drives one member of one of the model's materials. The object that holds such a
 * property must be written, even at its defaults. */
static inline bool gltf_is_animated(const GltfWriter *writer, const void *member)
{
    return id_map_get(&writer->animated, (uintptr_t)member);
}

/* Writes the member unless it has the value that glTF assumes. */
void gltf_write_number(JsonWriter *json, const char *key, float value, float assumed);
void gltf_write_numbers(JsonWriter *json, const char *key, const float *values,
                        const float *assumed, size_t count);

/* Returns the index in the file of the model's mesh, or MODEL_NONE if it has nothing to draw. */
int32_t gltf_write_mesh(GltfWriter *writer, int32_t mesh);

/* After the meshes. The model's materials keep their indices. */
void gltf_write_materials(GltfWriter *writer);

/* For a primitive of a mesh with a rig: the members of "attributes", and the member "targets". */
void gltf_write_influences(GltfWriter *writer, const Geometry *geometry);
void gltf_write_targets(GltfWriter *writer, const Geometry *geometry, uint32_t target_count);

/* Returns its index. */
uint32_t gltf_write_skin(GltfWriter *writer, int32_t mesh);

/* Before the materials. `listed_as` has the outer node of each that is written as two. */
void gltf_write_animations(GltfWriter *writer, const int32_t *listed_as);
