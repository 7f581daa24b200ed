#include "render/lighting/baked_light.h"

#include "math/srgb.h"

enum { SIDE = PROBE_MAP_SIDE, PROBES_PER_ROW = 64, WIDTH = SIDE * PROBES_PER_ROW };

const Bake *baked_light_wanted(const Frame *frame)
{
    bool is_wanted = frame->environment.quality == QUALITY_BAKED && frame->view_mode == VIEW_SHADED;
    return is_wanted && frame->bake && probe_grid_count(&frame->bake->grid) ? frame->bake : NULL;
}

/* Over all directions and all probes. The first harmonic is a constant. */
static float mean_radiance(const Bake *bake)
{
    double sum = 0;
    for (uint32_t i = 0; i < probe_grid_count(&bake->grid); i++)
        sum += luminance(bake->probes[i].radiance[0]);
    return (float)(sum / probe_grid_count(&bake->grid)) * harmonics_of(vec3_axis(0)).at[0];
}

/* The harmonics ring around a strong light, and may dip below zero. A buried probe serves only
 * the deepest creases, which get less than its neighbours. */
static Vec4 probe_texel(const Probe *probe, const Harmonics *lobe, uint8_t distance, float scale)
{
    const float buried_sight = -9; /* from which probes.glsl finds that all is hidden */
    Vec3 light = {0};
    scale *= probe->is_buried ? 3 : 1;
    for (int i = 0; i < HARMONIC_COUNT; i++)
        light = vec3_along(light, probe->radiance[i], lobe->at[i] / scale);
    return glms_vec4(glms_vec3_clamp(light, 0, 6e4F),
                     probe->is_buried ? buried_sight : (float)distance / 255);
}

static GLuint upload_probes(const Bake *bake, float scale)
{
    int count = (int)probe_grid_count(&bake->grid), rows = (count - 1) / PROBES_PER_ROW + 1;
    GLuint texture = gpu_create_texture(GL_RGBA16F, WIDTH, rows * SIDE, GL_LINEAR);
    Harmonics lobes[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            lobes[y][x] = harmonics_of_cosine_lobe(probe_map_direction(x, y));

    Vec4 *texels = NEW(Vec4, (size_t)WIDTH * SIDE);
    for (int row = 0; row < rows; row++) {
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const Probe *probe = &bake->probes[MIN(row * PROBES_PER_ROW + x / SIDE, count - 1)];
                texels[y * WIDTH + x] =
                    probe_texel(probe, &lobes[y][x % SIDE], probe->distances[y][x % SIDE], scale);
            }
        }
        gpu_write_texels(0, (TexelRange){0, row * SIDE, WIDTH, SIDE}, GL_RGBA, GL_FLOAT, texels);
    }
    memory_free(texels);
    return texture;
}

static GLuint upload_reflection(const ReflectionProbe *probe, float scale, Programs *programs,
                                const Gpu *gpu)
{
    Vec3 *texels = NEW(Vec3, (size_t)REFLECTION_WIDTH * REFLECTION_HEIGHT);
    for (int y = 0; y < REFLECTION_HEIGHT; y++)
        for (int x = 0; x < REFLECTION_WIDTH; x++)
            texels[y * REFLECTION_WIDTH + x] = glms_vec3_divs(probe->panorama[y][x], scale);
    GLuint cube = sky_cube_of_image(
        programs, gpu, (Pixels){texels, PIXELS_RGB_F32, REFLECTION_WIDTH, REFLECTION_HEIGHT});
    memory_free(texels);
    return cube;
}

void baked_light_update(BakedLight *baked, Programs *programs, const Gpu *gpu, const Frame *frame)
{
    const Bake *bake = baked_light_wanted(frame);
    if (!bake || (baked->probes && baked->stamp == bake->stamp))
        return;
    baked_light_free(baked, gpu);
    baked->stamp = bake->stamp;
    baked->scale = fmaxf(mean_radiance(bake), 1e-12F);
    baked->probes = upload_probes(bake, baked->scale);
    if (bake->reflection.exists)
        baked->reflection = upload_reflection(&bake->reflection, baked->scale, programs, gpu);
}

Features baked_light_bind(const BakedLight *baked, const Frame *frame, ViewBlock *view)
{
    const Bake *bake = baked_light_wanted(frame);
    view->bake_scale = bake ? baked->scale : 0;
    if (!bake)
        return 0;
    const ProbeGrid *grid = &bake->grid;
    view->probe_corner = glms_vec4(glms_vec3_sub(grid->corner, view->eye), 0);
    view->probe_spacing = glms_vec4(grid->spacing, probe_grid_reach(grid));
    view->probe_counts = VEC4(grid->counts[0], grid->counts[1], grid->counts[2], 0);
    view->reflection_eye = glms_vec4(glms_vec3_sub(bake->reflection.eye, view->eye), 0);
    view->reflection_min = glms_vec4(glms_vec3_sub(bake->reflection.walls.min, view->eye), 0);
    view->reflection_max = glms_vec4(glms_vec3_sub(bake->reflection.walls.max, view->eye), 0);
    gpu_bind_texture(UNIT_PROBES, baked->probes);
    gpu_bind_cube(UNIT_REFLECTION, baked->reflection);
    return FEATURE(PROBES) | (baked->reflection ? FEATURE(REFLECTION_PROBE) : 0);
}

void baked_light_free(BakedLight *baked, const Gpu *gpu)
{
    gpu_delete_texture(gpu, &baked->probes);
    gpu_delete_texture(gpu, &baked->reflection);
}
