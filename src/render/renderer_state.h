/* renderer_state.h: what a Renderer holds. Only the three files that implement renderer.h see it:
 * renderer.c, renderer_picking.c and renderer_pictures.c. */
#pragma once

#include "render/overlay_pass.h"
#include "render/picture.h"
#include "render/view_renderer.h"

/* All that the viewport's scene was drawn from. */
typedef struct {
    RenderSize size;
    uint64_t frame_revision;
    uint32_t library_revision;
    Camera camera;
    Environment environment;
    ViewMode view_mode;
    bool shows_grid;
    uint64_t lighting_stamp, bake_stamp;
} Shown;

struct Renderer {
    Resources resources;
    ViewRenderer view_renderer;
    OverlayPass overlay;
    Picture *picture, *snapshot; /* those under way, or NULL */
    Shown shown;
    SkyQuality sky_quality; /* that the samples so far were lit with */
    GLuint traced;          /* the frame's traced picture, as last presented */
    uint32_t traced_revision;
    bool is_warm, allows_stand_ins;
    int shrink_count; /* how often the targets' pixels have been halved, for lack of memory */
    uint32_t checked_revision; /* of the library, when the device was last asked about memory */
    bool has_lacked_memory;
};
