/* overlay_pass.h: draws a frame's overlay, and says which of its shapes lies under a point. */
#pragma once

#include "frame/overlay.h"
#include "render/resources.h"

/* A zeroed one is empty. */
typedef struct {
    Overlay shapes; /* as last drawn */
    GLuint vertex_array, vertices;
    GLsizei vertex_count;
} OverlayPass;

bool overlay_pass_has_changed(const OverlayPass *pass, const Overlay *overlay);

/* Into the bound framebuffer, which shows a picture of `size`. */
void overlay_pass_draw(OverlayPass *pass, Resources *resources, const Overlay *overlay, Vec2 size);

void overlay_pass_free(OverlayPass *pass, const Gpu *gpu);
