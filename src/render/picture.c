#include "render/picture.h"

#include "render/view_renderer.h"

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

struct Picture {
    Pixels pixels;
    int samples;
    Tiling across, up;
    int column_count, tile_count;
    int tile;                   /* the one being drawn; they go by rows, from the bottom */
    ViewRenderer view_renderer; /* has drawn no samples of a tile that is yet to be begun */
};

Picture *picture_begin(PictureDesc desc, Error *error)
{
    int most = RENDER_MAX_PICTURE_PIXELS / (desc.format == PIXELS_RGBA8 ? 1 : 4);
    if (desc.width < 1 || desc.height < 1 ||
        MAX(desc.width, desc.height) > RENDER_MAX_PICTURE_SIDE ||
        (int64_t)desc.width * desc.height > most) {
        error_write(error,
                    "cannot draw %dx%d pixels: a picture has from 1 to %d on a side, and at "
                    "most %d in all",
                    desc.width, desc.height, RENDER_MAX_PICTURE_SIDE, most);
        return NULL;
    }
    Picture *picture = NEW(Picture, 1);
    void *data = NEW(uint8_t, (size_t)desc.width * desc.height * pixel_size(desc.format));
    picture->pixels = (Pixels){data, desc.format, desc.width, desc.height};
    picture->samples = CLAMP(desc.samples, 1, RENDER_MAX_PICTURE_SAMPLES);
    picture->across = tiling_for(desc.width);
    picture->up = tiling_for(desc.height);
    picture->column_count = (desc.width - 1) / picture->across.step + 1;
    picture->tile_count = picture->column_count * ((desc.height - 1) / picture->up.step + 1);
    return picture;
}

void picture_free(Picture *picture, const Gpu *gpu)
{
    if (!picture)
        return;
    view_renderer_free(&picture->view_renderer, gpu);
    memory_free(picture->pixels.data);
    memory_free(picture);
}

static bool is_linear(const Picture *picture)
{
    return picture->pixels.format == PIXELS_RGB_F32;
}

/* Where the middle of the current tile starts, from the picture's bottom left corner. */
static int tile_x(const Picture *picture)
{
    return picture->tile % picture->column_count * picture->across.step;
}

static int tile_y(const Picture *picture)
{
    return picture->tile / picture->column_count * picture->up.step;
}

/* Takes the `n`th sample into running means. resolve.frag.glsl explains its bytes. */
static void add_linear_sample(Vec3 *means, const uint8_t *rgbe, int count, int n)
{
    for (int i = 0; i < count; i++, rgbe += 4) {
        Vec3 light =
            glms_vec3_scale(VEC3(rgbe[0], rgbe[1], rgbe[2]), ldexpf(1, rgbe[3] - 128) / 255);
        means[i] = glms_vec3_lerp(means[i], light, 1 / (float)n);
    }
}

/* Reads the middle of the tile from the view renderer's display, turning it right way up. */
static void read_tile(Picture *picture)
{
    Pixels *pixels = &picture->pixels;
    int x = tile_x(picture);
    int y = tile_y(picture);
    int width = MIN(picture->across.step, (int)pixels->width - x);
    int height = MIN(picture->up.step, (int)pixels->height - y);
    size_t row_size = 4 * (size_t)width;
    uint8_t *rows = NEW(uint8_t, height * row_size);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->view_renderer.targets.display_framebuffer);
    gpu_read_texels((TexelRange){picture->across.margin, picture->up.margin, width, height},
                    GL_RGBA, GL_UNSIGNED_BYTE, rows);
    for (int row = 0; row < height; row++) {
        size_t first = (size_t)(pixels->height - 1 - y - row) * pixels->width + x;
        if (is_linear(picture))
            add_linear_sample((Vec3 *)pixels->data + first, rows + row * row_size, width,
                              picture->view_renderer.samples_drawn);
        else
            memcpy((uint8_t *)pixels->data + 4 * first, rows + row * row_size, row_size);
    }
    memory_free(rows);
}

/* Colours are averaged by the view renderer, and read once. Linear light is past the range of its
 * mean, so each sample of that is read. */
