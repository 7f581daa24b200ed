#include "render/lighting/sky.h"

#include "frame/daylight.h"
#include "frame/stamp.h"

enum { CUBE_SIZE = 256, LEVEL_COUNT = 6 }; /* sky.glsl gives each level's roughness */

/* By level. Wider lobes need more samples, and have fewer texels to spend them on. The built-in
 * skies have no sun, so they need fewer than an image may. */
static const int draft_sample_counts[LEVEL_COUNT] = {1, 1, 3, 12, 48, 128};
static const int studio_sample_counts[LEVEL_COUNT] = {1, 4, 16, 64, 192, 512};
static const int image_sample_counts[LEVEL_COUNT] = {1, 16, 64, 256, 1024, 6144};

static GLuint create_cube(const Gpu *gpu)
{
    GLuint cube = 0;
    glGenTextures(1, &cube);
    gpu_bind_cube(UNIT_SKY, cube);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, LEVEL_COUNT, gpu->radiance_format, CUBE_SIZE, CUBE_SIZE);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return cube;
}

static void prefilter(const GpuSky *sky, Programs *programs, const Gpu *gpu,
                      const int *sample_counts)
{
    Program program = programs_use(programs, gpu, PROGRAM_PREFILTER, 0);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gpu_set_state((GpuState){0});
    gpu_bind_cube(UNIT_SKY, 0);

    /* The sharpest level is a plain copy, so the draft's is as good as any. */
    for (int level = sky->quality == SKY_DRAFT; level < LEVEL_COUNT && program.name; level++) {
        int size = CUBE_SIZE >> level;
        glViewport(0, 0, size, size);
        for (int face = 0; face < 6; face++) {
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                   GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, sky->cube, level);
            const float factors[8] = {face, level, size, sample_counts[level],
                                      1 / gpu->radiance_range};
            glUniform4fv(program.factors, 2, factors);
            gpu_draw_fullscreen();
        }
    }
    gpu_delete_framebuffer(gpu, &framebuffer);
}

static void delete_sky(GpuSky *sky, const Gpu *gpu)
{
    gpu_delete_texture(gpu, &sky->panorama);
    gpu_delete_texture(gpu, &sky->cube);
    *sky = (GpuSky){0};
}

static bool shows_image(const Frame *frame)
{
    return frame->environment.sky == SKY_IMAGE &&
           library_image(frame->library, frame->sky_image)->pixels.data;
}

static bool shows_studio(const Frame *frame)
{
    return frame->environment.sky != SKY_DAYLIGHT && !shows_image(frame);
}

static GLuint make_panorama(const Gpu *gpu, const Frame *frame, SkySummary *summary)
{
    if (shows_studio(frame))
        return panorama_of_studio(summary);
    if (shows_image(frame))
        return panorama_of_image(gpu, library_image(frame->library, frame->sky_image)->pixels,
                                 summary);
    Pixels daylight = daylight_panorama(&frame->environment);
    GLuint panorama = panorama_of_image(gpu, daylight, summary);
    memory_free(daylight.data);
    return panorama;
}

SkyQuality skies_bind(Skies *skies, Programs *programs, const Gpu *gpu, const Frame *frame,
                      SkyQuality quality)
{
    if (frame->environment.sky == SKY_NONE)
        return SKY_FINISHED;

    GpuSky *sky = shows_studio(frame) ? &skies->studio : &skies->other;
    if (sky == &skies->other && sky->stamp != stamp_of_sky(frame)) {
        delete_sky(sky, gpu);
        sky->stamp = stamp_of_sky(frame);
    }
    if (sky->quality == SKY_UNMADE) {
        sky->panorama = make_panorama(gpu, frame, &sky->summary);
        sky->cube = create_cube(gpu);
    }

    gpu_bind_texture(UNIT_PANORAMA, sky->panorama);
    if (sky->quality < quality) {
        const int *finished = shows_image(frame) ? image_sample_counts : studio_sample_counts;
        prefilter(sky, programs, gpu, quality == SKY_DRAFT ? draft_sample_counts : finished);
        sky->quality = quality;
    }
    gpu_bind_cube(UNIT_SKY, sky->cube);
    return sky->quality;
}

const SkySummary *skies_summary(const Skies *skies, const Frame *frame)
{
    return shows_studio(frame) ? &skies->studio.summary : &skies->other.summary;
}

GLuint sky_cube_of_image(Programs *programs, const Gpu *gpu, Pixels image)
{
    GpuSky sky = {.cube = create_cube(gpu)};
    sky.panorama = panorama_of_image(gpu, image, &sky.summary);
    gpu_bind_texture(UNIT_PANORAMA, sky.panorama);
    prefilter(&sky, programs, gpu, studio_sample_counts);
    gpu_delete_texture(gpu, &sky.panorama);
    return sky.cube;
}

void skies_free(Skies *skies, const Gpu *gpu)
{
    delete_sky(&skies->studio, gpu);
    delete_sky(&skies->other, gpu);
}
