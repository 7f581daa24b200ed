/* resources.h: what the viewport and every picture share: the device, the shaders, and the
 * library's assets on the GPU. */
#pragma once

#include "render/gpu/textures.h"
#include "render/lighting/baked_light.h"
#include "render/mesh/meshes.h"
#include "render/view.h"

typedef struct {
    Gpu gpu;
    Programs programs;
    Meshes meshes;
    Textures textures;
    Skies skies;
    BakedLight baked;
    GLuint reflectance;
    GLuint view_buffer;
    uint32_t library_revision;
} Resources;

bool resources_init(Resources *resources, Error *error);
void resources_free(Resources *resources);

/* Drops the copies of assets that differ in `library`, which may also be an older copy of the last.
 */
void resources_follow(Resources *resources, const Library *library);

/* As skies_bind, after uploading any new baked light. */
SkyQuality resources_bind_sky(Resources *resources, const Frame *frame, SkyQuality quality);

void resources_set_view(const Resources *resources, const ViewBlock *view);

/* Runs a program with fullscreen.vert.glsl over the viewport of the bound framebuffer. */
void resources_run_filter(Resources *resources, ProgramKind kind, Features features);

/* The same for one that has `u_factors`. */
void resources_run_filter_with(Resources *resources, ProgramKind kind, Features features,
                               const Vec4 *factors, size_t count);
