/* renderer.h: draws a Frame with OpenGL ES 3.0 or WebGL2. It knows no entities.
 *
 * A renderer belongs to the GL context that was current when it was created, and changes that
 * context's state freely. It caches the assets of one Library, and follows one Frame in its
 * viewport; all that it holds can be rebuilt from those two. It notices changes by their revisions,
 * so a Library or Frame that has been initialised again needs a new renderer. */
#pragma once

#include "base/error.h"
#include "frame/frame.h"

typedef struct Renderer Renderer;

/* In device pixels. Outlines and grid lines are `pixel_ratio` times as wide. */
typedef struct {
    int width, height;
    float pixel_ratio;
    float scene_scale; /* below 1, the scene is drawn that much smaller and stretched. 0 is 1 */
} RenderSize;

typedef struct {
    /* What it takes to draw the scene that the viewport shows, without shadow maps and filters. */
    uint32_t draw_calls;
    uint64_t triangles;

    /* What this call did. */
    bool has_drawn_scene;
    uint32_t shadow_views_drawn;
} RenderStats;

enum {
    RENDER_MAX_PICTURE_SIDE = 65535,
    RENDER_MAX_PICTURE_PIXELS = 1 << 28,
    RENDER_MAX_PICTURE_SAMPLES = 256
};

/* NULL if the context lacks something that the renderer needs. */
Renderer *renderer_create(Error *error);
void renderer_destroy(Renderer *renderer);

/* Frees the renderer without calling GL, for when its context has been lost. */
void renderer_abandon(Renderer *renderer);

/* Whether renderer_draw would show anything new: something has changed, or the picture is still
 * being refined. It calls no GL, and its cost does not grow with the number of renderables. */
bool renderer_wants_draw(const Renderer *renderer, const Frame *frame, RenderSize size);

/* Draws to framebuffer 0. While nothing changes, each call refines the picture by one sample, until
 * it is finished. A change to the overlay alone does not draw the scene again. */
RenderStats renderer_draw(Renderer *renderer, const Frame *frame, RenderSize size);

/* The two halves of renderer_draw. A browser may wait for the GPU as soon as its canvas is drawn
 * to, so after a slow scene a page first waits for that itself. `size` must not be empty. */
RenderStats renderer_draw_scene(Renderer *renderer, const Frame *frame, RenderSize size);
void renderer_present(Renderer *renderer, const Frame *frame);

/* With `true`, the viewport draws with simpler shaders while the right ones are being linked, and
 * again when they are ready. Otherwise it waits for them, as pictures always do. */
void renderer_allow_stand_ins(Renderer *renderer, bool is_allowed);

/* Whether the scene drawn last takes the device far longer than a display's frame. */
bool renderer_is_slow(const Renderer *renderer);

/* Does a short piece of what a later draw would otherwise do all at once: uploading meshes,
 * and compiling shaders. Returns whether there was any. Calling it is optional. */
bool renderer_work_ahead(Renderer *renderer, const Frame *frame);

/* Why some of the picture is missing, in words for the user; NULL while all is well. */
const char *renderer_problem(const Renderer *renderer);

/* The id at one pixel of what renderer_draw last showed, counted from the top left corner.
 * PICK_NOTHING for the background, and outside the picture. */
int32_t renderer_pick(Renderer *renderer, int x, int y);

/* Appends the distinct ids that are visible in a rectangle of that picture, the overlay's too. */
void renderer_pick_rectangle(Renderer *renderer, int x, int y, int width, int height,
                             U32Array *ids);

/* A finished RGBA8 picture with `samples` per pixel, without outline, grid or overlay. It is drawn
 * in tiles, so it may be larger than GL allows, and it leaves the viewport's picture alone.
 * `frame` may be another than the viewport's, if it has the same Library. Samples past
 * RENDER_MAX_PICTURE_SAMPLES would change nothing, and are not taken.
 *
 * The caller frees `out->data`. On failure, `*out` is unchanged. */
bool renderer_picture(Renderer *renderer, const Frame *frame, int width, int height, int samples,
                      Pixels *out, Error *error);

typedef struct {
    int width, height, samples;
    PixelFormat format; /* PIXELS_RGB_F32 is linear light, exposed but not tone mapped */
} PictureDesc;

/* The same in steps, between which the renderer may do anything else. It has one such picture at a
 * time, and beginning drops any other. */
bool renderer_picture_begin(Renderer *renderer, PictureDesc desc, Error *error);

/* Draws one sample of one tile, and returns the share that is done: 1 when there is no more to do.
 * The frame may not change from one step to the next, nor its library, except for a packed copy. */
float renderer_picture_step(Renderer *renderer, const Frame *frame);
bool renderer_has_picture(const Renderer *renderer);
void renderer_picture_drop(Renderer *renderer);

/* Gives the picture as far as it has come. Tiles that were not reached are zero. */
bool renderer_picture_end(Renderer *renderer, Pixels *out, Error *error);

/* A small picture that is drawn now and read later, so that nothing need wait for the GPU. There is
 * one at a time, apart from the picture above. It must fit one tile. */
bool renderer_snapshot_begin(Renderer *renderer, const Frame *frame, PictureDesc desc,
                             Error *error);
bool renderer_snapshot_end(Renderer *renderer, Pixels *out, Error *error);
