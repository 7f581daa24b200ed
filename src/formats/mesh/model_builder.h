/* model_builder.h: a Model that grows as a file is read. */
#pragma once

#include "formats/imported_model.h"

/* Give it `out` and `file_name`, and leave the rest zero. */
typedef struct {
    ImportedModel *out;
    const char *file_name;
    ARRAY(ModelNode) nodes;
    ARRAY(ModelMesh) meshes;
    ARRAY(ModelPart) parts;
    ARRAY(Geometry) geometries;
    ARRAY(ModelMaterial) materials;
    ARRAY(Light) lights;
    ARRAY(Lens) lenses;
    ARRAY(ModelClip) clips;
} ModelBuilder;

/* `text` made fit to be a name, or `fallback` if nothing is left of it. */
const char *builder_name(ModelBuilder *builder, Bytes text, const char *fallback);

/* The file's name without its extension. */
const char *builder_title(ModelBuilder *builder);

/* These return an index. */
int32_t builder_add_node(ModelBuilder *builder, const char *name, int32_t parent, int32_t mesh);
int32_t builder_add_mesh(ModelBuilder *builder, const char *name);
int32_t builder_add_material(ModelBuilder *builder, const char *name, Material values);

/* To the newest mesh. It finds the geometry's bounds. */
void builder_add_part(ModelBuilder *builder, Geometry geometry, int32_t material);

/* Puts the file's name before the message. */
void builder_warn(ModelBuilder *builder, const char *format, ...) PRINTF_LIKE(2);

/* Hands all to `out`. Call it after a failure too, since `out` then frees it. */
void builder_finish(ModelBuilder *builder);
