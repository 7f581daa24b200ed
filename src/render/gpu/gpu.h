/* gpu.h: what the device can do, and the GL chores that every pass shares. */
#pragma once

#include "assets/image.h"
#include "base/error.h"
#include "render/gpu/transfer.h"

typedef struct {
    bool is_software; /* there is no GPU: the processor plays its part */
    int max_texture_size;
    float max_anisotropy; /* 0 if it is not to be used */
    bool has_multi_draw;
    bool links_in_parallel;    /* and can say whether it has finished */
    uint32_t max_draw_indices; /* of one call; a multiple of 6 */

    /* What radiance is drawn into: RGBA16F where the device allows, and else 8-bit sRGB, in which
     * white stands for `radiance_range`. */
    GLenum radiance_format;
    float radiance_range;

    bool is_lost; /* the context is gone, so deleting its objects must do nothing */
    bool has_blocks[BLOCK_FORMAT_COUNT];
} Gpu;

/* Each sampler in the shaders has a texture unit of its own, so passes need not restore any. */
/* WebGL2 promises a shader 16 samplers. Lighting takes the rest, and baked light two of these. */
enum { MAX_SAMPLERS = 16, MAX_BOUND_MAPS = 9 };

typedef enum {
    UNIT_FIRST_MAP, /* those that a material has, in the order of their kinds */
    UNIT_SLOTS = MAX_BOUND_MAPS,
    UNIT_INSTANCES,
    UNIT_POSES,
    UNIT_DEFORMABLE,
    UNIT_PANORAMA,
    UNIT_SKY,
    UNIT_REFLECTANCE,
    UNIT_LIGHTS,
    UNIT_LIGHT_MASKS,
    UNIT_SHADOW_DEPTHS,
    UNIT_SHADOW_TESTS,
    UNIT_BACKDROP,
    UNIT_IMAGE,
    UNIT_DEPTH,
    UNIT_IDS,
    UNIT_HISTORY,
    UNIT_GROUND,
    UNIT_PROBES,
    UNIT_REFLECTION,
    UNIT_BLOOM,
    UNIT_UPLOAD, /* no shader reads it */
} TextureUnit;

/* Zero means off. Colours that blend are premultiplied. */
typedef struct {
    bool tests_depth, writes_depth, blends;
} GpuState;

/* Long arrays are folded into textures of this width, which every device allows. */
enum { GPU_ROW_TEXELS = 2048 };

bool gpu_init(Gpu *gpu, Error *error);

/* False from the moment that the context is lost, which is before the host hears of it. */
bool gpu_has_context(void);

/* It also turns face culling off. */
void gpu_set_state(GpuState state);
void gpu_bind_texture(TextureUnit unit, GLuint texture);
void gpu_bind_cube(TextureUnit unit, GLuint cube);

/* For a program with fullscreen.vert.glsl. */
void gpu_draw_fullscreen(void);

/* An empty texture, clamped at its edges, and left bound for uploading. `filter` is GL_NEAREST,
 * GL_LINEAR, or GL_LINEAR_MIPMAP_LINEAR for one with all its mip levels. */
GLuint gpu_create_texture(GLenum format, int width, int height, GLenum filter);

/* Left bound. Any of the attachments may be 0. */
GLuint gpu_create_framebuffer(GLuint color, GLuint ids, GLuint depth);

/* Whether draws into the bound framebuffer reach its id attachment too. */
void gpu_write_ids(bool writes);

/* Each accepts 0, and leaves 0. */
void gpu_delete_texture(const Gpu *gpu, GLuint *texture);
void gpu_delete_framebuffer(const Gpu *gpu, GLuint *framebuffer);
void gpu_delete_buffer(const Gpu *gpu, GLuint *buffer);
void gpu_delete_vertex_array(const Gpu *gpu, GLuint *vertex_array);
void gpu_delete_sampler(const Gpu *gpu, GLuint *sampler);

/* `count` draws from the bound index buffer in one call. Only if `has_multi_draw`. */
void gpu_multi_draw(GLenum mode, const GLsizei *index_counts, const void *const *offsets,
                    GLsizei count);

/* GL takes an offset into a buffer in the guise of a pointer. */
static inline const void *gpu_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}
