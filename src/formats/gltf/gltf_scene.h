/* gltf_scene.h: the nodes and meshes that a file's default scene shows. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Fills the model's nodes, meshes, parts and clips. Buffers and materials must have been read. */
void gltf_read_scene(Gltf *gltf);
