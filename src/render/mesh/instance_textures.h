/* instance_textures.h: the textures from which mesh.vert.glsl finds its instance and its pose. */
#pragma once

#include "render/gpu/gpu.h"
#include "render/mesh/instance_table.h"

/* A long array, folded into rows. A zeroed one is empty. */
typedef struct {
    GLuint name;
    int row_count;
} ArrayTexture;

/* Uploads and binds texels of one or four 32-bit words. */
void array_texture_upload(ArrayTexture *texture, const Gpu *gpu, TextureUnit unit,
                          const void *texels, size_t count, int width);

/* Uploads the matrices and ids that instance_table_update last found changed, and binds them. */
void instance_texture_update(ArrayTexture *texture, const Gpu *gpu, const InstanceTable *instances,
                             const Frame *frame);

/* Uploads a draw list's slots, and binds them. It has the first `kept_count` already. */
void slot_texture_upload(ArrayTexture *texture, const Gpu *gpu, const U32Array *slots,
                         size_t kept_count);

typedef struct {
    ArrayTexture texture;
    uint32_t revision;
} PoseTexture;

/* Uploads the frame's poses if they have changed, and binds them. */
void pose_texture_update(PoseTexture *poses, const Gpu *gpu, const Frame *frame);

/* The id texture holds -2 - id where an object is selected, which is how the outline finds it
 * without a look-up. This converts in both directions. */
static inline int32_t id_toggle_selected(int32_t id)
{
    return (int32_t)(~(uint32_t)id - 1);
}
