#include "formats/image/derived_maps.h"

#include "base/text/path.h"
#include "formats/image/image_header.h"
#include "formats/limits.h"

typedef enum {
    RECIPE_OPACITY,
    RECIPE_METAL,
    RECIPE_NORMALS,
    RECIPE_ALPHA_MODE,
    RECIPE_GLOSS
} Recipe;

/* Two pictures in, either of which may be absent, and one out, as large as the larger. */
typedef struct {
    SideFiles *side;
    Id key, images[2];
    Pixels from[2];
    uint32_t width, height;
    uint8_t *file;
} Derivation;

enum { TGA_HEADER_SIZE = 18 };

/* False if there is nothing to do, since the result is known or a picture is unreadable. */
static bool begin(Derivation *work, SideFiles *side, Recipe recipe, Id first, Id second,
                  uint8_t option)
{
    *work = (Derivation){
        side, id_derive(first << 32 | second, 256 * (Id)recipe + option), {first, second}};
    if (id_map_get(&side->derived_images, work->key))
        return false;
    for (int i = 0; i < 2; i++) {
        const ModelImage *image = work->images[i] ? &side->images.items[work->images[i] - 1] : NULL;
        Error error = {"it is not of ordinary colours"};
        if (image && (image_format_is_hdr(image->encoded.format) ||
                      !side->codecs->decode_image(image->encoded, &work->from[i], &error))) {
            if (recipe != RECIPE_ALPHA_MODE)
                warnings_add(&side->out->warnings, "%s: texture %s is left out: %s",
                             path_file_name(side->finder.model_path), image->name, error.message);
            return false;
        }
        pixels_orient(&work->from[i], image ? image->encoded.orientation : 0);
        work->width = MAX(work->width, work->from[i].width);
        work->height = MAX(work->height, work->from[i].height);
    }
    return work->width && (uint64_t)work->width * work->height <= LIMIT_IMAGE_PIXELS;
}

/* Keeps `result` if the request is new, and gives the one that is kept. */
static Id end(Derivation *work, Id result)
{
    memory_free(work->from[0].data);
    memory_free(work->from[1].data);
    if (!id_map_get(&work->side->derived_images, work->key))
        id_map_put(&work->side->derived_images, work->key, (uint32_t)result + 1);
    return id_map_get(&work->side->derived_images, work->key) - 1;
}

static const uint8_t *pixel_at(const Derivation *work, int which, uint32_t x, uint32_t y)
{
    static const uint8_t white[] = {255, 255, 255, 255};
    const Pixels *from = &work->from[which];
    return from->data ? (uint8_t *)from->data +
                            4 * ((size_t)(y * from->height / work->height) * from->width +
                                 x * from->width / work->width)
                      : white;
}

/* The result is a plain TGA, since it is made each time that the model loads, and a PNG takes
 * seconds. */
static void put(Derivation *work, uint32_t x, uint32_t y, uint8_t red, uint8_t green, uint8_t blue,
                uint8_t alpha)
{
    enum { TRUE_COLOR = 2, FROM_THE_TOP_WITH_ALPHA = 0x28 };
    if (!work->file) {
        work->file = imported_model_adopt(
            work->side->out,
            NEW(uint8_t, TGA_HEADER_SIZE + 4 * (size_t)work->width * work->height));
        uint16_t size[] = {(uint16_t)work->width, (uint16_t)work->height};
        work->file[2] = TRUE_COLOR;
        memcpy(work->file + 12, size, sizeof size);
        work->file[16] = 32;
        work->file[17] = FROM_THE_TOP_WITH_ALPHA;
    }
    memcpy(work->file + TGA_HEADER_SIZE + 4 * ((size_t)y * work->width + x),
           (uint8_t[]){blue, green, red, alpha}, 4);
}

static Id add_result(Derivation *work, const char *purpose)
{
    if (!work->file)
        return 0;
    const char *name =
        work->side->images.items[(work->images[0] ? work->images[0] : work->images[1]) - 1].name;
    return side_files_add_image(
        work->side,
        arena_format(&work->side->out->arena, "%.*s %s", BYTES_ARGUMENTS(path_stem(name)), purpose),
        (Bytes){work->file, TGA_HEADER_SIZE + 4 * (size_t)work->width * work->height});
}

