/* gltf_writer.h: the state of one glTF export. Each of glTF's lists grows as text of its own, so
 * that writing an item of one can add to another. */
#pragma once

#include "base/json/json_writer.h"
#include "formats/export_job.h"
#include "formats/gltf/gltf_constants.h"
#include "formats/gltf/write/gltf_storage.h"

typedef struct {
    Buffer text;
    JsonWriter json;
    uint32_t count;
} GltfSection;

/* A buffer view. With meshopt, one holds all the arrays that are alike, until they are compressed.
 */
typedef struct {
    size_t offset, size; /* in the binary data */
    size_t stride;
    int target;
    Buffer plain;
    MeshoptStream stream; /* its stride is 0 if the view is not compressed */
    Quantity quantity;
} GltfView;

/* An attribute of a primitive, on its way to becoming an accessor. */
typedef struct {
    const char *name;
    Elements elements;
    Storage storage;
} GltfAttribute;

typedef ARRAY(GltfAttribute) GltfAttributes;

/* The grid that a mesh's positions are rounded to. */
typedef struct {
    Box bounds;
    float step;
} GltfGrid;

typedef struct {
    ExportJob *job;
    const Model *model;
    bool is_glb;
    Buffer binary;
    ARRAY(GltfView) views;
    GltfSection accessors, meshes, materials, textures, samplers, images, skins, animations;
    ARRAY(const char *) extensions;
    ARRAY(const char *) required_extensions;
    const GltfGrid *grids; /* for each mesh, if the file is compressed */

    /* What has been written already. Each holds 1 + an index into its section. */
    IdMap accessor_by_array, mesh_by_index, image_by_index, sampler_by_settings, texture_by_parts;
    IdMap view_by_layout, skin_by_content, influences_by_array, text_by_key;
    ARRAY(const float *) influences;
    ARRAY(const char *) texts;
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

/* JSON that several primitives repeat. Keeping empties `text`, and NULL is recalled until then. */
void gltf_keep_text(GltfWriter *writer, Id key, Buffer *text);
const char *gltf_recall_text(const GltfWriter *writer, Id key);

/* Notes that a reader cannot do without it. */
void gltf_require_extension(GltfWriter *writer, const char *name);

static inline bool gltf_is_compressed(const GltfWriter *writer)
{
    return writer->job->options.compression != COMPRESS_NONE;
}

static inline bool gltf_has_meshopt(const GltfWriter *writer)
{
    return writer->job->options.compression == COMPRESS_MESHOPT;
}

/* Adds a buffer view that is never compressed, and returns its index. */
uint32_t gltf_add_view(GltfWriter *writer, Bytes content);

/* Begins one that has no data yet. The caller ends the object. */
JsonWriter *gltf_begin_accessor(GltfWriter *writer, Storage storage, uint32_t width,
                                uint32_t count);
void gltf_write_bounds(JsonWriter *json, Elements elements, Storage storage);

/* For `accessor_by_array`. `kind` tells apart what is made from one array. */
static inline Id gltf_array_key(const void *items, uint32_t count, uint32_t kind)
{
    return id_derive((uintptr_t)items, (Id)count << 32 | kind);
}

/* These return an accessor, and write each array once. It must last as long as the writer. */
uint32_t gltf_write_elements(GltfWriter *writer, Elements elements, Storage storage, int target);
uint32_t gltf_write_indices(GltfWriter *writer, const Geometry *geometry);

/* The members "bufferViews" and "buffers", once all the data is there. */
void gltf_write_buffers(GltfWriter *writer, JsonWriter *json);

/* How the keys of a curve are stored, and what is like them. */
Storage gltf_key_storage(const GltfWriter *writer, Elements elements, bool is_rotation);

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

/* The members "attributes", "indices" and "extensions" of a primitive, the last left open. False,
 * with nothing written, if Draco fails. */
bool gltf_write_draco(GltfWriter *writer, const Geometry *geometry,
                      const GltfAttributes *attributes, GltfGrid grid);

/* For a primitive of a mesh with a rig: more attributes, and the member "targets". */
void gltf_list_influences(GltfWriter *writer, const Geometry *geometry, GltfAttributes *attributes);
void gltf_write_targets(GltfWriter *writer, const Geometry *geometry, uint32_t target_count,
                        float step);

/* The extension of a holder, whose instances are chained from the node `first`. */
void gltf_write_instances(GltfWriter *writer, JsonWriter *json, int32_t first, const int32_t *next);

/* Its extras, with the instances' names unless they only count. */
void gltf_write_instance_names(GltfWriter *writer, JsonWriter *json, const ModelNode *holder,
                               int32_t first, const int32_t *next);

/* Returns its index. */
uint32_t gltf_write_skin(GltfWriter *writer, int32_t mesh);

/* Before the materials. `listed_as` has the outer node of each that is written as two. */
void gltf_write_animations(GltfWriter *writer, const int32_t *listed_as);
