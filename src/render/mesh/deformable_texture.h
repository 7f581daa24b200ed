/* deformable_texture.h: a geometry's bound vertices, influences and morph deltas, as deform.glsl
 * reads them. Attributes could hold only a fixed few of each for a vertex; a texture holds any. */
#pragma once

#include "render/mesh/instance_textures.h"

/* It has no name if the device allows no texture so large. The default pose is then drawn. */
ArrayTexture deformable_texture_create(const Gpu *gpu, const Geometry *geometry);
