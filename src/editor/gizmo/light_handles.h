/* light_handles.h: a handle on each edge of a selected area light, which sizes it about its middle.
 */
#pragma once

#include "editor/overlay/overlay_draw.h"

/* A zeroed one is none. */
typedef struct {
    Entity light;
    int edge; /* right, left, top, bottom */
} LightHandle;

LightHandle light_handles_hit(const Scene *scene, const View *view, Vec2 pixel, float slack);
void light_handles_draw(const Scene *scene, const View *view, LightHandle lit, Overlay *overlay);

/* Inside an open transaction. A `step` of 0 does not snap. */
void light_handle_drag(History *history, const View *view, LightHandle handle, Vec2 pixel,
                       float step);

void light_handle_describe(const Scene *scene, LightHandle handle, Buffer *text);
