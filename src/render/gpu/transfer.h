/* transfer.h: the GL calls that take a pointer into the heap.
 *
 * Emscripten 3 hands WebGL such a pointer as a signed offset, which is negative past 2 GB. So in
 * the page these go to WebGL directly, with a view of just the bytes concerned. */
#pragma once

#include "base/base.h"

#include <GLES3/gl3.h>

typedef struct {
    int x, y, width, height;
} TexelRange;

/* For the buffer that is bound to `target`. The first gives it new storage. */
void gpu_fill_buffer(GLenum target, const void *data, size_t size, GLenum usage);
void gpu_write_buffer(GLenum target, size_t offset, const void *data, size_t size);

/* For the bound 2D texture. `type` is GL_UNSIGNED_BYTE, or one of 32 bits. */
void gpu_write_texels(int level, TexelRange range, GLenum layout, GLenum type, const void *data);
void gpu_write_blocks(int level, TexelRange range, GLenum format, const void *data, size_t size);

/* From the bound framebuffer. */
void gpu_read_texels(TexelRange range, GLenum layout, GLenum type, void *data);
