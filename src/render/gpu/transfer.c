#include "render/gpu/transfer.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

/* clang-format off */
EM_JS(void, gpu_fill_buffer, (GLenum target, const void *data, size_t size, GLenum usage), {
    GLctx.bufferData(target, new Uint8Array(HEAPU8.buffer, data >>> 0, size), usage);
})

EM_JS(void, gpu_write_buffer, (GLenum target, size_t offset, const void *data, size_t size), {
    GLctx.bufferSubData(target, offset >>> 0, new Uint8Array(HEAPU8.buffer, data >>> 0, size));
})

/* A `level` of -1 reads, and a `type` of 0 stands for blocks. */
EM_JS(void, transfer_texels, (int level, const TexelRange *range, GLenum layout, GLenum type,
                              const void *data, size_t count), {
    const View = {0x1404: Int32Array, 0x1405: Uint32Array, 0x1406: Float32Array}[type] || Uint8Array;
    const view = new View(HEAPU8.buffer, data >>> 0, count);
    const box = new Int32Array(HEAPU8.buffer, range >>> 0, 4);
    if (level < 0)
        GLctx.readPixels(...box, layout, type, view);
    else if (type)
        GLctx.texSubImage2D(GLctx.TEXTURE_2D, level, ...box, layout, type, view);
    else
        GLctx.compressedTexSubImage2D(GLctx.TEXTURE_2D, level, ...box, layout, view);
})
/* clang-format on */

static size_t count_values(TexelRange range, GLenum layout)
{
    size_t channels = layout == GL_RED_INTEGER ? 1 : layout == GL_RGB ? 3 : 4;
    return channels * (size_t)range.width * (size_t)range.height;
}

void gpu_write_texels(int level, TexelRange range, GLenum layout, GLenum type, const void *data)
{
    transfer_texels(level, &range, layout, type, data, count_values(range, layout));
}

void gpu_write_blocks(int level, TexelRange range, GLenum format, const void *data, size_t size)
{
    transfer_texels(level, &range, format, 0, data, size);
}

void gpu_read_texels(TexelRange range, GLenum layout, GLenum type, void *data)
{
    transfer_texels(-1, &range, layout, type, data, count_values(range, layout));
}

#else

void gpu_fill_buffer(GLenum target, const void *data, size_t size, GLenum usage)
{
    glBufferData(target, (GLsizeiptr)size, data, usage);
}

void gpu_write_buffer(GLenum target, size_t offset, const void *data, size_t size)
{
    glBufferSubData(target, (GLintptr)offset, (GLsizeiptr)size, data);
}

void gpu_write_texels(int level, TexelRange range, GLenum layout, GLenum type, const void *data)
{
    glTexSubImage2D(GL_TEXTURE_2D, level, range.x, range.y, range.width, range.height, layout, type,
                    data);
}

void gpu_write_blocks(int level, TexelRange range, GLenum format, const void *data, size_t size)
{
    glCompressedTexSubImage2D(GL_TEXTURE_2D, level, range.x, range.y, range.width, range.height,
                              format, (GLsizei)size, data);
}

void gpu_read_texels(TexelRange range, GLenum layout, GLenum type, void *data)
{
    glReadPixels(range.x, range.y, range.width, range.height, layout, type, data);
}

#endif
