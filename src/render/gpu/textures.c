#include "render/gpu/textures.h"

#include "math/srgb.h"

enum { TEXTURE_MAX_ANISOTROPY = 0x84FE, WANTED_ANISOTROPY = 8 };

static Pixels bytes_from_radiance(Pixels image, bool is_srgb)
{
    size_t count = (size_t)image.width * image.height;
    const float *from = image.data;
    uint8_t *to = memory_alloc(count, 4);
    for (size_t i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            float value = from[3 * i + channel];
            to[4 * i + channel] = is_srgb ? srgb_byte_from_linear(value)
                                          : (uint8_t)lrintf(255 * fmaxf(fminf(value, 1), 0));
        }
        to[4 * i + 3] = 255;
    }
    return (Pixels){to, PIXELS_RGBA8, image.width, image.height};
}

/* It takes a quarter of the GPU's memory that the pixels would. */
static GLuint upload_blocks(Pixels image, bool is_srgb)
{
    static const GLenum formats[][2] = {
        [BLOCKS_BC7] = {0x8E8C, 0x8E8D},
        [BLOCKS_ASTC] = {0x93B0, 0x93D0},
        [BLOCKS_ETC2] = {GL_COMPRESSED_RGBA8_ETC2_EAC, GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC}};
    GLenum format = formats[image.blocks][is_srgb];
    GLuint texture = gpu_create_texture(format, image.width, image.height, GL_LINEAR_MIPMAP_LINEAR);
    const uint8_t *blocks = (const uint8_t *)image.data + (size_t)4 * image.width * image.height;
    for (int level = 0; MAX(image.width, image.height) >> level; level++) {
        int width = MAX(image.width >> level, 1), height = MAX(image.height >> level, 1);
        size_t size = blocks_size(width, height);
        gpu_write_blocks(level, (TexelRange){0, 0, width, height}, format, blocks, size);
        blocks += size;
    }
    return texture;
}

static GLuint upload_image(const Gpu *gpu, Pixels original, bool is_srgb)
{
    if (gpu->has_blocks[original.blocks] &&
        MAX(original.width, original.height) <= (uint32_t)gpu->max_texture_size)
        return upload_blocks(original, is_srgb);
    Pixels image =
        original.format == PIXELS_RGBA8 ? original : bytes_from_radiance(original, is_srgb);
    while (MAX(image.width, image.height) > (uint32_t)gpu->max_texture_size) {
        Pixels half = pixels_halve(image);
        if (image.data != original.data)
            memory_free(image.data);
        image = half;
    }

    /* The top row goes to v = 0, which is where glTF wants it. */
    GLuint texture = gpu_create_texture(is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width,
                                        image.height, GL_LINEAR_MIPMAP_LINEAR);
    gpu_write_texels(0, (TexelRange){0, 0, image.width, image.height}, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.data);
    glGenerateMipmap(GL_TEXTURE_2D);
    if (image.data != original.data)
        memory_free(image.data);
    return texture;
}

static GLuint create_sampler(const Gpu *gpu, const TextureMap *map)
{
    static const GLenum wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                   [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                   [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLenum filter = map->filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;

    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap_u]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap_v]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        map->mipmaps ? GL_LINEAR_MIPMAP_LINEAR - (GLenum)map->mipmap_filter
                        : texture_map_minifies_nearest(map) ? GL_NEAREST
                                                            : GL_LINEAR);

    /* With anisotropy, drivers filter smoothly whatever was asked for. */
    if (gpu->max_anisotropy > 1 && map->mipmaps && filter == GL_LINEAR &&
        map->mipmap_filter == MIPMAP_SMOOTH)
        glSamplerParameterf(sampler, TEXTURE_MAX_ANISOTROPY,
                            MIN(gpu->max_anisotropy, WANTED_ANISOTROPY));
    return sampler;
}

void textures_bind_map(Textures *textures, const Gpu *gpu, const Library *library,
                       const MaterialAsset *material, MapKind kind, TextureUnit unit)
{
    const ImageAsset *asset = library_image(library, material->images[kind]);
    array_extend(&textures->by_image, library->images.count);
    GpuImage *image = &textures->by_image.items[material->images[kind].index];
    bool is_srgb = map_is_srgb(kind);
    GLuint *texture = is_srgb ? &image->as_srgb : &image->as_linear;
    if (!*texture) {
        *texture = upload_image(gpu, asset->pixels, is_srgb);
        image->revision = asset->revision;
    }

    const TextureMap *map = &material->values.maps[kind];
    int choice = ((map->wrap_u * 3 + map->wrap_v) * 2 + map->filter) * 2 + map->mipmaps;
    GLuint *sampler = &textures->samplers[4 * choice + map->mipmap_filter];
    if (!*sampler)
        *sampler = create_sampler(gpu, map);

    gpu_bind_texture(unit, *texture);
    glBindSampler(unit, *sampler);
}

static void delete_image(GpuImage *image, const Gpu *gpu)
{
    gpu_delete_texture(gpu, &image->as_srgb);
    gpu_delete_texture(gpu, &image->as_linear);
}

void textures_evict(Textures *textures, const Gpu *gpu, const Library *library)
{
    for (size_t i = 0; i < textures->by_image.count; i++)
        if (i >= library->images.count ||
            textures->by_image.items[i].revision != library->images.items[i].revision)
            delete_image(&textures->by_image.items[i], gpu);
}

void textures_free(Textures *textures, const Gpu *gpu)
{
    for (size_t i = 0; i < textures->by_image.count; i++)
        delete_image(&textures->by_image.items[i], gpu);
    array_free(&textures->by_image);
    for (size_t i = 0; i < COUNT_OF(textures->samplers); i++)
        gpu_delete_sampler(gpu, &textures->samplers[i]);
}
