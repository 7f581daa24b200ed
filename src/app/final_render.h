/* final_render.h: from the open scene to what a finished picture of it is made of. */
#pragma once

#include "edit/command.h"
#include "trace/darkroom.h"
#include "trace/frame_pack.h"

const RenderSettings *final_render_settings(const Scene *scene);
Look final_render_look(const Scene *scene);

/* The camera that the settings name, or else the first on the stage, or else NO_ENTITY. */
Entity final_render_camera(const Scene *scene);

/* Fills a new frame with the stage. It is seen through final_render_camera, unless there is none or
 * `uses_view`: then it is seen as the editor last showed it. */
void final_render_describe(Scene *scene, bool uses_view, Frame *frame);

/* How many workers should trace `pack` in a browser: one for each core, as far as `memory` bytes
 * allow. 0 if not even one can. */
uint32_t final_render_worker_count(const FramePack *pack, const RenderSettings *settings,
                                   uint32_t cores, uint64_t memory, Error *error);

/* Their context is the App. */
extern const CommandGroup final_render_commands;