static void collect(Picture *picture, Resources *resources, bool is_last)
{
    ViewRenderer *view_renderer = &picture->view_renderer;
    if (!view_renderer->samples_drawn || !(is_last || is_linear(picture)))
        return;
    if (!is_linear(picture))
        view_renderer_present(view_renderer, resources, view_renderer->targets.display_framebuffer,
                              VEC2(view_renderer->targets.width, view_renderer->targets.height), 0);
    read_tile(picture);
}

static ViewDesc tile_desc(const Picture *picture)
{
    Tiling across = picture->across;
    Tiling up = picture->up;
    Window window = {tile_x(picture) - across.margin, tile_y(picture) - up.margin,
                     across.step + 2 * across.margin, up.step + 2 * up.margin};
    return (ViewDesc){
        .picture_size = VEC2(picture->pixels.width, picture->pixels.height),
        .window = window,
        .pixel_ratio = 1,
        .sample_count = picture->samples,
        .is_linear = is_linear(picture),
        .keeps_bloom = picture->tile_count > 1,
    };
}

static void prepare(Picture *picture, Resources *resources, const Frame *frame, ViewDesc desc)
{
    view_renderer_prepare(&picture->view_renderer, resources, frame, desc);
    while (view_renderer_is_draft(&picture->view_renderer))
        view_renderer_refine(&picture->view_renderer, resources, frame);
}

/* A glow reaches across tiles, so it comes from a small picture of the whole. */
static void draw_bloom(Picture *picture, Resources *resources, const Frame *frame)
{
    float scale = TILE_SIZE / (float)MAX(picture->pixels.width, picture->pixels.height);
    Vec2 size = VEC2(ceilf((float)picture->pixels.width * scale - 0.5F),
                     ceilf((float)picture->pixels.height * scale - 0.5F));
    size = glms_vec2_maxv(size, VEC2(1, 1));
    prepare(picture, resources, frame, (ViewDesc){size, {0, 0, size.x, size.y}, 1, 1});
    view_renderer_draw_sample(&picture->view_renderer, resources, frame);
    picture->view_renderer.samples_drawn = 0;
}

/* A sample is read in the step after it was drawn, by when the GPU has had time for it. */
float picture_step(Picture *picture, Resources *resources, const Frame *frame)
{
    ViewRenderer *view_renderer = &picture->view_renderer;
    bool ends_tile = view_renderer->samples_drawn == picture->samples;
    collect(picture, resources, ends_tile);
    if (ends_tile) {
        picture->tile++;
        view_renderer->samples_drawn = 0;
    }
    if (picture->tile == picture->tile_count)
        return 1;

    int done = picture->tile * picture->samples + view_renderer->samples_drawn;
    resources_bind_sky(resources, frame, SKY_FINISHED);
    if (!done && picture->tile_count > 1 && frame->environment.bloom > 0)
        draw_bloom(picture, resources, frame);
    if (!view_renderer->samples_drawn)
        prepare(picture, resources, frame, tile_desc(picture));
    view_renderer_draw_sample(view_renderer, resources, frame);
    return (float)done / (float)(picture->tile_count * picture->samples);
}

static bool check_drawing(const Resources *resources, bool lacks_targets, Error *error)
{
    GLenum code = glGetError();
    if (!gpu_has_context())
        return error_set(error, "the picture was lost with the graphics context");
    if (resources->programs.has_failed)
        return error_set(error, "%s", resources->programs.failure.message);
    if (code == GL_OUT_OF_MEMORY || lacks_targets)
        return error_set(error, "the graphics device ran out of memory");
    return code == GL_NO_ERROR || error_set(error, "drawing failed with GL error 0x%04X", code);
}

bool picture_end(Picture *picture, Resources *resources, Pixels *out, Error *error)
{
    collect(picture, resources, true);
    bool ok = check_drawing(resources, picture->view_renderer.targets.has_failed, error);
    if (ok) {
        *out = picture->pixels;
        picture->pixels.data = NULL;
    }
    picture_free(picture, &resources->gpu);
    return ok;
}
