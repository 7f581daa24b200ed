/* gltf_material.h: glTF's materials, with the textures and images that they use. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Fills the model's materials, which keep their indices. */
void gltf_read_materials(Gltf *gltf);

/* For a primitive that names none, glTF's default material is added after the others. */
int32_t gltf_material_of(Gltf *gltf, const Json *primitive);
