#include "trace/material/texture.h"

#include "frame/tonemap.h"

void byte_values_init(ByteValues *values)
{
    for (int byte = 0; byte < 256; byte++) {
        values->linear[byte] = (float)byte / 255;
        values->srgb[byte] = linear_from_srgb(values->linear[byte]);
    }
}

Texture texture_make(Pixels pixels, const TextureMap *map, const float color_values[256])
{
    /* V runs down the image, so this turns UVs anticlockwise, as KHR_texture_transform has it. */
    float cosine = cosf(glm_rad(map->rotation_degrees));
    float sine = sinf(glm_rad(map->rotation_degrees));
    return (Texture){
        .pixels = pixels,
        .color_values = color_values,
        .u_axis = VEC2(cosine * map->scale.x, -sine * map->scale.x),
        .v_axis = VEC2(sine * map->scale.y, cosine * map->scale.y),
        .offset = map->offset,
        .wrap_u = map->wrap_u,
        .wrap_v = map->wrap_v,
        .filter = map->filter,
        .uv_set = map->uv_set,
    };
}

Float4 texture_texel(const Texture *texture, uint32_t x, uint32_t y)
{
    size_t index = (size_t)y * texture->pixels.width + x;
    if (texture->pixels.format == PIXELS_RGB_F32) {
        const float *rgb = (const float *)texture->pixels.data + 3 * index;
        return (Float4){rgb[0], rgb[1], rgb[2], 1};
    }
    const uint8_t *rgba = (const uint8_t *)texture->pixels.data + 4 * index;
    const float *values = texture->color_values;
    return (Float4){values[rgba[0]], values[rgba[1]], values[rgba[2]], (float)rgba[3] / 255};
}

/* Along one axis: the texels on either side of a point, and how far it is towards the second. */
typedef struct {
    uint32_t first, second;
    float blend;
} TexelPair;

/* Takes a coordinate into [0, 1]. */
ALWAYS_INLINE float wrap_coordinate(float x, TextureWrap wrap)
{
    if (wrap == WRAP_CLAMP || !(fabsf(x) < 1e9F))
        return x > 0 ? MIN(x, 1) : 0;
    if (wrap == WRAP_MIRROR)
        x /= 2;
    x -= (float)(int32_t)x;
    x += x < 0 ? 1 : 0;
    return wrap == WRAP_MIRROR ? 1 - fabsf(2 * x - 1) : x;
}

ALWAYS_INLINE TexelPair texels_around(float x, uint32_t size, TextureWrap wrap)
{
    /* Texel i has its centre at i + 1/2, so this rounds down to the texel after the point. */
    float position = wrap_coordinate(x, wrap) * (float)size + 0.5F;
    uint32_t after = (uint32_t)(int32_t)position;
    TexelPair pair = {after - 1, after, position - (float)after};
    if (after == 0)
        pair.first = wrap == WRAP_REPEAT ? size - 1 : 0;
    if (after == size)
        pair.second = wrap == WRAP_REPEAT ? 0 : size - 1;
    return pair;
}

Float4 texture_sample(const Texture *texture, Vec2 uv)
{
    float u = texture->u_axis.x * uv.x + texture->v_axis.x * uv.y + texture->offset.x;
    float v = texture->u_axis.y * uv.x + texture->v_axis.y * uv.y + texture->offset.y;
    TexelPair x = texels_around(u, texture->pixels.width, texture->wrap_u);
    TexelPair y = texels_around(v, texture->pixels.height, texture->wrap_v);
    if (texture->filter == FILTER_NEAREST)
        return texture_texel(texture, x.blend < 0.5F ? x.first : x.second,
                             y.blend < 0.5F ? y.first : y.second);

    Float4 above = mix4(texture_texel(texture, x.first, y.first),
                        texture_texel(texture, x.second, y.first), x.blend);
    Float4 below = mix4(texture_texel(texture, x.first, y.second),
                        texture_texel(texture, x.second, y.second), x.blend);
    return mix4(above, below, y.blend);
}
