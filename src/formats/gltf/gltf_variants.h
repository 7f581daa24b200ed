/* gltf_variants.h: KHR_materials_variants, in which a model names its colourways. */
#pragma once

#include "formats/gltf/gltf_reader.h"

void gltf_read_variant_names(Gltf *gltf);

/* For a ModelPart. */
const int32_t *gltf_read_variant_materials(Gltf *gltf, const Json *primitive);