/* A cut-out has few pixels between clear and solid, and those only along its edges. */
static AlphaMode judge_alpha(const Pixels *pixels)
{
    size_t count = (size_t)pixels->width * pixels->height, clear = 0, partial = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = ((const uint8_t *)pixels->data)[4 * i + 3];
        clear += alpha < 16;
        partial += alpha >= 16 && alpha < 240;
    }
    return clear + partial == 0 || clear == count ? ALPHA_OPAQUE
           : partial < clear / 4 + 1              ? ALPHA_MASK
                                                  : ALPHA_BLEND;
}

Id derive_color_with_opacity(SideFiles *side, Id color, Id opacity, bool is_inverted)
{
    Derivation work;
    if (begin(&work, side, RECIPE_OPACITY, color, opacity, is_inverted)) {
        bool has_alpha = judge_alpha(&work.from[1]) != ALPHA_OPAQUE;
        for (uint32_t y = 0; y < work.height; y++) {
            for (uint32_t x = 0; x < work.width; x++) {
                const uint8_t *own = pixel_at(&work, 0, x, y), *other = pixel_at(&work, 1, x, y);
                put(&work, x, y, own[0], own[1], own[2],
                    has_alpha     ? other[3]
                    : is_inverted ? 255 - other[1]
                                  : other[1]);
            }
        }
    }
    return end(&work, add_result(&work, "with opacity"));
}

Id derive_roughness_from_alpha(SideFiles *side, Id picture, float factor)
{
    Derivation work;
    uint8_t most = (uint8_t)lrintf(255 * glm_clamp_zo(factor));
    if (!image_may_have_alpha(side->images.items[picture - 1].encoded))
        return 0;
    if (begin(&work, side, RECIPE_GLOSS, picture, 0, most))
        for (uint32_t y = 0; y < work.height; y++)
            for (uint32_t x = 0; x < work.width; x++)
                put(&work, x, y, 255, (uint8_t)(255 - pixel_at(&work, 0, x, y)[3] * most / 255), 0,
                    255);
    return end(&work, add_result(&work, "as roughness"));
}

Id derive_metallic_roughness(SideFiles *side, Id metallic, Id roughness, bool is_gloss)
{
    Derivation work;
    if (begin(&work, side, RECIPE_METAL, metallic, roughness, is_gloss)) {
        for (uint32_t y = 0; y < work.height; y++) {
            for (uint32_t x = 0; x < work.width; x++) {
                uint8_t rough = pixel_at(&work, 1, x, y)[1];
                put(&work, x, y, 255, is_gloss && roughness ? 255 - rough : rough,
                    pixel_at(&work, 0, x, y)[2], 255);
            }
        }
    }
    return end(&work, add_result(&work, "as metal and roughness"));
}

static bool is_mostly_blue(const Pixels *pixels)
{
    size_t count = (size_t)pixels->width * pixels->height, blue = 0;
    for (const uint8_t *p = pixels->data; p < (uint8_t *)pixels->data + 4 * count; p += 4)
        blue += p[2] > 160 && p[2] > MIN(p[0], p[1]) + 48;
    return blue > count / 2;
}

/* The slope, by central differences that wrap round. Green points to the picture's top. */
Id derive_normal_map(SideFiles *side, Id bump)
{
    Derivation work;
    if (!begin(&work, side, RECIPE_NORMALS, bump, 0, false))
        return end(&work, 0);
    if (is_mostly_blue(&work.from[0]))
        return end(&work, bump);
    uint32_t width = work.width, height = work.height;
    float scale = (float)width / 64 / (2 * 255);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            int across = pixel_at(&work, 0, (x + 1) % width, y)[1] -
                         pixel_at(&work, 0, (x + width - 1) % width, y)[1];
            int down = pixel_at(&work, 0, x, (y + 1) % height)[1] -
                       pixel_at(&work, 0, x, (y + height - 1) % height)[1];
            Vec3 n = glms_vec3_adds(
                glms_vec3_scale_as(VEC3(-scale * (float)across, scale * (float)down, 1), 127.49F),
                128);
            put(&work, x, y, (uint8_t)n.x, (uint8_t)n.y, (uint8_t)n.z, 255);
        }
    }
    return end(&work, add_result(&work, "as normals"));
}

AlphaMode image_alpha_mode(SideFiles *side, Id image)
{
    Derivation work;
    if (!image || !image_may_have_alpha(side->images.items[image - 1].encoded))
        return ALPHA_OPAQUE;
    bool is_new = begin(&work, side, RECIPE_ALPHA_MODE, image, 0, false);
    return (AlphaMode)end(&work, is_new ? judge_alpha(&work.from[0]) : ALPHA_OPAQUE);
}
