/* gltf_writer.h: the state of one glTF export. Each of glTF's lists grows as text of its own, so
 * that writing an item of one can add to another. */
#pragma once

#include "base/json/json_writer.h"
#include "formats/export_job.h"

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
    GltfSection accessors, views, meshes, materials, textures, samplers, images;
    ARRAY(const char *) extensions;
    bool needs_webp;

    /* What has been written already. Each holds 1 + an index into its section. */
    IdMap accessor_by_array, mesh_by_index, image_by_index, sampler_by_settings, texture_by_parts;
    bool uses_default_material; /* which then follows the model's own */
} GltfWriter;

/* Begins an object in `section`, whose index is then `count - 1`. The caller ends it. */
JsonWriter *gltf_begin_item(GltfSection *section);

/* Begins the object of an extension, within "extensions", and notes that the file uses it. */
void gltf_begin_extension(GltfWriter *writer, JsonWriter *json, const char *name);

/* Adds a buffer view, and returns its bytes for the caller to fill. `target` may be 0. */
uint8_t *gltf_add_view(GltfWriter *writer, size_t size, int target);

/* Writes the member unless it has the value that glTF assumes. */
void gltf_write_number(JsonWriter *json, const char *key, float value, float assumed);
void gltf_write_numbers(JsonWriter *json, const char *key, const float *values,
                        const float *assumed, size_t count);

/* Returns the index in the file of the model's mesh, or MODEL_NONE if it has nothing to draw. */
int32_t gltf_write_mesh(GltfWriter *writer, int32_t mesh);

/* After the meshes. The model's materials keep their indices. */
void gltf_write_materials(GltfWriter *writer);
