/* sky.h: image-based light. A panorama is blurred into a cube map, a mip level for each roughness.
 *
 * A sky is first made as a draft, from few samples, so that the first frame does not wait. */
#pragma once

#include "frame/frame.h"
#include "render/gpu/programs.h"

typedef enum { SKY_UNMADE, SKY_DRAFT, SKY_FINISHED } SkyQuality;

typedef struct {
    GLuint panorama, cube;
    SkyQuality quality;
    uint32_t image_revision;
} GpuSky;

/* Both are kept, so that thumbnails in the studio do not disturb a viewport under an image. */
typedef struct {
    GpuSky studio, image;
} Skies;

/* Brings the frame's sky to at least that quality, binds it, and returns the quality that it has.
 * It may change the framebuffer and the viewport. */
SkyQuality skies_bind(Skies *skies, Programs *programs, const Gpu *gpu, const Frame *frame,
                      SkyQuality quality);

void skies_free(Skies *skies, const Gpu *gpu);
