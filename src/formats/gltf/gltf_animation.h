/* gltf_animation.h: a file's animations to the model's clips. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Where the scene's reader has put things. MODEL_NONE stands for what is not shown. */
typedef struct {
    const int32_t *node_by_file_node;
    const int32_t *file_mesh_by_mesh;
} GltfPlaces;

/* The model must have its nodes, meshes and materials. */
void gltf_read_animations(Gltf *gltf, GltfPlaces places);
