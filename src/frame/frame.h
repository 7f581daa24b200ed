/* frame.h: all that a picture is made from. The rasteriser and the path tracer both take a Frame,
 * and neither knows of entities.
 *
 * It is retained: a renderable keeps its slot from one picture to the next, and the frame lists the
 * slots that changed, so that drawing costs what changed and not what exists. */
#pragma once

#include "assets/library.h"
#include "assets/light.h"
#include "frame/camera.h"
#include "frame/environment.h"
#include "frame/overlay.h"

enum { PICK_NOTHING = -1 };

enum {
    RENDERABLE_SELECTED = 1 << 0,   /* gets the yellow outline */
    RENDERABLE_UNPICKABLE = 1 << 1, /* is seen, but clicks reach what lies behind it */
};

typedef struct {
    Mat4 world_from_local;
    GeometryHandle geometry; /* none marks a free slot */
    MaterialHandle material;
    int32_t id; /* what a click on it picks; several renderables may share one */
    uint32_t flags;
} Renderable;

typedef struct {
    Light light;
    Vec3 position;
    Vec3 direction; /* unit; the way the light travels */
} PlacedLight;

typedef enum { VIEW_SHADED, VIEW_WIREFRAME, VIEW_NORMALS, VIEW_UVS, VIEW_DEPTH, VIEW_IDS } ViewMode;

typedef struct {
    const Library *library; /* borrowed; the renderables' handles refer to it */

    /* Set these directly. They are small, so a renderer finds changes by comparing. */
    Camera camera;
    Environment environment;
    ImageHandle sky_image; /* that of environment.image */
    ARRAY(PlacedLight) lights;
    Overlay overlay;
    ViewMode view_mode;
    bool shows_grid;
    bool has_transparent_background;

    /* Read these directly; change them through the functions. */
    ARRAY(Renderable) renderables;
    U32Array free_slots;
    U32Array changed_slots; /* since frame_forget_changes; a slot may be listed more than once */

    /* Counts changes to renderables. The last n entries of `changed_slots` are the last n changes,
     * so a reader that is further behind than that list is long must read every slot. */
    uint64_t revision;
} Frame;

void frame_init(Frame *frame, const Library *library);
void frame_free(Frame *frame);

/* Returns the slot. */
uint32_t frame_add(Frame *frame, const Renderable *renderable);
void frame_set(Frame *frame, uint32_t slot, const Renderable *renderable);
void frame_remove(Frame *frame, uint32_t slot);

/* For the frame's owner, after drawing. */
void frame_forget_changes(Frame *frame);

/* Around all renderables, from their boxes. It visits every slot. */
Box frame_bounds(const Frame *frame);
