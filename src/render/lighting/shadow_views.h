/* shadow_views.h: which lights cast shadows, what each one sees, and where that lies in the atlas.
 * It calls no GL.
 *
 * The atlas is divided into equal squares, one for each light. A spot light has one view. A point
 * light has the six faces of a cube. A directional light has one view of the whole scene or, if the
 * scene is much larger than what the camera looks at, up to four nested ones around the point that
 * it focuses on. Sizes and places are rounded, so views stay still under most small changes. */
#pragma once

#include "frame/frame.h"
#include "render/frustum.h"

enum { MAX_SHADOW_LIGHTS = 9, MAX_SHADOW_VIEWS = 6 * MAX_SHADOW_LIGHTS };

typedef struct {
    Frustum frustum;
    int x, y, size; /* its square in the atlas, in texels */
} ShadowView;

typedef struct {
    uint32_t light; /* an index into the frame's lights */
    int first_view, view_count;
} ShadowCaster;

typedef struct {
    int atlas_size;
    int caster_count, view_count;
    ShadowCaster casters[MAX_SHADOW_LIGHTS];
    ShadowView views[MAX_SHADOW_VIEWS];
} ShadowPlan;

/* If too many lights ask for shadows, the directional ones get them first, then the brightest.
 * `bounds` is around all renderables. */
void shadow_plan(ShadowPlan *plan, const Frame *frame, Box bounds, int max_atlas_size);

bool shadow_view_equal(const ShadowView *a, const ShadowView *b);
