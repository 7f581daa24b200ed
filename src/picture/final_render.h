/* final_render.h: from the open scene to what a finished picture of it is made of. */
#pragma once

#include "scene/scene.h"
#include "trace/film/postprocess.h"
#include "trace/frame_pack.h"

const RenderSettings *final_render_settings(const Scene *scene);
/* The same, with this engine, and with the size and samples unless they are 0. The rasteriser
 * does not take the scene's samples, which are the tracer's. */
RenderSettings final_render_settings_with(const Scene *scene, RenderEngine engine, int width,
                                          int height, int samples);

/* Those asked for, or if that is 0, enough for the frame. */
int final_render_raster_samples(const Frame *frame, int asked);

PostprocessSettings final_render_look(const Scene *scene, Entity camera);

/* Gives an earlier frame what postprocessing would take from the look. Its sky and its light stay.
 */
void final_render_restyle(const Scene *scene, Entity camera, Frame *frame);

/* The first `most` on the stage, in the order of the tree. The caller frees the array. */
EntityArray final_render_cameras(const Scene *scene, size_t most);

/* The camera that the settings name, or else the first on the stage, or else NO_ENTITY. */
Entity final_render_camera(const Scene *scene);

/* Fills a new frame with the stage, seen through `camera`, or with NO_ENTITY as the editor last
 * showed it. */
void final_render_describe(Scene *scene, Entity camera, Frame *frame);

/* The same where there is no editor: NO_ENTITY is a view that just holds everything. */
void final_render_describe_framed(Scene *scene, Entity camera, const RenderSettings *settings,
                                  Frame *frame);

/* Once the frame's camera is final: adds the dimensions, and looks through the walls that the
 * editor's own view does. */
void final_render_finish(Scene *scene, Entity camera, Frame *frame);

/* Refuses a picture that is too large to rasterise in a browser. */
bool final_render_check_raster(int width, int height, PixelFormat format, Error *error);

/* How many workers should trace `pack` in a browser: one for each core, as far as `memory` bytes
 * allow. 0 if not even one can. */
uint32_t final_render_worker_count(const FramePack *pack, const RenderSettings *settings,
                                   uint32_t cores, uint64_t memory, Error *error);
