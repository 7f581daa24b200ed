#include "render/picture.h"

#include "render/stage.h"

/* Glass shows what lies around it, so tiles overlap, and only their middles are kept. Every device
 * allows a tile of this size. */
enum { TILE_SIZE = 2048, TILE_MARGIN = 128 };

/* How one side of the picture is divided. */
typedef struct {
    int step, margin;
} Tiling;

/* Steps are equal, and multiples of the margin so that the tiles' mip levels line up. */
static Tiling tiling_for(int length)
{
    if (length <= TILE_SIZE)
        return (Tiling){length, 0};
    int count = (length - 1) / (TILE_SIZE - 2 * TILE_MARGIN) + 1;
    return (Tiling){((length - 1) / count / TILE_MARGIN + 1) * TILE_MARGIN, TILE_MARGIN};
}

/* Reads a rectangle of the bound framebuffer into `picture` at (x, y), turning it right way up. */
static void read_tile(Pixels *picture, int x, int y, Tiling across, Tiling up)
{
    int width = MIN(across.step, (int)picture->width - x);
    int height = MIN(up.step, (int)picture->height - y);
    size_t row_size = 4 * (size_t)width;
    uint8_t *rows = memory_alloc(height, row_size);
    glReadPixels(across.margin, up.margin, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    for (int row = 0; row < height; row++) {
        size_t first_pixel = (size_t)(picture->height - 1 - y - row) * picture->width + x;
        memcpy((uint8_t *)picture->data + 4 * first_pixel, rows + row * row_size, row_size);
    }
    memory_free(rows);
}

static void draw_tiles(Resources *resources, const Frame *frame, int samples, Pixels *picture)
{
    Tiling across = tiling_for((int)picture->width);
    Tiling up = tiling_for((int)picture->height);
    Stage *stage = NEW(Stage, 1);
    for (int y = 0; y < (int)picture->height; y += up.step) {
        for (int x = 0; x < (int)picture->width; x += across.step) {
            Window window = {x - across.margin, y - up.margin, across.step + 2 * across.margin,
                             up.step + 2 * up.margin};
            Shot shot = {VEC2(picture->width, picture->height), window, 1, samples};
            stage_prepare(stage, resources, frame, shot);
            while (stage->samples_drawn < samples)
                stage_draw_sample(stage, resources, frame);
            stage_present(stage, resources, stage->targets.display_framebuffer);
            read_tile(picture, x, y, across, up);
        }
    }
    stage_free(stage, &resources->gpu);
    memory_free(stage);
}

static bool check_drawing(const Resources *resources, Error *error)
{
    if (resources->programs.has_failed)
        return error_set(error, "%s", resources->programs.failure.message);
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return error_set(error, "the graphics device ran out of memory");
    return code == GL_NO_ERROR || error_set(error, "drawing failed with GL error 0x%04X", code);
}

bool picture_draw(Resources *resources, const Frame *frame, int width, int height, int samples,
                  Pixels *out, Error *error)
{
    if (width < 1 || height < 1 || MAX(width, height) > RENDER_MAX_PICTURE_SIDE ||
        (int64_t)width * height > RENDER_MAX_PICTURE_PIXELS)
        return error_set(error,
                         "cannot draw %dx%d pixels: a picture has from 1 to %d on a side, and at "
                         "most %d in all",
                         width, height, RENDER_MAX_PICTURE_SIDE, RENDER_MAX_PICTURE_PIXELS);

    skies_bind(&resources->skies, &resources->programs, &resources->gpu, frame, SKY_FINISHED);
    Pixels picture = {memory_alloc((size_t)width * height, 4), PIXELS_RGBA8, width, height};
    draw_tiles(resources, frame, CLAMP(samples, 1, RENDER_MAX_PICTURE_SAMPLES), &picture);
    if (!check_drawing(resources, error)) {
        memory_free(picture.data);
        return false;
    }
    *out = picture;
    return true;
}
