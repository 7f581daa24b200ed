/* shot.h: a scene and the options of `firefly render` become a Frame, and one of two engines draws
 * it. */
#pragma once

#include "native/cli/render_options.h"
#include "native/render/render_raster.h"
#include "native/render/render_trace.h"

typedef struct {
    const RenderOptions *options;
    Scene *scene;
    Entity camera;
    Id sky; /* the image that the options name, once it is loaded */
    Frame frame;
    RasterJob raster;
    TraceJob trace;  /* has the settings, for either engine */
    bool is_metered; /* once, so that a video does not flicker */
    float metered_stops;
    Bake *bake; /* of the first frame that wanted one */
} Shot;

/* Free it even on failure. */
bool shot_init(Shot *shot, Scene *scene, const RenderOptions *options, Error *error);
void shot_free(Shot *shot);

/* Makes `frame` of the scene as it is now. Without a camera it shows all of `bounds`, or with NULL
 * all that there is. */
void shot_describe(Shot *shot, const Box *bounds);

/* Bakes the light of `frame`, if it wants that and there is none yet. Drawing does so too. */
void shot_bake(Shot *shot);

/* The caller frees the picture's data. */
bool shot_draw(Shot *shot, PixelFormat format, Pixels *picture, Error *error);

/* Draws it into a picture's file, or a part's. */
bool shot_save(Shot *shot, const char *path, Error *error);
