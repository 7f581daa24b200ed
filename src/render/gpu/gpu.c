#include "render/gpu/gpu.h"

#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <emscripten/html5.h>
#include <webgl/webgl1_ext.h>

/* OpenGL takes a `flat` value from a triangle's last vertex; Metal and Direct3D from its first, so
 * browsers there rewrite index buffers unless told that it does not matter. */
/* clang-format off */
EM_JS(void, prefer_first_vertex, (void), {
    const extension = GLctx.getExtension("WEBGL_provoking_vertex");
    if (extension)
        extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
})
/* clang-format on */
#endif

enum { MAX_TEXTURE_MAX_ANISOTROPY = 0x84FF, UNMASKED_RENDERER = 0x9246 };
enum { FIREFOX_MAX_DRAW_INDICES = 30000000 };

static bool has_extension(const char *name)
{
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    size_t length = strlen(name);
    for (const char *at = all; at && (at = strstr(at, name)); at += length)
        if (at[length] == ' ' || at[length] == '\0')
            return true;
    return false;
}

static bool is_software(void)
{
    const char *device = (const char *)glGetString(GL_RENDERER);
#ifdef __EMSCRIPTEN__
    if (device && strstr(device, "WebKit") &&
        emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(),
                                          "WEBGL_debug_renderer_info"))
        device = (const char *)glGetString(UNMASKED_RENDERER);
#endif
    return device && (strstr(device, "llvmpipe") || strstr(device, "SwiftShader") ||
                      strstr(device, "Basic Render"));
}

bool gpu_init(Gpu *gpu, Error *error)
{
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version || !strstr(version, "OpenGL ES 3"))
        return error_set(error, "drawing needs OpenGL ES 3.0 or WebGL2, but found %s",
                         version ? version : "no context");

    bool draws_floats =
        has_extension("EXT_color_buffer_float") || has_extension("EXT_color_buffer_half_float");
    *gpu = (Gpu){
        .is_software = is_software(),
        .has_multi_draw = has_extension("WEBGL_multi_draw"),
        .max_draw_indices = FIREFOX_MAX_DRAW_INDICES,
        .has_blocks = {[BLOCKS_BC7] = has_extension("EXT_texture_compression_bptc"),
                       [BLOCKS_ASTC] = has_extension("WEBGL_compressed_texture_astc"),
                       [BLOCKS_ETC2] = has_extension("WEBGL_compressed_texture_etc")},
        .radiance_format = draws_floats ? GL_RGBA16F : GL_SRGB8_ALPHA8,
        .radiance_range = draws_floats ? 1 : 4,
    };
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->max_texture_size);
    if (gpu->max_texture_size < GPU_ROW_TEXELS)
        return error_set(error, "the graphics context was lost");

    /* In software the linker would only share the processor with the drawing. */
    gpu->links_in_parallel = has_extension("KHR_parallel_shader_compile") && !gpu->is_software;

    /* In software the anisotropic filter is slow, and Mesa 22's leaves black specks. */
    if (has_extension("EXT_texture_filter_anisotropic") && !gpu->is_software)
        glGetFloatv(MAX_TEXTURE_MAX_ANISOTROPY, &gpu->max_anisotropy);

#ifdef __EMSCRIPTEN__
    prefer_first_vertex();
#endif
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

bool gpu_has_context(void)
{
    GLint max_texture_size = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_size);
    return max_texture_size > 0;
}

static void enable(GLenum capability, bool is_on)
{
    if (is_on)
        glEnable(capability);
    else
        glDisable(capability);
}

void gpu_set_state(GpuState state)
{
    enable(GL_DEPTH_TEST, state.tests_depth);
    enable(GL_BLEND, state.blends);
    glDisable(GL_CULL_FACE);
    glDepthMask(state.writes_depth);
}

void gpu_bind_texture(TextureUnit unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void gpu_bind_cube(TextureUnit unit, GLuint cube)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
}

void gpu_draw_fullscreen(void)
{
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

GLuint gpu_create_texture(GLenum format, int width, int height, GLenum filter)
{
    int levels = 1;
    while (filter == GL_LINEAR_MIPMAP_LINEAR && MAX(width, height) >> levels)
        levels++;

    GLuint texture = 0;
    glGenTextures(1, &texture);
    gpu_bind_texture(UNIT_UPLOAD, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint gpu_create_framebuffer(GLuint color, GLuint ids, GLuint depth)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, ids, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    if (!color) {
        glDrawBuffers(1, (const GLenum[]){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    return framebuffer;
}

void gpu_write_ids(bool writes)
{
    glDrawBuffers(2,
                  (const GLenum[]){GL_COLOR_ATTACHMENT0, writes ? GL_COLOR_ATTACHMENT1 : GL_NONE});
}

static void delete_object(const Gpu *gpu, void (*gl_delete)(GLsizei, const GLuint *), GLuint *name)
{
    if (*name && !gpu->is_lost)
        gl_delete(1, name);
    *name = 0;
}

void gpu_delete_texture(const Gpu *gpu, GLuint *texture)
{
    delete_object(gpu, glDeleteTextures, texture);
}

void gpu_delete_framebuffer(const Gpu *gpu, GLuint *framebuffer)
{
    delete_object(gpu, glDeleteFramebuffers, framebuffer);
}

void gpu_delete_buffer(const Gpu *gpu, GLuint *buffer)
{
    delete_object(gpu, glDeleteBuffers, buffer);
}

void gpu_delete_vertex_array(const Gpu *gpu, GLuint *vertex_array)
{
    delete_object(gpu, glDeleteVertexArrays, vertex_array);
}

void gpu_delete_sampler(const Gpu *gpu, GLuint *sampler)
{
    delete_object(gpu, glDeleteSamplers, sampler);
}

void gpu_multi_draw(GLenum mode, const GLsizei *index_counts, const void *const *offsets,
                    GLsizei count)
{
#ifdef __EMSCRIPTEN__
    glMultiDrawElementsWEBGL(mode, index_counts, GL_UNSIGNED_INT, offsets, count);
#else
    (void)mode, (void)index_counts, (void)offsets, (void)count;
    fatal("only WebGL has WEBGL_multi_draw");
#endif
}
