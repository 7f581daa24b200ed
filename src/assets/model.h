/* model.h: a whole model as flat, index-linked data. Importers make one and exporters take one.
 * It knows no entities, ids or GPU.
 *
 * A reference to another array is its index, or MODEL_NONE. Names are UTF-8, and never NULL. */
#pragma once

#include "assets/geometry.h"
#include "assets/image.h"
#include "assets/lens.h"
#include "assets/light.h"
#include "assets/material.h"
#include "math/pose.h"

enum { MODEL_NONE = -1 };

typedef struct {
    const char *name;
    EncodedImage encoded;
} ModelImage;

typedef struct {
    const char *name;
    Material values; /* a map's `image` is 1 + an index into the model's images, or 0 */
} ModelMaterial;

typedef struct {
    int32_t geometry;
    int32_t material; /* MODEL_NONE draws with material_defaults */
} ModelPart;

typedef struct {
    const char *name;
    uint32_t first_part, part_count;
} ModelMesh;

typedef struct {
    const char *name;
    int32_t parent; /* an earlier node; siblings stand in their order */
    int32_t mesh, light, lens;
    Pose pose;
    bool is_numbered_copy; /* its name only counts it among the instances of one mesh */
} ModelNode;

/* All the arrays, and all they point to, share one lifetime: that of whoever made the model. */
typedef struct {
    ModelNode *nodes;
    ModelMesh *meshes;
    ModelPart *parts;
    Geometry *geometries;
    ModelMaterial *materials;
    ModelImage *images;
    Light *lights;
    Lens *lenses;
    uint32_t node_count, mesh_count, part_count, geometry_count;
    uint32_t material_count, image_count, light_count, lens_count;
} Model;

/* Equal for models with equal content, wherever their files lay. */
uint64_t model_hash(const Model *model);

/* Around the geometries' own boxes, so it is quick and may be loose under rotation. */
Box model_rough_bounds(const Model *model);
