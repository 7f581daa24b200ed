/* sky.h: image-based light. A panorama is blurred into a cube map, a mip level for each roughness.
 *
 * A sky is first made as a draft, from few samples, so that the first frame does not wait. */
#pragma once

#include "frame/frame.h"
#include "render/gpu/programs.h"
#include "render/lighting/panorama.h"

typedef enum { SKY_UNMADE, SKY_DRAFT, SKY_FINISHED } SkyQuality;

typedef struct {
    GLuint panorama, cube;
    SkyQuality quality;
    uint64_t stamp;
    SkySummary summary;
} GpuSky;

/* Both are kept, so that thumbnails in the studio do not disturb a viewport under another sky. */
typedef struct {
    GpuSky studio, other;
} Skies;

/* Brings the frame's sky to at least that quality, binds it, and returns the quality that it has.
 * It may change the framebuffer and the viewport. */
SkyQuality skies_bind(Skies *skies, Programs *programs, const Gpu *gpu, const Frame *frame,
                      SkyQuality quality);

/* Of the frame's sky, once that has been bound. */
const SkySummary *skies_summary(const Skies *skies, const Frame *frame);

/* A blurred cube like a sky's, for the caller to delete. The sky must then be bound again. */
GLuint sky_cube_of_image(Programs *programs, const Gpu *gpu, Pixels image);

void skies_free(Skies *skies, const Gpu *gpu);
